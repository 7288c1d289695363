-- CreateEnum
CREATE TYPE "Role" AS ENUM ('dataUser', 'curator', 'validator', 'expert', 'manager', 'admin');

-- CreateEnum
CREATE TYPE "ChangesetKind" AS ENUM ('import', 'label', 'edit', 'review', 'undo');

-- CreateEnum
CREATE TYPE "RowEventKind" AS ENUM ('added', 'removed');

-- CreateEnum
CREATE TYPE "DecisionKind" AS ENUM ('applied', 'rejected', 'confirmed', 'reported', 'undone');

-- CreateEnum
CREATE TYPE "FactorRole" AS ENUM ('detector', 'repairer', 'rule', 'resource');

-- CreateEnum
CREATE TYPE "RunKind" AS ENUM ('import', 'sample', 'clean');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('queued', 'running', 'succeeded', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "TaskState" AS ENUM ('queued', 'claimed', 'skipped', 'done');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "isFirst" BOOLEAN,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "datasetId" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("datasetId","userId","role")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Table" (
    "id" UUID NOT NULL,
    "datasetId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "method" TEXT NOT NULL,
    "seed" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "Table_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Column" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "header" TEXT NOT NULL,
    "isKey" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Column_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "byteLength" BIGINT NOT NULL DEFAULT 0,
    "sha256" TEXT,
    "uploaderId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UploadPart" (
    "uploadId" UUID NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "UploadPart_pkey" PRIMARY KEY ("uploadId","index")
);

-- CreateTable
CREATE TABLE "Changeset" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "kind" "ChangesetKind" NOT NULL,
    "authorId" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "summary" TEXT NOT NULL,
    "basedOn" INTEGER NOT NULL,
    "idempotencyKey" TEXT NOT NULL,
    "undoes" INTEGER,
    "labelledRow" INTEGER,
    "replaces" INTEGER,
    "settledColumnIds" INTEGER[],
    "runId" UUID,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Changeset_pkey" PRIMARY KEY ("tableId","version")
);

-- CreateTable
CREATE TABLE "Import" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "uploadId" UUID NOT NULL,
    "settings" JSONB NOT NULL,
    "notes" TEXT[],
    "setAside" JSONB NOT NULL,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("tableId","version")
);

-- CreateTable
CREATE TABLE "ColumnPart" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "columnId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "ColumnPart_pkey" PRIMARY KEY ("columnId","version","index")
);

-- CreateTable
CREATE TABLE "RowEvent" (
    "tableId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "kind" "RowEventKind" NOT NULL,
    "firstRow" INTEGER NOT NULL,
    "rowCount" INTEGER NOT NULL,

    CONSTRAINT "RowEvent_pkey" PRIMARY KEY ("tableId","version","firstRow")
);

-- CreateTable
CREATE TABLE "Repair" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "tableId" UUID NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "confidence" DOUBLE PRECISION,
    "pattern" TEXT,
    "reason" TEXT,
    "factorSetId" INTEGER NOT NULL,
    "groupColumnIds" INTEGER[],

    CONSTRAINT "Repair_pkey" PRIMARY KEY ("columnId","row","version")
);

-- CreateTable
CREATE TABLE "Decision" (
    "columnId" INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "tableId" UUID NOT NULL,
    "kind" "DecisionKind" NOT NULL,
    "value" TEXT NOT NULL,
    "repairVersion" INTEGER,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("columnId","row","version")
);

-- CreateTable
CREATE TABLE "Factor" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "role" "FactorRole" NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Factor_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FactorSet" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "factorIds" INTEGER[],

    CONSTRAINT "FactorSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" UUID NOT NULL,
    "kind" "RunKind" NOT NULL,
    "state" "RunState" NOT NULL DEFAULT 'queued',
    "tableId" UUID,
    "uploadId" UUID,
    "input" JSONB,
    "requesterId" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "attemptsLeft" INTEGER NOT NULL DEFAULT 3,
    "leaseUntil" TIMESTAMP(3),
    "stage" TEXT,
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "error" TEXT,
    "version" INTEGER,
    "method" TEXT,
    "seed" INTEGER,
    "engineVersion" TEXT,
    "labelCount" INTEGER,
    "flagCount" INTEGER,
    "proposalCount" INTEGER,
    "changedCount" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Findings" (
    "runId" UUID NOT NULL,
    "columnId" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "Findings_pkey" PRIMARY KEY ("runId","columnId")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "row" INTEGER NOT NULL,
    "state" "TaskState" NOT NULL DEFAULT 'queued',
    "assigneeId" TEXT,
    "claimedUntil" TIMESTAMP(3),

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Heartbeat" (
    "workerId" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Heartbeat_pkey" PRIMARY KEY ("workerId")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "User_isFirst_key" ON "User"("isFirst");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE INDEX "Table_datasetId_idx" ON "Table"("datasetId");

-- CreateIndex
CREATE UNIQUE INDEX "Column_tableId_position_key" ON "Column"("tableId", "position");

-- CreateIndex
CREATE INDEX "Changeset_runId_idx" ON "Changeset"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Changeset_tableId_idempotencyKey_kind_key" ON "Changeset"("tableId", "idempotencyKey", "kind");

