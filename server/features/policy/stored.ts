import { Rules } from "@muster/connector/protocol";
import type { Prisma } from "../../platform/database";

/** A level that was never set has no presets and no rules. */
export function storedRules(json: Prisma.JsonValue): Rules {
  return Rules.parse(json ?? {});
}
