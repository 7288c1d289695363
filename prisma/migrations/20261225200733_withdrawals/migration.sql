-- AlterTable
ALTER TABLE "Decision" ADD COLUMN     "withdraws" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- Until now a withdrawal took back its own repair, the earlier ones from the same twin, and every program's flag.
ALTER TABLE "Decision" DISABLE TRIGGER append_only;
UPDATE "Decision" w SET "withdraws" = ARRAY(
  SELECT d."version" FROM "Decision" d
  JOIN "Changeset" c USING ("tableId", "version")
  LEFT JOIN "Repair" r ON (r."columnId", r."row", r."version") = (d."columnId", d."row", d."repairVersion")
  LEFT JOIN "Repair" own ON (own."columnId", own."row", own."version") = (w."columnId", w."row", w."repairVersion")
  WHERE (d."columnId", d."row") = (w."columnId", w."row") AND d."version" < w."version"
    AND CASE WHEN d."kind" = 'flagged' THEN c."kind" = 'program' OR d."isAutomatic"
        ELSE d."kind" IN ('applied', 'proposed') AND (r."version" = own."version" OR r."twinRow" = own."twinRow") END
  ORDER BY d."version")
WHERE w."kind" = 'withdrawn';
ALTER TABLE "Decision" ENABLE TRIGGER append_only;
