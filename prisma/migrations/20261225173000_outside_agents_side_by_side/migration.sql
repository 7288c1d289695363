-- Outside agents work elsewhere, so any number of them can be at work on one table.
DROP INDEX "Run_one_queued_and_one_running";
CREATE UNIQUE INDEX "Run_one_queued_and_one_running" ON "Run" ("tableId", "kind", "state")
  WHERE "kind" <> 'outside' AND ("state" = 'running' OR ("state" = 'queued' AND "jobRunId" IS NULL));
