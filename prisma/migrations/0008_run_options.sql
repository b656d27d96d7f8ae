-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "options" JSONB;
