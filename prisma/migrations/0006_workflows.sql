-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'step';

-- AlterTable
ALTER TABLE "Device" ADD COLUMN     "workflows" TEXT[] DEFAULT ARRAY[]::TEXT[];
