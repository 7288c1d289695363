-- AlterEnum
ALTER TYPE "DecisionKind" ADD VALUE 'reloaded';

-- DropForeignKey
ALTER TABLE "RowEvent" DROP CONSTRAINT "RowEvent_tableId_version_fkey";

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "columnIds" INTEGER[],
ADD COLUMN     "comparison" JSONB,
ADD COLUMN     "headers" TEXT[],
ADD COLUMN     "rowCount" INTEGER,
ADD COLUMN     "rowIdCount" INTEGER,
ADD COLUMN     "rowIds" BYTEA;

-- Each table has had one import, of all its rows and columns.
ALTER TABLE "Import" DISABLE TRIGGER append_only;
UPDATE "Import" i SET
  "rowCount" = e."rowCount",
  "rowIdCount" = e."rowCount",
  "headers" = ARRAY(SELECT header FROM "Column" WHERE "tableId" = i."tableId" ORDER BY position),
  "columnIds" = ARRAY(SELECT id FROM "Column" WHERE "tableId" = i."tableId" ORDER BY position)
FROM "RowEvent" e WHERE (e."tableId", e.version) = (i."tableId", i.version);
ALTER TABLE "Import" ENABLE TRIGGER append_only;
ALTER TABLE "Import" ALTER COLUMN "rowCount" SET NOT NULL, ALTER COLUMN "rowIdCount" SET NOT NULL;

-- AlterTable
ALTER TABLE "JobCells" ADD COLUMN     "loadedAt" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "comparison" JSONB;

-- AlterTable
ALTER TABLE "Table" ADD COLUMN     "loadedAt" INTEGER NOT NULL DEFAULT 1;

-- DropTable
DROP TABLE "RowEvent";

-- DropEnum
DROP TYPE "RowEventKind";

-- CreateTable
CREATE TABLE "Release" (
    "id" UUID NOT NULL,
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "note" TEXT,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "sha256" TEXT NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "changedCount" INTEGER NOT NULL,
    "unresolvedCount" INTEGER NOT NULL,
    "runId" UUID,

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Release_runId_idx" ON "Release"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Release_tableId_name_key" ON "Release"("tableId", "name");

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Release"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
