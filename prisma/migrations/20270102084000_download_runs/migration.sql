-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'download';

-- CreateTable
CREATE UNLOGGED TABLE "DownloadPart" (
    "runId" UUID NOT NULL,
    "attempt" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "DownloadPart_pkey" PRIMARY KEY ("runId","attempt","index")
);

-- A part is read once, within seconds, so compressing it would only take time.
ALTER TABLE "DownloadPart" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

-- AddForeignKey
ALTER TABLE "DownloadPart" ADD CONSTRAINT "DownloadPart_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
