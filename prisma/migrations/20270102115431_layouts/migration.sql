-- AlterEnum
ALTER TYPE "ChangesetKind" ADD VALUE 'step';

-- AlterTable
ALTER TABLE "Column" ADD COLUMN     "sourceIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN     "carriedFrom" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "rebasedFrom" TEXT;

-- CreateTable
CREATE TABLE "RecipeStep" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "isOff" BOOLEAN NOT NULL DEFAULT false,
    "format" INTEGER NOT NULL,
    "step" JSONB NOT NULL,
    "names" TEXT[],
    "columnIds" INTEGER[],
    "madeIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "rowIds" BYTEA,
    "groups" BYTEA,

    CONSTRAINT "RecipeStep_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Layout" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "format" INTEGER NOT NULL,
    "columns" JSONB NOT NULL,
    "script" JSONB NOT NULL,
    "loadVersions" INTEGER[],
    "loadedAt" INTEGER NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "rowIdCount" INTEGER NOT NULL,
    "rowsAt" INTEGER,
    "rowIds" BYTEA,

    CONSTRAINT "Layout_pkey" PRIMARY KEY ("tableId","version")
);

-- CreateTable
CREATE TABLE "BasePart" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "columnId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "BasePart_pkey" PRIMARY KEY ("columnId","version","index")
);

-- CreateTable
CREATE TABLE "StepPlan" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "stepId" INTEGER NOT NULL,
    "plan" BYTEA NOT NULL,
    "madeRows" BYTEA,

    CONSTRAINT "StepPlan_pkey" PRIMARY KEY ("stepId","version")
);

-- CreateIndex
CREATE INDEX "RecipeStep_tableId_version_idx" ON "RecipeStep"("tableId", "version");

-- CreateIndex
CREATE UNIQUE INDEX "Layout_id_key" ON "Layout"("id");

-- CreateIndex
CREATE INDEX "BasePart_tableId_version_idx" ON "BasePart"("tableId", "version");

-- CreateIndex
CREATE INDEX "StepPlan_tableId_version_idx" ON "StepPlan"("tableId", "version");

-- AddForeignKey
ALTER TABLE "RecipeStep" ADD CONSTRAINT "RecipeStep_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Layout" ADD CONSTRAINT "Layout_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BasePart" ADD CONSTRAINT "BasePart_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Layout"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BasePart" ADD CONSTRAINT "BasePart_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StepPlan" ADD CONSTRAINT "StepPlan_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Layout"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StepPlan" ADD CONSTRAINT "StepPlan_stepId_fkey" FOREIGN KEY ("stepId") REFERENCES "RecipeStep"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Layout"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "BasePart"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "StepPlan"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
-- A step can be moved or switched off, and nothing else.
CREATE TRIGGER append_only
  BEFORE UPDATE OF id, "tableId", version, format, step, names, "columnIds", "madeIds", "rowIds", groups OR DELETE OR TRUNCATE
  ON "RecipeStep" FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
