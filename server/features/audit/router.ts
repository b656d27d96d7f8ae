import { adminScopeProcedure, router } from "../../trpc/procedures";
import { exportAudit, listAudit } from "./reading";
import { AuditQuery } from "./schema";

export const auditRouter = router({
  list: adminScopeProcedure.input(AuditQuery).query(({ ctx, input }) => listAudit(ctx, input)),
  export: adminScopeProcedure.input(AuditQuery).query(({ ctx, input }) => exportAudit(ctx, input)),
});
