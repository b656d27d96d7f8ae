import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { api, queryClient } from "../../../_lib/api";

type Change = () => Promise<unknown>;

/** Makes a change to a thread, and is pending until the screen shows it. */
export function useThreadChange(onError?: (error: unknown) => void): UseMutationResult<unknown, unknown, Change> {
  return useMutation({
    mutationFn: (change: Change) => change(),
    onSuccess: () => queryClient.invalidateQueries(api.threads.pathFilter()),
    onError,
  });
}
