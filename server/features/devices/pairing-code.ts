import { randomInt } from "node:crypto";
import * as z from "zod";

// No 0 O Q, 1 I L, 2 Z, 5 S, 8 B or U V: each is easily read as its neighbour.
const ALPHABET = "34679ACDEFGHJKMNPRTWXY";
const LENGTH = 8;

export function newPairingCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

export function formatPairingCode(code: string): string {
  return `${code.slice(0, LENGTH / 2)}-${code.slice(LENGTH / 2)}`;
}

export const PairingCode = z
  .string()
  .max(100)
  .overwrite((code) =>
    code
      .normalize("NFKC")
      .replace(/[\s\p{Pd}]/gu, "")
      .toUpperCase(),
  )
  .length(LENGTH, "must be eight characters, as in XXXX-XXXX");
