-- CreateEnum
CREATE TYPE "Sameness" AS ENUM ('same', 'different', 'unsure');

-- CreateEnum
CREATE TYPE "DisputeOutcome" AS ENUM ('fixed', 'retired', 'kept');

-- AlterEnum
ALTER TYPE "ChangesetKind" ADD VALUE 'link';

-- AlterEnum
ALTER TYPE "DecisionKind" ADD VALUE 'withdrawn';

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "RunKind" ADD VALUE 'dedupe';
ALTER TYPE "RunKind" ADD VALUE 'outside';

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN     "isAutomatic" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Repair" ADD COLUMN     "twinRow" INTEGER;

-- AlterTable
ALTER TABLE "Table" ADD COLUMN     "isReference" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "PairAnswer" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "otherRow" INTEGER NOT NULL,
    "answer" "Sameness" NOT NULL,
    "confidence" DOUBLE PRECISION,

    CONSTRAINT "PairAnswer_pkey" PRIMARY KEY ("tableId","version","row","otherRow")
);

-- CreateTable
CREATE TABLE "Matches" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "found" JSONB NOT NULL,

    CONSTRAINT "Matches_pkey" PRIMARY KEY ("tableId")
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" UUID NOT NULL,
    "tableId" UUID NOT NULL,
    "authorId" TEXT NOT NULL,
    "retiredAt" TIMESTAMP(3),

    CONSTRAINT "Rule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RuleVersion" (
    "ruleId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT,
    "definition" JSONB NOT NULL,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RuleVersion_pkey" PRIMARY KEY ("ruleId","number")
);

-- CreateTable
CREATE TABLE "Dispute" (
    "id" UUID NOT NULL,
    "ruleId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "authorId" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "cells" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "outcome" "DisputeOutcome",
    "answer" TEXT,
    "answererId" TEXT,
    "answeredAt" TIMESTAMP(3),

    CONSTRAINT "Dispute_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OutsideAgent" (
    "id" UUID NOT NULL,
    "datasetId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "does" "WorkKind"[],
    "keyHash" TEXT,
    "timeoutMinutes" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMP(3),

    CONSTRAINT "OutsideAgent_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Rule_tableId_idx" ON "Rule"("tableId");

-- CreateIndex
CREATE INDEX "Dispute_ruleId_idx" ON "Dispute"("ruleId");

-- CreateIndex
CREATE UNIQUE INDEX "OutsideAgent_keyHash_key" ON "OutsideAgent"("keyHash");

-- CreateIndex
CREATE INDEX "OutsideAgent_datasetId_idx" ON "OutsideAgent"("datasetId");

-- AddForeignKey
ALTER TABLE "PairAnswer" ADD CONSTRAINT "PairAnswer_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Matches" ADD CONSTRAINT "Matches_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rule" ADD CONSTRAINT "Rule_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rule" ADD CONSTRAINT "Rule_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RuleVersion" ADD CONSTRAINT "RuleVersion_ruleId_fkey" FOREIGN KEY ("ruleId") REFERENCES "Rule"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RuleVersion" ADD CONSTRAINT "RuleVersion_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dispute" ADD CONSTRAINT "Dispute_ruleId_fkey" FOREIGN KEY ("ruleId") REFERENCES "Rule"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dispute" ADD CONSTRAINT "Dispute_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dispute" ADD CONSTRAINT "Dispute_answererId_fkey" FOREIGN KEY ("answererId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OutsideAgent" ADD CONSTRAINT "OutsideAgent_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What Prisma cannot express.

ALTER TABLE "PairAnswer" ADD CONSTRAINT "PairAnswer_is_in_order" CHECK ("row" < "otherRow");

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "PairAnswer"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "RuleVersion"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
