-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "isPruned" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "awaitsReview" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "restoredAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "Secret" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Secret_pkey" PRIMARY KEY ("name")
);

-- Their cookies were signed with a key from the data folder.
DELETE FROM "Session";
