-- Several programs of jobs may wait for one table. They still take turns.
DROP INDEX "Run_one_queued_and_one_running";
CREATE UNIQUE INDEX "Run_one_queued_and_one_running" ON "Run" ("tableId", "kind", "state")
  WHERE "state" = 'running' OR ("state" = 'queued' AND "jobRunId" IS NULL);
