import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import type { AppRouter } from "../../server/trpc/router";

export type Inputs = inferRouterInputs<AppRouter>;
/** As they arrive, after JSON: a date is a string. */
export type Outputs = inferRouterOutputs<AppRouter>;
