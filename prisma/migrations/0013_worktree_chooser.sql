-- AlterTable
ALTER TABLE "Thread" ADD COLUMN     "worktreeBy" UUID;
