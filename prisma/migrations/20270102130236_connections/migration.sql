-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'send';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "sourceError" TEXT,
ADD COLUMN     "writeBackId" UUID;

-- AlterTable
ALTER TABLE "Upload" ADD COLUMN     "connectionId" UUID,
ADD COLUMN     "origin" JSONB;

-- CreateTable
CREATE TABLE "Connection" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "secrets" TEXT NOT NULL,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ConnectionGrant" (
    "connectionId" UUID NOT NULL,
    "datasetId" UUID NOT NULL,
    "canWrite" BOOLEAN NOT NULL,

    CONSTRAINT "ConnectionGrant_pkey" PRIMARY KEY ("connectionId","datasetId")
);

-- CreateTable
CREATE TABLE "TableSource" (
    "tableId" UUID NOT NULL,
    "connectionId" UUID NOT NULL,
    "source" JSONB NOT NULL,
    "settings" JSONB NOT NULL,

    CONSTRAINT "TableSource_pkey" PRIMARY KEY ("tableId")
);

-- CreateTable
CREATE TABLE "WriteBack" (
    "id" UUID NOT NULL,
    "releaseId" UUID NOT NULL,
    "action" TEXT NOT NULL,
    "followsId" UUID,
    "connectionId" UUID,
    "place" TEXT NOT NULL,
    "target" JSONB NOT NULL,
    "columnIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "summary" JSONB,
    "cells" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WriteBack_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Connection_name_key" ON "Connection"("name");

-- CreateIndex
CREATE INDEX "ConnectionGrant_datasetId_idx" ON "ConnectionGrant"("datasetId");

-- CreateIndex
CREATE UNIQUE INDEX "WriteBack_followsId_key" ON "WriteBack"("followsId");

-- CreateIndex
CREATE INDEX "WriteBack_releaseId_idx" ON "WriteBack"("releaseId");

-- CreateIndex
CREATE INDEX "Run_writeBackId_idx" ON "Run"("writeBackId");

-- AddForeignKey
ALTER TABLE "Upload" ADD CONSTRAINT "Upload_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionGrant" ADD CONSTRAINT "ConnectionGrant_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConnectionGrant" ADD CONSTRAINT "ConnectionGrant_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TableSource" ADD CONSTRAINT "TableSource_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "Table"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TableSource" ADD CONSTRAINT "TableSource_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WriteBack" ADD CONSTRAINT "WriteBack_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WriteBack" ADD CONSTRAINT "WriteBack_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WriteBack" ADD CONSTRAINT "WriteBack_followsId_fkey" FOREIGN KEY ("followsId") REFERENCES "WriteBack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_writeBackId_fkey" FOREIGN KEY ("writeBackId") REFERENCES "WriteBack"("id") ON DELETE CASCADE ON UPDATE CASCADE;
