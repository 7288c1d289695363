-- AlterTable
ALTER TABLE "Task" ADD COLUMN "waitsFor" TEXT;

-- DropIndex
DROP INDEX "Task_assigneeId_state_idx";

-- CreateIndex
CREATE INDEX "Task_in_turn" ON "Task"("assigneeId", "state", "kind", "weight" DESC, "tableId", "row", "columnId");

-- What a narrow routing pass looks for. Each holds few tasks, or is read only from its head.
CREATE INDEX "Task_patterns" ON "Task" ("columnId", "state") WHERE cardinality("rows") > 1;
CREATE INDEX "Task_part_answered" ON "Task" ("tableId") WHERE "answeredIn"[1] IS NOT NULL AND "closedAt" IS NULL;
CREATE INDEX "Task_to_place" ON "Task" ("tableId") WHERE "assigneeId" IS NULL AND "waitsFor" IS NULL AND "closedAt" IS NULL;
CREATE INDEX "Task_queues" ON "Task" ("jobRunId", "kind", "columnId", "weight" DESC, "id") WHERE "waitsFor" = 'room' AND "closedAt" IS NULL;
