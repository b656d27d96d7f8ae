import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api, queryClient, type Outputs } from "../../../_lib/api";
import { useWorkspace } from "../_shell/workspace";

export type Trigger = Outputs["triggers"]["list"]["items"][number];
export type Firing = Trigger["firings"][number];
export type Workflow = Outputs["workflows"]["list"]["items"][number];

export function useTriggers(): UseQueryResult<Trigger[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.triggers.list.queryOptions({ workspace }, { select: (page) => page.items }));
}

export function useWorkflows(): UseQueryResult<Workflow[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.workflows.list.queryOptions({ workspace }, { select: (page) => page.items }));
}

export function reloadTriggers(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: api.triggers.pathKey() });
}
