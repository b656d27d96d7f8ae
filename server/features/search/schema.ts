import { storable } from "@muster/connector/protocol";
import * as z from "zod";

export const SearchQuery = z.object({
  query: z.string().trim().min(1, "must not be empty").max(200, "must be at most 200 characters").overwrite(storable),
  cursor: z.int32().positive().nullish(),
  limit: z.int().min(1).max(50).default(20),
});
export type SearchQuery = z.infer<typeof SearchQuery>;
