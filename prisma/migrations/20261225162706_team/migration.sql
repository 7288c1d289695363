-- CreateEnum
CREATE TYPE "WorkKind" AS ENUM ('detect', 'repair', 'validate');

-- CreateEnum
CREATE TYPE "JobState" AS ENUM ('running', 'paused', 'done', 'cancelled');

-- CreateEnum
CREATE TYPE "TaskKind" AS ENUM ('label', 'repair', 'validate');

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "ChangesetKind" ADD VALUE 'report';
ALTER TYPE "ChangesetKind" ADD VALUE 'verdict';
ALTER TYPE "ChangesetKind" ADD VALUE 'program';
ALTER TYPE "ChangesetKind" ADD VALUE 'settings';

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "DecisionKind" ADD VALUE 'flagged';
ALTER TYPE "DecisionKind" ADD VALUE 'proposed';
ALTER TYPE "DecisionKind" ADD VALUE 'overturned';
ALTER TYPE "DecisionKind" ADD VALUE 'returned';

-- AlterEnum
ALTER TYPE "FactorRole" ADD VALUE 'validator';

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "RunKind" ADD VALUE 'agent';
ALTER TYPE "RunKind" ADD VALUE 'route';

-- AlterEnum
ALTER TYPE "TaskState" ADD VALUE 'dropped';

-- AlterTable
ALTER TABLE "Changeset" ADD COLUMN     "jobRunIds" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "note" TEXT;

-- AlterTable
ALTER TABLE "Column" ADD COLUMN     "hiddenFrom" "Role"[] DEFAULT ARRAY[]::"Role"[],
ADD COLUMN     "hiddenSince" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "isProtected" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "datasetId" UUID,
ADD COLUMN     "jobRunId" UUID,
ADD COLUMN     "program" TEXT,
ADD COLUMN     "work" "WorkKind";

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "closedAt" TIMESTAMP(3),
ADD COLUMN     "columnId" INTEGER,
ADD COLUMN     "cost" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "declinedBy" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "isByHand" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "jobRunId" UUID,
ADD COLUMN     "kind" "TaskKind" NOT NULL DEFAULT 'label',
ADD COLUMN     "minutes" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "reason" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "rows" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "weight" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "awayUntil" TIMESTAMP(3),
ADD COLUMN     "capacity" INTEGER,
ADD COLUMN     "deactivatedAt" TIMESTAMP(3),
ADD COLUMN     "hourlyCost" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "Group" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Group_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GroupMember" (
    "groupId" UUID NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "GroupMember_pkey" PRIMARY KEY ("groupId","userId")
);

-- CreateTable
CREATE TABLE "GroupRole" (
    "datasetId" UUID NOT NULL,
    "groupId" UUID NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "GroupRole_pkey" PRIMARY KEY ("datasetId","groupId","role")
);

-- CreateTable
CREATE TABLE "Knowledge" (
    "id" UUID NOT NULL,
    "tableId" UUID NOT NULL,
    "userId" TEXT,
    "groupId" UUID,
    "columnIds" INTEGER[],
    "filter" JSONB NOT NULL,

    CONSTRAINT "Knowledge_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Flag" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "confidence" DOUBLE PRECISION NOT NULL,
    "reason" TEXT NOT NULL,
    "suggestion" TEXT,
    "factorSetId" INTEGER NOT NULL,

    CONSTRAINT "Flag_pkey" PRIMARY KEY ("columnId","row","version")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "oldValue" TEXT NOT NULL,
    "isOldWrong" BOOLEAN NOT NULL,
    "newValues" TEXT[],
    "rightValue" TEXT,
    "isRandom" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("columnId","row","version")
);

-- CreateTable
CREATE TABLE "Credit" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "factorId" INTEGER NOT NULL,
    "kind" "WorkKind" NOT NULL,
    "workVersion" INTEGER NOT NULL,
    "verdictVersion" INTEGER NOT NULL,
    "isRight" BOOLEAN NOT NULL,

    CONSTRAINT "Credit_pkey" PRIMARY KEY ("columnId","row","factorId","kind","workVersion")
);

