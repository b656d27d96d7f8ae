import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api, queryClient, type Outputs } from "../../../../_lib/api";
import { useWorkspace } from "../../_shell/workspace";

export type Autopilot = Outputs["autopilots"]["get"];
export type Round = Outputs["autopilots"]["round"];

export function useAutopilots(): UseQueryResult<Autopilot[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.autopilots.list.queryOptions({ workspace }, { select: (page) => page.items }));
}

export function reloadAutopilots(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: api.autopilots.list.pathKey() });
}
