-- AlterTable
ALTER TABLE "Agent" ADD COLUMN     "rules" JSONB;

-- AlterTable
ALTER TABLE "Device" ADD COLUMN     "policy" JSONB;

-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "rules" JSONB;

-- CreateTable
CREATE TABLE "AgentApprover" (
    "agentId" UUID NOT NULL,
    "userId" UUID NOT NULL,

    CONSTRAINT "AgentApprover_pkey" PRIMARY KEY ("agentId","userId")
);

-- AddForeignKey
ALTER TABLE "AgentApprover" ADD CONSTRAINT "AgentApprover_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AgentApprover" ADD CONSTRAINT "AgentApprover_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
