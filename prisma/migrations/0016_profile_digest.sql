-- AlterTable
ALTER TABLE "Device" ADD COLUMN     "profileDigest" TEXT;
