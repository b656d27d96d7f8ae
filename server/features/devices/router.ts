import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { deviceProcedure, personProcedure, publicProcedure, router } from "../../trpc/procedures";
import { listDevices, listProjects } from "./list";
import { createPairingCode, pairDevice, previewPairing } from "./pairing";
import { PairingCode } from "./pairing-code";
import { unpairDevice, unpairSelf } from "./unpairing";

export const devicesRouter = router({
  createPairingCode: personProcedure
    .input(InWorkspace)
    .mutation(({ ctx, input }) => createPairingCode(ctx, input.workspace, ctx.origin)),
  // A mutation, so that the code stays out of URLs and proxy logs.
  previewPairing: publicProcedure
    .input(z.object({ code: PairingCode }))
    .mutation(({ ctx, input }) => previewPairing(ctx, input.code, ctx.address)),
  pair: publicProcedure
    .input(z.object({ code: PairingCode, name: line(100) }))
    .mutation(({ ctx, input }) => pairDevice(ctx, input, ctx.address)),
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listDevices(ctx, input.workspace)),
  unpair: personProcedure
    .input(z.object({ deviceId: Id }))
    .mutation(({ ctx, input }) => unpairDevice(ctx, input.deviceId)),
  unpairSelf: deviceProcedure.mutation(({ ctx }) => unpairSelf(ctx)),
});

export const projectsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listProjects(ctx, input.workspace)),
});
