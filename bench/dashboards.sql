-- A year of a team's work on one table, in the shape that the use-cases write it.
-- 980,000 repairs come from 20 jobs, each after a flag, and 20,000 from 30 people, one at a time.
-- Of 50,000 verdicts, 5,000 are second opinions and 3,000 answer six audits. Rule 1 is false.

SET session_replication_role = replica; -- No foreign key checks or triggers, for speed.
SELECT setseed(0.1);

CREATE FUNCTION id(n int) RETURNS uuid LANGUAGE sql IMMUTABLE
  AS $$ SELECT ('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))::uuid $$;
CREATE FUNCTION day(n float8) RETURNS timestamp LANGUAGE sql STABLE
  AS $$ SELECT (now() AT TIME ZONE 'UTC') - (365 - n) * interval '1 day' $$;
-- One of six bits, the first ones more often.
CREATE FUNCTION some_rule() RETURNS int LANGUAGE sql AS $$ SELECT 1 << floor(6 * random() * random())::int $$;

INSERT INTO "User" (id, name, email, "updatedAt") SELECT n, 'Person ' || n, n || '@example.com', now() FROM generate_series(0, 29) n;
INSERT INTO "Dataset" (id, name) VALUES (id(0), 'Benchmark');
INSERT INTO "Membership" VALUES (id(0), '0', 'manager');
INSERT INTO "Table" (id, "datasetId", name, method, version) VALUES (id(0), id(0), 'Table', 'joint', 200000);
INSERT INTO "Import" ("tableId", version, "uploadId", settings, "setAside", "rowCount", "rowIdCount", "columnIds", headers)
SELECT id(0), 1, id(0), '{}', '[]', 1000000, 1000000, array_agg(n), array_agg('Column ' || n) FROM generate_series(0, 9) n;
INSERT INTO "Column" (id, "tableId", position, header) SELECT n, id(0), n, 'Column ' || n FROM generate_series(0, 9) n;

-- Jobs 1 to 20 clean, and 21 to 26 audit.
INSERT INTO "Job" (id, "datasetId", name, definition)
SELECT id(n), id(0), 'Job ' || n, '{"cells": [], "budget": {"money": 5000}}' FROM generate_series(1, 26) n;
INSERT INTO "JobRun" (id, "jobId", number, "starterId", "startedAt") SELECT id(n), id(n), 1, '0', day(n * 14) FROM generate_series(1, 26) n;

-- Rules are 1 to 60, six to a column; programs are from 100; people repair from 200 and validate from 300.
INSERT INTO "Factor" (id, "tableId", role, key, name)
SELECT n, id(0), 'rule'::"FactorRole", 'learned:' || n, 'Rule ' || n FROM generate_series(1, 60) n
UNION ALL VALUES (100, id(0), 'detector'::"FactorRole", 'raha', 'Raha'), (101, id(0), 'detector', 'joint', 'Joint model'),
                 (102, id(0), 'repairer', 'baran', 'Baran'), (103, id(0), 'repairer', 'joint', 'Joint model')
UNION ALL SELECT first + n, id(0), role::"FactorRole", 'person:' || n, 'Person ' || n
          FROM generate_series(0, 29) n, (VALUES (200, 'repairer'), (300, 'validator')) AS roles (first, role);

-- A set's id is its column, its rules as bits, its detector and its repairer, if any. People's are from 10000.
INSERT INTO "FactorSet" (id, "tableId", "factorIds")
SELECT ((c * 64 + bits) * 2 + d) * 3 + r, id(0),
       ARRAY(SELECT c * 6 + b + 1 FROM generate_series(0, 5) b WHERE bits >> b & 1 = 1) || 100 + d || CASE WHEN r > 0 THEN ARRAY[101 + r] END
FROM generate_series(0, 9) c, generate_series(1, 63) bits, generate_series(0, 1) d, generate_series(0, 2) r
UNION ALL SELECT 10000 + n, id(0), ARRAY[200 + n] FROM generate_series(0, 29) n;

CREATE TEMP TABLE work AS
SELECT n, n % 10 AS c, n / 10 * 10 AS row, job, n >= 980000 AS "isByHand",
       CASE WHEN n < 980000 THEN job * 2 ELSE n - 970000 END AS version,
       CASE WHEN n < 980000 THEN flags + 1 + job / 2 % 2 ELSE 10000 + n / 10 % 30 END AS "setId", flags
FROM (SELECT n, job, ((n % 10 * 64 + (some_rule() | some_rule() | some_rule())) * 2 + job % 2) * 3 AS flags
      FROM generate_series(0, 999999) n, LATERAL (SELECT n / 10 % 20 + 1 AS job) j) drawn;

CREATE TEMP TABLE judged AS
SELECT c, row, job, flags, "isByHand", w.version AS "workVersion", "factorIds", place,
       random() > CASE WHEN 1 = ANY ("factorIds") THEN 0.8 ELSE 0.04 END AS "isRight"
FROM (SELECT *, row_number() OVER (ORDER BY random() / CASE WHEN "isByHand" THEN 10 ELSE 1 END)::int AS place FROM work) w
JOIN "FactorSet" ON id = "setId" WHERE place <= 45000;

CREATE TEMP TABLE verdicts AS
SELECT c, row, job, 100000 + place + 50000 * again AS version, (place + again) % 10 AS author, again,
       "isRight" <> (again = 1 AND random() < 0.1) AS "isRight", day(place / 125.0 + again) AS at
FROM judged, generate_series(0, 1) again WHERE again = 0 OR place % 9 = 0;

INSERT INTO "Changeset" ("tableId", version, kind, "authorId", role, summary, "basedOn", "idempotencyKey", "jobRunIds", "createdAt")
SELECT id(0), version, kind::"ChangesetKind", author, 'admin', 'Some work on a cell', 0, gen_random_uuid(), ARRAY[id(job)], at FROM (
  SELECT n AS version, 'program' AS kind, 0 AS author, (n + 1) / 2 AS job, day(n * 7) AS at FROM generate_series(1, 40) n
  UNION ALL SELECT version, 'edit', "setId" - 10000, job, day((version - 10000) / 55.0) FROM work WHERE "isByHand"
  UNION ALL SELECT version, 'verdict', author, job, at FROM verdicts) AS changesets;

INSERT INTO "Flag" ("columnId", row, version, confidence, reason, "factorSetId")
SELECT c, row, version - 1, 0.9, 'It breaks a rule', flags FROM work WHERE NOT "isByHand";
INSERT INTO "Repair" ("columnId", row, version, "tableId", before, after, "factorSetId")
SELECT c, row, version, id(0), 'old ' || n, 'new ' || n, "setId" FROM work;
INSERT INTO "Decision" ("columnId", row, version, "tableId", kind, value, "repairVersion")
SELECT c, row, version - 1, id(0), 'flagged'::"DecisionKind", 'old ' || n, NULL FROM work WHERE NOT "isByHand"
UNION ALL SELECT c, row, version, id(0), 'applied', 'new ' || n, version FROM work
UNION ALL SELECT c, row, version, id(0), CASE WHEN "isRight" THEN 'confirmed' ELSE 'overturned' END::"DecisionKind", 'value', NULL FROM verdicts;
INSERT INTO "Verdict" ("columnId", row, version, "oldValue", "isOldWrong", "newValues", "rightValue")
SELECT c, row, version, 'old ' || row + c, "isRight", ARRAY['new ' || row + c], CASE WHEN "isRight" THEN 'new ' || row + c END FROM verdicts;

INSERT INTO "WorkCount" ("tableId", "columnId", version, "factorSetId", "flagCount", "repairCount")
SELECT id(0), c, version, "setId", 0, count(*) FROM work GROUP BY 2, 3, 4
UNION ALL SELECT id(0), c, version - 1, flags, count(*), 0 FROM work WHERE NOT "isByHand" GROUP BY 2, 3, 4;
INSERT INTO "Outcome" ("columnId", row, "workVersion", "verdictVersion", "factorIds", "isRepair", "isRight", at, "jobRunIds")
SELECT c, row, "workVersion", 100000 + place, "factorIds", true, "isRight", day(place / 125.0), ARRAY[id(job)] FROM judged;
INSERT INTO "Credit" ("columnId", row, "factorId", kind, "workVersion", "verdictVersion", "isRight", at, "jobRunIds")
SELECT "columnId", row, f, CASE WHEN f < 102 THEN 'detect' ELSE 'repair' END::"WorkKind", "workVersion", "verdictVersion", "isRight", at, "jobRunIds"
FROM "Outcome", unnest("factorIds") f
UNION ALL SELECT c, row, 300 + a.author, 'validate', a.version, b.version, a."isRight" = b."isRight", b.at, ARRAY[id(b.job)]
FROM verdicts a JOIN verdicts b USING (c, row) WHERE a.again < b.again;
INSERT INTO "Expertise" ("userId", kind, "columnId", correct, judged)
SELECT "factorId" % 100, kind, "columnId", count(*) FILTER (WHERE "isRight"), count(*) FROM "Credit" WHERE "factorId" >= 200 GROUP BY 1, 2, 3;

INSERT INTO "Pick" ("jobRunId", "columnId", row, version, rank, "isRandom")
SELECT id(21 + place / 15 % 6), c, row, 99999, place, true FROM judged WHERE place % 15 = 0;
INSERT INTO "Task" (kind, state, "tableId", "columnId", row, rows, "jobRunId", minutes, cost, "assigneeId", "createdAt", "closedAt")
SELECT 'validate'::"TaskKind", 'done'::"TaskState", id(0), c, row, '{}'::int[], id(job), 0.5, 0.3, author, at, at FROM verdicts
UNION ALL SELECT 'repair', 'done', id(0), c, row, '{}', id(job), 1, 0.6, "setId" - 10000, day(job * 14), day(job * 15) FROM work WHERE "isByHand"
UNION ALL SELECT 'validate', 'queued', id(0), c, row, ARRAY[row], id(job), 0.5, 0.3, nullif(n % 11, 10), day(365 - n / 150.0), NULL FROM work WHERE n < 5000;
