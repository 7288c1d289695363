-- DropForeignKey
ALTER TABLE "Decision" DROP CONSTRAINT "Decision_tableId_version_fkey";

-- DropForeignKey
ALTER TABLE "Flag" DROP CONSTRAINT "Flag_columnId_row_version_fkey";

-- DropForeignKey
ALTER TABLE "Flag" DROP CONSTRAINT "Flag_factorSetId_fkey";

-- DropForeignKey
ALTER TABLE "Repair" DROP CONSTRAINT "Repair_tableId_version_fkey";

-- DropIndex
DROP INDEX "Flag_factorSetId_idx";

-- DropIndex
DROP INDEX "Repair_factorSetId_idx";

-- DropIndex
DROP INDEX "Repair_tableId_version_idx";

-- What Prisma cannot express.

-- Postgres checks a foreign key row by row, which took longer than writing the rows. This checks a statement's
-- changesets once each. Those of repairs and flags are checked by the keys of the counts that `count_work` writes.
CREATE FUNCTION refuse_stray_decisions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM (SELECT DISTINCT "tableId", "version" FROM added) made
    WHERE NOT EXISTS (SELECT FROM "Changeset" WHERE ("tableId", "version") = (made."tableId", made."version") FOR KEY SHARE)
  ) THEN
    RAISE foreign_key_violation USING MESSAGE = 'A decision must belong to a changeset';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER of_a_changeset AFTER INSERT ON "Decision" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_stray_decisions();

-- The cascade from a deleted dataset. A column is never deleted otherwise, and leads the key of each of these tables.
CREATE FUNCTION delete_cell_records() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Repair" WHERE "columnId" = OLD."id";
  DELETE FROM "Flag" WHERE "columnId" = OLD."id";
  DELETE FROM "Decision" WHERE "columnId" = OLD."id";
  RETURN NULL;
END $$;

CREATE TRIGGER with_its_cells AFTER DELETE ON "Column" FOR EACH ROW EXECUTE FUNCTION delete_cell_records();
