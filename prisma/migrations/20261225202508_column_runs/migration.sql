-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'column';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "columnId" INTEGER,
ADD COLUMN     "parentId" UUID;

-- CreateIndex
CREATE UNIQUE INDEX "Run_parentId_columnId_key" ON "Run"("parentId", "columnId");

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
