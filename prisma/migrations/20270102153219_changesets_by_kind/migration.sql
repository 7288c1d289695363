-- CreateIndex
CREATE INDEX "Changeset_tableId_kind_version_idx" ON "Changeset"("tableId", "kind", "version");
