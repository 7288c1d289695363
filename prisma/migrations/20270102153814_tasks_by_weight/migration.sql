-- DropIndex
DROP INDEX "Task_jobRunId_state_idx";

-- CreateIndex
CREATE INDEX "Task_jobRunId_state_weight_id_idx" ON "Task"("jobRunId", "state", "weight" DESC, "id");
