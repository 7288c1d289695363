-- AlterTable
ALTER TABLE "Column" DROP COLUMN "isKey";

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "keyColumnIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "JobRun" ADD COLUMN     "endNote" TEXT;
