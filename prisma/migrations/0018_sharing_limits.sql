-- AlterTable
ALTER TABLE "Agent" ADD COLUMN     "sharedProjectIds" UUID[] DEFAULT ARRAY[]::UUID[];

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "passedOnBy" UUID[] DEFAULT ARRAY[]::UUID[];

-- An agent that is shared already stays so for the projects that its device has now.
UPDATE "Agent" agent
SET "sharedProjectIds" = ARRAY(SELECT id FROM "Project" WHERE "deviceId" = agent."deviceId" AND "removedAt" IS NULL)
WHERE "sharedWithAll" OR EXISTS (SELECT FROM "AgentShare" WHERE "agentId" = agent.id);
