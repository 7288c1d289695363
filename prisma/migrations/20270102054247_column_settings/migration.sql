-- AlterTable
ALTER TABLE "Repair" ADD COLUMN     "isTidying" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "sureCount" INTEGER;

-- CreateTable
CREATE TABLE "ColumnSetting" (
    "columnId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "type" TEXT,
    "style" TEXT,
    "mode" TEXT,

    CONSTRAINT "ColumnSetting_pkey" PRIMARY KEY ("columnId","version")
);

-- AddForeignKey
ALTER TABLE "ColumnSetting" ADD CONSTRAINT "ColumnSetting_columnId_fkey" FOREIGN KEY ("columnId") REFERENCES "Column"("id") ON DELETE CASCADE ON UPDATE CASCADE;
