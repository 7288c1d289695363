-- DropIndex
DROP INDEX "Changeset_tableId_undoes_key";

-- AlterTable
ALTER TABLE "Changeset" ADD COLUMN "dropsColumns" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN "authorId" TEXT, ADD COLUMN "endorsement" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN "answeredIn" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- CreateIndex
CREATE INDEX "Changeset_tableId_undoes_idx" ON "Changeset"("tableId", "undoes");

ALTER TABLE "Decision" ADD CONSTRAINT "Decision_endorsement_is_known"
  CHECK ("endorsement" IN ('typed', 'saw', 'amongMany')) NOT VALID;

-- A changeset that was redone can be undone again, but it never has two undos that stand. A redo is never undone:
-- its original is, so that no chain of undos is longer than two.
CREATE FUNCTION refuse_second_undo() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM "Changeset" undo WHERE undo."tableId" = NEW."tableId" AND undo.undoes = NEW.undoes
      AND NOT EXISTS (SELECT FROM "Changeset" WHERE "tableId" = undo."tableId" AND undoes = undo.version)
  ) OR EXISTS (
    SELECT FROM "Changeset" redo JOIN "Changeset" undo ON (undo."tableId", undo.version) = (redo."tableId", redo.undoes)
    WHERE redo."tableId" = NEW."tableId" AND redo.version = NEW.undoes AND undo.undoes IS NOT NULL
  ) THEN
    RAISE EXCEPTION 'Version % cannot be undone', NEW.undoes;
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER one_undo BEFORE INSERT ON "Changeset"
  FOR EACH ROW WHEN (NEW.undoes IS NOT NULL) EXECUTE FUNCTION refuse_second_undo();
