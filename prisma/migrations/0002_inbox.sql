-- AlterTable
ALTER TABLE "Notification" ADD COLUMN     "dispatched" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "placeId" UUID NOT NULL;

-- AlterTable
ALTER TABLE "PushSubscription" DROP CONSTRAINT "PushSubscription_pkey",
ADD COLUMN     "auth" TEXT NOT NULL,
ADD COLUMN     "id" UUID NOT NULL,
ADD COLUMN     "p256dh" TEXT NOT NULL,
ADD COLUMN     "sessionId" UUID NOT NULL,
ADD CONSTRAINT "PushSubscription_pkey" PRIMARY KEY ("id");

-- AlterTable
ALTER TABLE "Webhook" ADD COLUMN     "lastError" TEXT,
ADD COLUMN     "lastTriedAt" TIMESTAMPTZ(3),
ADD COLUMN     "secret" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "Delivery" (
    "id" UUID NOT NULL,
    "notificationId" UUID NOT NULL,
    "subscriptionId" UUID,
    "webhookId" UUID,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Delivery_dueAt_idx" ON "Delivery"("dueAt");

-- CreateIndex
CREATE INDEX "Delivery_notificationId_idx" ON "Delivery"("notificationId");

-- CreateIndex
CREATE INDEX "Notification_askId_idx" ON "Notification"("askId");

-- CreateIndex
CREATE INDEX "Notification_messageId_idx" ON "Notification"("messageId");

-- CreateIndex
CREATE INDEX "Notification_runId_idx" ON "Notification"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "PushSubscription_endpoint_key" ON "PushSubscription"("endpoint");

-- CreateIndex
CREATE UNIQUE INDEX "PushSubscription_sessionId_key" ON "PushSubscription"("sessionId");

-- AddForeignKey
ALTER TABLE "PushSubscription" ADD CONSTRAINT "PushSubscription_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_notificationId_fkey" FOREIGN KEY ("notificationId") REFERENCES "Notification"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "PushSubscription"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("workspaceId") ON DELETE CASCADE ON UPDATE CASCADE;

-- Partial indexes, which the schema cannot express
CREATE INDEX "Notification_unread" ON "Notification"("userId", "workspaceId", "createdAt") WHERE "readAt" IS NULL;
CREATE INDEX "Notification_open_asks" ON "Notification"("askId") WHERE "readAt" IS NULL AND "askId" IS NOT NULL;
CREATE INDEX "Notification_undispatched" ON "Notification"("createdAt") WHERE NOT "dispatched";
