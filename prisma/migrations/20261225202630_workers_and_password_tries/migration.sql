-- AlterTable
ALTER TABLE "Heartbeat" ADD COLUMN     "host" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "memoryBytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "pid" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "runIds" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "threads" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "PasswordTries" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" TIMESTAMP(3),

    CONSTRAINT "PasswordTries_pkey" PRIMARY KEY ("key")
);