-- CreateIndex
CREATE UNIQUE INDEX "Changeset_tableId_undoes_key" ON "Changeset"("tableId", "undoes");

-- CreateIndex
CREATE INDEX "Import_uploadId_idx" ON "Import"("uploadId");

-- CreateIndex
CREATE INDEX "ColumnPart_tableId_version_idx" ON "ColumnPart"("tableId", "version");

-- CreateIndex
CREATE INDEX "Repair_tableId_version_idx" ON "Repair"("tableId", "version");

-- CreateIndex
CREATE INDEX "Repair_factorSetId_idx" ON "Repair"("factorSetId");

-- CreateIndex
CREATE INDEX "Decision_tableId_version_idx" ON "Decision"("tableId", "version");

-- CreateIndex
CREATE UNIQUE INDEX "Factor_tableId_role_key_key" ON "Factor"("tableId", "role", "key");

-- CreateIndex
CREATE UNIQUE INDEX "FactorSet_tableId_factorIds_key" ON "FactorSet"("tableId", "factorIds");

-- CreateIndex
CREATE INDEX "Run_tableId_kind_createdAt_idx" ON "Run"("tableId", "kind", "createdAt");

-- CreateIndex
CREATE INDEX "Run_uploadId_idx" ON "Run"("uploadId");

-- CreateIndex
CREATE INDEX "Run_state_idx" ON "Run"("state");

-- CreateIndex
CREATE INDEX "Findings_columnId_idx" ON "Findings"("columnId");

-- CreateIndex
CREATE INDEX "Task_tableId_state_idx" ON "Task"("tableId", "state");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Table" ADD CONSTRAINT "Table_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Column" ADD CONSTRAINT "Column_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Upload" ADD CONSTRAINT "Upload_uploaderId_fkey" FOREIGN KEY ("uploaderId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UploadPart" ADD CONSTRAINT "UploadPart_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Changeset" ADD CONSTRAINT "Changeset_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Changeset" ADD CONSTRAINT "Changeset_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Changeset" ADD CONSTRAINT "Changeset_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Changeset" ADD CONSTRAINT "Changeset_tableId_undoes_fkey" FOREIGN KEY ("tableId", "undoes") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ColumnPart" ADD CONSTRAINT "ColumnPart_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Import"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ColumnPart" ADD CONSTRAINT "ColumnPart_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RowEvent" ADD CONSTRAINT "RowEvent_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repair" ADD CONSTRAINT "Repair_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repair" ADD CONSTRAINT "Repair_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repair" ADD CONSTRAINT "Repair_factorSetId_fkey" FOREIGN KEY ("factorSetId") REFERENCES "FactorSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_tableId_version_fkey" FOREIGN KEY ("tableId", "version") REFERENCES "Changeset"("tableId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_columnId_row_repairVersion_fkey" FOREIGN KEY ("columnId", "row", "repairVersion") REFERENCES "Repair"("columnId", "row", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Factor" ADD CONSTRAINT "Factor_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FactorSet" ADD CONSTRAINT "FactorSet_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_requesterId_fkey" FOREIGN KEY ("requesterId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Findings" ADD CONSTRAINT "Findings_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Findings" ADD CONSTRAINT "Findings_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Requests for a run coalesce, and a table has one of each kind at work.
CREATE UNIQUE INDEX "Run_one_queued_and_one_running" ON "Run" ("tableId", "kind", "state")
  WHERE "state" IN ('queued', 'running');

-- A row is offered to one person at a time.
CREATE UNIQUE INDEX "Task_one_open_for_a_row" ON "Task" ("tableId", "row") WHERE "state" IN ('queued', 'claimed');

ALTER TABLE "Changeset"
  ADD CONSTRAINT "Changeset_based_on_the_past" CHECK ("basedOn" < "version"),
  ADD CONSTRAINT "Changeset_undo_names_its_target" CHECK (("kind" = 'undo') = ("undoes" IS NOT NULL) AND "undoes" < "version");

ALTER TABLE "Repair" ADD CONSTRAINT "Repair_confidence_is_a_share" CHECK ("confidence" BETWEEN 0 AND 1);

-- The ledger is append-only. Rows go only by the cascade from a deleted dataset, which runs inside the
-- foreign key's own trigger and so at a depth above 1.
CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN
    RETURN NULL;
  END IF;
  RAISE EXCEPTION 'The ledger is append-only: % on "%" is refused', TG_OP, TG_TABLE_NAME;
END $$;

DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY[
    'Changeset', 'Import', 'ColumnPart', 'RowEvent', 'Repair', 'Decision', 'Factor', 'FactorSet', 'UploadPart'
  ] LOOP
    EXECUTE format('CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %I
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change()', name);
  END LOOP;
  -- Deleting one of these would cascade into the ledger.
  FOREACH name IN ARRAY ARRAY['Table', 'Column'] LOOP
    EXECUTE format('CREATE TRIGGER append_only BEFORE DELETE ON %I
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change()', name);
  END LOOP;
END $$;

-- Headers and their order are part of what was imported.
CREATE TRIGGER as_imported BEFORE UPDATE OF "tableId", "position", "header" ON "Column"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
