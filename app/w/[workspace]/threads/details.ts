import type { Outputs } from "../../../_lib/api";

export type ThreadDetails = Outputs["threads"]["get"];
