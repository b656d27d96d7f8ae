import { useInfiniteQuery, useQuery, type UseInfiniteQueryResult, type UseQueryResult } from "@tanstack/react-query";
import { api, type Agent, type Device, type Member, type Thread } from "../../../_lib/api";
import { allItems } from "../../../_lib/paging";
import { useWorkspace } from "./workspace";

export function useAgents(): UseQueryResult<Agent[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.agents.list.queryOptions({ workspace }, { select: (page) => page.items }));
}

export function useDevices(): UseQueryResult<Device[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.devices.list.queryOptions({ workspace }, { select: (page) => page.items }));
}

export function useThreads(): UseInfiniteQueryResult<Thread[], unknown> {
  const { workspace } = useWorkspace();
  return useInfiniteQuery({
    ...api.threads.list.infiniteQueryOptions({ workspace }, { getNextPageParam: (page) => page.nextCursor }),
    select: allItems,
  });
}

export function useMembers(): UseQueryResult<Member[], unknown> {
  const { workspace } = useWorkspace();
  return useQuery(api.members.list.queryOptions({ workspace }, { select: (page) => page.items }));
}
