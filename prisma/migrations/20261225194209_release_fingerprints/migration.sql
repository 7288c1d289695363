-- AlterTable
ALTER TABLE "Release" ADD COLUMN     "fingerprint" TEXT NOT NULL,
ADD COLUMN     "naming" JSONB NOT NULL;
