-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "resumedAt" TIMESTAMPTZ(3);
