-- CreateTable
CREATE TABLE "Schedule" (
    "tableId" UUID NOT NULL,
    "ownerId" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "nextAt" TIMESTAMP(3),
    "stopReason" TEXT,
    "leaseUntil" TIMESTAMP(3),

    CONSTRAINT "Schedule_pkey" PRIMARY KEY ("tableId")
);

-- CreateTable
CREATE TABLE "Tick" (
    "id" SERIAL NOT NULL,
    "tableId" UUID NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "isByHand" BOOLEAN NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'due',
    "note" TEXT,
    "heldFor" TEXT,
    "runId" UUID,
    "comparison" JSONB,
    "version" INTEGER,
    "releaseId" UUID,

    CONSTRAINT "Tick_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Tick_tableId_state_idx" ON "Tick"("tableId", "state");

-- CreateIndex
CREATE INDEX "Tick_runId_idx" ON "Tick"("runId");

-- CreateIndex
CREATE INDEX "Tick_releaseId_idx" ON "Tick"("releaseId");

-- AddForeignKey
ALTER TABLE "Schedule" ADD CONSTRAINT "Schedule_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Schedule" ADD CONSTRAINT "Schedule_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tick" ADD CONSTRAINT "Tick_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Schedule"("tableId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tick" ADD CONSTRAINT "Tick_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tick" ADD CONSTRAINT "Tick_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE SET NULL ON UPDATE CASCADE;
