ALTER TABLE "Findings" ADD COLUMN "part" INTEGER NOT NULL DEFAULT 0,
  DROP CONSTRAINT "Findings_pkey",
  ADD CONSTRAINT "Findings_pkey" PRIMARY KEY ("runId", "columnId", "part");
