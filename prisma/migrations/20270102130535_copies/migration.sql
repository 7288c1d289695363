-- AlterTable
ALTER TABLE "Flag" ADD COLUMN     "copyOf" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "Repair" ADD COLUMN     "copyOf" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- What Prisma cannot express.

-- A copy is no new work. It still has a row, which says where its factors' work stands.
CREATE OR REPLACE FUNCTION count_work() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "WorkCount" AS counted ("tableId", "version", "columnId", "factorSetId", "flagCount", "repairCount")
  SELECT s."tableId", "version", "columnId", "factorSetId",
         count(*) FILTER (WHERE TG_TABLE_NAME = 'Flag' AND "copyOf" = '{}'),
         count(*) FILTER (WHERE TG_TABLE_NAME = 'Repair' AND "copyOf" = '{}')
  FROM added JOIN "FactorSet" s ON s."id" = "factorSetId" GROUP BY 1, 2, 3, 4
  ON CONFLICT ("columnId", "version", "factorSetId") DO UPDATE
  SET "flagCount" = counted."flagCount" + excluded."flagCount", "repairCount" = counted."repairCount" + excluded."repairCount";
  RETURN NULL;
END $$;
