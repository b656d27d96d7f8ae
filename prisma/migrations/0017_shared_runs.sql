-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "isShared" BOOLEAN NOT NULL DEFAULT false;
