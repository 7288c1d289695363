-- AlterTable
ALTER TABLE "Credit" ADD COLUMN     "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "jobRunIds" UUID[] DEFAULT ARRAY[]::UUID[];

-- CreateTable
CREATE TABLE "Outcome" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "workVersion" INTEGER NOT NULL,
    "verdictVersion" INTEGER NOT NULL,
    "factorIds" INTEGER[],
    "isRepair" BOOLEAN NOT NULL,
    "isRight" BOOLEAN NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "jobRunIds" UUID[],

    CONSTRAINT "Outcome_pkey" PRIMARY KEY ("columnId","row","workVersion")
);

-- CreateTable
CREATE TABLE "WorkCount" (
    "columnId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "factorSetId" INTEGER NOT NULL,
    "tableId" UUID NOT NULL,
    "flagCount" INTEGER NOT NULL,
    "repairCount" INTEGER NOT NULL,

    CONSTRAINT "WorkCount_pkey" PRIMARY KEY ("columnId","version","factorSetId")
);

-- CreateTable
CREATE TABLE "Suspension" (
    "factorId" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Suspension_pkey" PRIMARY KEY ("factorId")
);

-- CreateTable
CREATE TABLE "Pick" (
    "jobRunId" UUID NOT NULL,
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "isRandom" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Pick_pkey" PRIMARY KEY ("jobRunId","columnId","row")
);

-- CreateIndex
CREATE INDEX "WorkCount_tableId_version_idx" ON "WorkCount"("tableId", "version");

-- CreateIndex
CREATE INDEX "WorkCount_factorSetId_idx" ON "WorkCount"("factorSetId");

-- CreateIndex
CREATE INDEX "Pick_columnId_row_idx" ON "Pick"("columnId", "row");

-- AddForeignKey
ALTER TABLE "Outcome" ADD CONSTRAINT "Outcome_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkCount" ADD CONSTRAINT "WorkCount_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkCount" ADD CONSTRAINT "WorkCount_factorSetId_fkey" FOREIGN KEY ("factorSetId") REFERENCES "FactorSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Suspension" ADD CONSTRAINT "Suspension_factorId_fkey" FOREIGN KEY ("factorId") REFERENCES "Factor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pick" ADD CONSTRAINT "Pick_jobRunId_fkey" FOREIGN KEY ("jobRunId") REFERENCES "JobRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pick" ADD CONSTRAINT "Pick_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What Prisma cannot express.

INSERT INTO "WorkCount" ("tableId", "version", "columnId", "factorSetId", "flagCount", "repairCount")
SELECT "tableId", "version", "columnId", "factorSetId", 0, count(*) FROM "Repair" GROUP BY 1, 2, 3, 4;

-- Counted by the database, so that no way of writing a flag or a repair can forget to.
CREATE FUNCTION count_work() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "WorkCount" AS counted ("tableId", "version", "columnId", "factorSetId", "flagCount", "repairCount")
  SELECT s."tableId", "version", "columnId", "factorSetId",
         count(*) FILTER (WHERE TG_TABLE_NAME = 'Flag'), count(*) FILTER (WHERE TG_TABLE_NAME = 'Repair')
  FROM added JOIN "FactorSet" s ON s."id" = "factorSetId" GROUP BY 1, 2, 3, 4
  ON CONFLICT ("columnId", "version", "factorSetId") DO UPDATE
  SET "flagCount" = counted."flagCount" + excluded."flagCount", "repairCount" = counted."repairCount" + excluded."repairCount";
  RETURN NULL;
END $$;

CREATE TRIGGER count_work AFTER INSERT ON "Repair" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION count_work();
CREATE TRIGGER count_work AFTER INSERT ON "Flag" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION count_work();
