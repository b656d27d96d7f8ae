-- AlterEnum

ALTER TYPE "RunKind" ADD VALUE 'think';
ALTER TYPE "RunKind" ADD VALUE 'check';
ALTER TYPE "RunKind" ADD VALUE 'workflow';
ALTER TYPE "RunKind" ADD VALUE 'round';

-- CreateIndex
CREATE INDEX "Run_parentId_createdAt_idx" ON "Run"("parentId", "createdAt");
