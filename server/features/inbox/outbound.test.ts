import { expect, test } from "vitest";
import { isPublicAddress } from "./outbound";

test("only addresses of the open internet are public", () => {
  const open = ["1.1.1.1", "172.32.0.1", "2606:4700::1111", "::ffff:1.1.1.1"];
  const internal = [
    ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "198.18.0.1"],
    ...["224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff02::1"],
    // IPv4 inside IPv6.
    ...["::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"],
  ];
  expect([...open, ...internal].filter(isPublicAddress)).toEqual(open);
});
