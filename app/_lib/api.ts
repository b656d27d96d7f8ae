import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import type { AppRouter } from "../../server/trpc/router";
import { errorCode, isUnreachable } from "./errors";

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
export type Agent = Outputs["agents"]["list"]["items"][number];
export type AskingRun = Outputs["approvals"]["list"]["items"][number]["run"];
export type Device = Outputs["devices"]["list"]["items"][number];
export type Member = Outputs["members"]["list"]["items"][number];
export type Message = Outputs["messages"]["list"]["items"][number];
export type Role = Member["role"];
export type Run = Outputs["runs"]["list"]["items"][number];
export type RunDetails = Outputs["runs"]["get"];
export type ThreadDetails = Outputs["threads"]["get"];
export type Thread = Outputs["threads"]["list"]["items"][number];

function signInIfNeeded(error: unknown): void {
  if (errorCode(error) !== "UNAUTHORIZED" || !location.pathname.startsWith("/w/")) return;
  location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: signInIfNeeded }),
  mutationCache: new MutationCache({ onError: signInIfNeeded }),
  defaultOptions: {
    // The browser's idea of being offline says nothing about a server on the same machine.
    queries: {
      networkMode: "always",
      staleTime: 30_000,
      retry: (failures, error) => isUnreachable(error) && failures < 2,
    },
    mutations: { networkMode: "always" },
  },
});

export const client = createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc" })] });
export const api = createTRPCOptionsProxy<AppRouter>({ client, queryClient });
