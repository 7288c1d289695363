-- AlterTable
ALTER TABLE "Column" ADD COLUMN     "hiddenFromPeople" TEXT[] DEFAULT ARRAY[]::TEXT[];
