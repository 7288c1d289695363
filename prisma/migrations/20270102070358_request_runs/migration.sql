-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'request';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "answer" BYTEA,
ADD COLUMN     "question" BYTEA;
