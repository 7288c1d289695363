-- A column is cleaned once for each group of readers that may see it.
DROP INDEX "Run_parentId_columnId_key";

CREATE INDEX "Run_parentId_idx" ON "Run"("parentId");
