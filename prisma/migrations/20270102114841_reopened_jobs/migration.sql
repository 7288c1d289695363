-- AlterTable
ALTER TABLE "JobCells" ADD COLUMN     "finishedIn" INTEGER;

-- AlterTable
ALTER TABLE "JobRun" ADD COLUMN     "wasDoneAt" TIMESTAMP(3);
