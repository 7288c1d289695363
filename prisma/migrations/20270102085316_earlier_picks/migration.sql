-- AlterTable
ALTER TABLE "Pick" ADD COLUMN     "earlierVersions" INTEGER[] DEFAULT ARRAY[]::INTEGER[];
