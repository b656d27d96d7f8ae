-- CreateEnum
CREATE TYPE "ChangeActionKind" AS ENUM ('commit', 'push', 'pull_request', 'compare', 'revert');

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "worktree" BOOLEAN;

-- AlterTable
ALTER TABLE "Thread" ADD COLUMN     "worktree" BOOLEAN;

-- CreateTable
CREATE TABLE "RunChange" (
    "runId" UUID NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "branch" TEXT,
    "worktree" BOOLEAN NOT NULL,
    "fileCount" INTEGER NOT NULL,
    "additions" INTEGER NOT NULL,
    "deletions" INTEGER NOT NULL,
    "outline" TEXT NOT NULL,
    "files" TEXT NOT NULL,

    CONSTRAINT "RunChange_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "RunCheck" (
    "runId" UUID NOT NULL,
    "command" TEXT NOT NULL,
    "tree" TEXT,
    "exitCode" INTEGER,
    "output" TEXT NOT NULL,

    CONSTRAINT "RunCheck_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "ChangeAction" (
    "id" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "kind" "ChangeActionKind" NOT NULL,
    "commit" TEXT,
    "branch" TEXT,
    "url" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ChangeAction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Review" (
    "id" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "comments" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "RunCheck_tree_idx" ON "RunCheck"("tree");

-- CreateIndex
CREATE INDEX "ChangeAction_runId_idx" ON "ChangeAction"("runId");

-- CreateIndex
CREATE INDEX "Review_runId_idx" ON "Review"("runId");

-- AddForeignKey
ALTER TABLE "RunChange" ADD CONSTRAINT "RunChange_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunCheck" ADD CONSTRAINT "RunCheck_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChangeAction" ADD CONSTRAINT "ChangeAction_runId_fkey" FOREIGN KEY ("runId") REFERENCES "RunChange"("runId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChangeAction" ADD CONSTRAINT "ChangeAction_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_runId_fkey" FOREIGN KEY ("runId") REFERENCES "RunChange"("runId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
