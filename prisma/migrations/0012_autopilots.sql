-- CreateEnum
CREATE TYPE "AutopilotNoticeKind" AS ENUM ('paused', 'held', 'digest');

-- AlterEnum
ALTER TYPE "NotificationKind" ADD VALUE 'autopilot';

-- AlterTable
ALTER TABLE "Notification" ADD COLUMN     "noticeId" UUID;

-- CreateTable
CREATE TABLE "Autopilot" (
    "id" UUID NOT NULL,
    "deviceId" UUID NOT NULL,
    "key" UUID NOT NULL,
    "name" TEXT NOT NULL DEFAULT '',
    "status" TEXT,
    "digestAt" TIMESTAMPTZ(3),

    CONSTRAINT "Autopilot_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AutopilotRound" (
    "runId" UUID NOT NULL,
    "autopilotId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "isLatest" BOOLEAN NOT NULL DEFAULT true,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "record" TEXT NOT NULL,
    "status" TEXT,
    "passRate" DOUBLE PRECISION,
    "tokens" DOUBLE PRECISION NOT NULL,
    "costUsd" DOUBLE PRECISION,
    "commitHash" TEXT,
    "subject" TEXT,
    "digestId" UUID,

    CONSTRAINT "AutopilotRound_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "AutopilotNotice" (
    "id" UUID NOT NULL,
    "autopilotId" UUID NOT NULL,
    "kind" "AutopilotNoticeKind" NOT NULL,
    "pauseId" UUID,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AutopilotNotice_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Autopilot_deviceId_key_key" ON "Autopilot"("deviceId", "key");

-- CreateIndex
CREATE INDEX "AutopilotRound_autopilotId_number_idx" ON "AutopilotRound"("autopilotId", "number");

-- CreateIndex
CREATE INDEX "AutopilotRound_autopilotId_at_idx" ON "AutopilotRound"("autopilotId", "at");

-- CreateIndex
CREATE INDEX "AutopilotRound_digestId_idx" ON "AutopilotRound"("digestId");

-- CreateIndex
CREATE UNIQUE INDEX "AutopilotNotice_autopilotId_pauseId_key" ON "AutopilotNotice"("autopilotId", "pauseId");

-- CreateIndex
CREATE INDEX "Notification_noticeId_idx" ON "Notification"("noticeId");

-- AddForeignKey
ALTER TABLE "Autopilot" ADD CONSTRAINT "Autopilot_deviceId_fkey" FOREIGN KEY ("deviceId") REFERENCES "Device"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AutopilotRound" ADD CONSTRAINT "AutopilotRound_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AutopilotRound" ADD CONSTRAINT "AutopilotRound_autopilotId_fkey" FOREIGN KEY ("autopilotId") REFERENCES "Autopilot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AutopilotRound" ADD CONSTRAINT "AutopilotRound_digestId_fkey" FOREIGN KEY ("digestId") REFERENCES "AutopilotNotice"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AutopilotNotice" ADD CONSTRAINT "AutopilotNotice_autopilotId_fkey" FOREIGN KEY ("autopilotId") REFERENCES "Autopilot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notification" ADD CONSTRAINT "Notification_noticeId_fkey" FOREIGN KEY ("noticeId") REFERENCES "AutopilotNotice"("id") ON DELETE CASCADE ON UPDATE CASCADE;
