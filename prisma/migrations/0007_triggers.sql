-- CreateEnum
CREATE TYPE "TriggerKind" AS ENUM ('schedule', 'webhook');

-- CreateEnum
CREATE TYPE "FiringSource" AS ENUM ('schedule', 'webhook', 'manual');

-- CreateTable
CREATE TABLE "Trigger" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "creatorId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "TriggerKind" NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cron" TEXT,
    "timeZone" TEXT,
    "nextAt" TIMESTAMPTZ(3),
    "secretHash" TEXT,
    "queues" BOOLEAN NOT NULL DEFAULT false,
    "deviceId" UUID NOT NULL,
    "agentId" UUID,
    "workflow" TEXT,
    "prompt" TEXT NOT NULL,
    "projectId" UUID,
    "threadId" UUID,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "preset" TEXT,

    CONSTRAINT "Trigger_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Firing" (
    "id" UUID NOT NULL,
    "triggerId" UUID NOT NULL,
    "source" "FiringSource" NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "revision" INTEGER NOT NULL,
    "key" TEXT,
    "bodyHash" TEXT,
    "runId" UUID,
    "skipped" TEXT,
    "count" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "Firing_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Trigger_secretHash_key" ON "Trigger"("secretHash");

-- CreateIndex
CREATE INDEX "Trigger_workspaceId_idx" ON "Trigger"("workspaceId");

-- CreateIndex
CREATE INDEX "Trigger_nextAt_idx" ON "Trigger"("nextAt");

-- CreateIndex
CREATE UNIQUE INDEX "Firing_runId_key" ON "Firing"("runId");

-- CreateIndex
CREATE INDEX "Firing_triggerId_at_id_idx" ON "Firing"("triggerId", "at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Firing_triggerId_key_key" ON "Firing"("triggerId", "key");

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_deviceId_fkey" FOREIGN KEY ("deviceId") REFERENCES "Device"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "Thread"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Firing" ADD CONSTRAINT "Firing_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Firing" ADD CONSTRAINT "Firing_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;
