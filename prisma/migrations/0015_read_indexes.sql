-- AlterTable
ALTER TABLE "Thread" ADD COLUMN     "deletedAt" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "Run_deviceId_createdAt_idx" ON "Run"("deviceId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_requesterId_createdAt_idx" ON "Run"("requesterId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_threadId_createdAt_idx" ON "Run"("threadId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_kind_createdAt_idx" ON "Run"("kind", "createdAt");

-- Written by hand, since Prisma's schema has no partial indexes.
CREATE INDEX "Run_unpruned" ON "Run"("endedAt") WHERE NOT "isPruned";
CREATE INDEX "Thread_deleted" ON "Thread"("deletedAt") WHERE "deletedAt" IS NOT NULL;