-- CreateTable
CREATE TABLE "Expertise" (
    "userId" TEXT NOT NULL,
    "kind" "WorkKind" NOT NULL,
    "columnId" INTEGER NOT NULL,
    "correct" INTEGER NOT NULL,
    "judged" INTEGER NOT NULL,

    CONSTRAINT "Expertise_pkey" PRIMARY KEY ("columnId","userId","kind")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" UUID NOT NULL,
    "datasetId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "definition" JSONB NOT NULL,
    "isStanding" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "JobRun" (
    "id" UUID NOT NULL,
    "jobId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "state" "JobState" NOT NULL DEFAULT 'running',
    "starterId" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "JobRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "JobCells" (
    "jobRunId" UUID NOT NULL,
    "columnId" INTEGER NOT NULL,
    "rows" BYTEA NOT NULL,

    CONSTRAINT "JobCells_pkey" PRIMARY KEY ("jobRunId","columnId")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" SERIAL NOT NULL,
    "columnId" INTEGER NOT NULL,
    "row" INTEGER,
    "taskId" INTEGER,
    "authorId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Group_name_key" ON "Group"("name");

-- CreateIndex
CREATE INDEX "GroupMember_userId_idx" ON "GroupMember"("userId");

-- CreateIndex
CREATE INDEX "GroupRole_groupId_idx" ON "GroupRole"("groupId");

-- CreateIndex
CREATE INDEX "Knowledge_tableId_idx" ON "Knowledge"("tableId");

-- CreateIndex
CREATE INDEX "Flag_factorSetId_idx" ON "Flag"("factorSetId");

-- CreateIndex
CREATE INDEX "Credit_factorId_idx" ON "Credit"("factorId");

-- CreateIndex
CREATE INDEX "Expertise_userId_idx" ON "Expertise"("userId");

-- CreateIndex
CREATE INDEX "Job_datasetId_idx" ON "Job"("datasetId");

-- CreateIndex
CREATE UNIQUE INDEX "JobRun_jobId_number_key" ON "JobRun"("jobId", "number");

-- CreateIndex
CREATE INDEX "JobCells_columnId_idx" ON "JobCells"("columnId");

-- CreateIndex
CREATE INDEX "Comment_columnId_row_idx" ON "Comment"("columnId", "row");

-- CreateIndex
CREATE INDEX "Comment_taskId_idx" ON "Comment"("taskId");

-- CreateIndex
CREATE INDEX "Changeset_authorId_kind_idx" ON "Changeset"("authorId", "kind");

-- CreateIndex
CREATE INDEX "Run_datasetId_idx" ON "Run"("datasetId");

-- CreateIndex
CREATE INDEX "Run_jobRunId_idx" ON "Run"("jobRunId");

-- CreateIndex
CREATE INDEX "Task_assigneeId_state_idx" ON "Task"("assigneeId", "state");

-- CreateIndex
CREATE INDEX "Task_jobRunId_state_idx" ON "Task"("jobRunId", "state");

-- CreateIndex
CREATE INDEX "Task_columnId_row_idx" ON "Task"("columnId", "row");

-- AddForeignKey
ALTER TABLE "GroupMember" ADD CONSTRAINT "GroupMember_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupMember" ADD CONSTRAINT "GroupMember_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupRole" ADD CONSTRAINT "GroupRole_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupRole" ADD CONSTRAINT "GroupRole_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Knowledge" ADD CONSTRAINT "Knowledge_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Knowledge" ADD CONSTRAINT "Knowledge_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Knowledge" ADD CONSTRAINT "Knowledge_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Flag" ADD CONSTRAINT "Flag_columnId_row_version_fkey" FOREIGN KEY ("columnId", "row", "version") REFERENCES "Decision"("columnId", "row", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Flag" ADD CONSTRAINT "Flag_factorSetId_fkey" FOREIGN KEY ("factorSetId") REFERENCES "FactorSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_columnId_row_version_fkey" FOREIGN KEY ("columnId", "row", "version") REFERENCES "Decision"("columnId", "row", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Credit" ADD CONSTRAINT "Credit_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Credit" ADD CONSTRAINT "Credit_factorId_fkey" FOREIGN KEY ("factorId") REFERENCES "Factor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Expertise" ADD CONSTRAINT "Expertise_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Expertise" ADD CONSTRAINT "Expertise_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "JobRun" ADD CONSTRAINT "JobRun_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "JobRun" ADD CONSTRAINT "JobRun_starterId_fkey" FOREIGN KEY ("starterId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "JobCells" ADD CONSTRAINT "JobCells_jobRunId_fkey" FOREIGN KEY ("jobRunId") REFERENCES "JobRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "JobCells" ADD CONSTRAINT "JobCells_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_jobRunId_fkey" FOREIGN KEY ("jobRunId") REFERENCES "JobRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_jobRunId_fkey" FOREIGN KEY ("jobRunId") REFERENCES "JobRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- What Prisma cannot express.

DROP INDEX "Task_one_open_for_a_row";
CREATE UNIQUE INDEX "Task_one_open_for_a_row" ON "Task" ("tableId", "row")
  WHERE "kind" = 'label' AND "state" IN ('queued', 'claimed');

ALTER TABLE "Knowledge" ADD CONSTRAINT "Knowledge_has_one_holder" CHECK (("userId" IS NULL) <> ("groupId" IS NULL));

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Flag"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Verdict"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
