-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "buildsOn" INTEGER,
ADD COLUMN     "fileColumnIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "fileHeaders" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "fileRowCount" INTEGER,
ADD COLUMN     "fileRowIds" BYTEA,
ADD COLUMN     "mode" TEXT NOT NULL DEFAULT 'replace';
