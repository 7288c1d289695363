-- What the fault test adds to its own database, so that Emend's code needs no hooks.
CREATE SCHEMA faults;

-- An event commits with what it records. Each process connects under its own name.
CREATE TABLE faults.event (
  id      serial PRIMARY KEY,
  what    text NOT NULL,
  process text NOT NULL DEFAULT current_setting('application_name'),
  stage   text,
  run     uuid,
  attempt int
);
CREATE INDEX ON faults.event (run);
CREATE INDEX ON faults.event (process);

-- A gate is a lock. While the test holds it, whoever comes to it waits there, in mid-transaction.
CREATE FUNCTION faults.pass(gate text) RETURNS void LANGUAGE sql
  AS 'SELECT pg_advisory_xact_lock_shared(0, hashtext(gate))';

CREATE FUNCTION faults.at_run() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  stage text := CASE WHEN NEW.input ? 'reload' THEN 'reload' ELSE NEW.kind::text END;
BEGIN
  INSERT INTO faults.event (what, stage, run, attempt) VALUES (TG_ARGV[0], stage, NEW.id, NEW.attempt);
  PERFORM faults.pass(TG_ARGV[1] || ' ' || stage);
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER claim AFTER UPDATE ON "Run" INITIALLY DEFERRED
  FOR EACH ROW WHEN (NEW.attempt > OLD.attempt) EXECUTE FUNCTION faults.at_run('claimed', 'claiming');
CREATE TRIGGER publish AFTER UPDATE OF state ON "Run"
  FOR EACH ROW WHEN (NEW.state = 'succeeded') EXECUTE FUNCTION faults.at_run('published', 'finishing');

CREATE FUNCTION faults.at_write() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM faults.pass(TG_ARGV[0]);
  RETURN NULL;
END $$;

CREATE TRIGGER gate AFTER INSERT ON "ColumnPart" EXECUTE FUNCTION faults.at_write('writing columns');
CREATE TRIGGER gate AFTER INSERT ON "BasePart" EXECUTE FUNCTION faults.at_write('writing step');
CREATE TRIGGER gate AFTER INSERT ON "Findings" EXECUTE FUNCTION faults.at_write('writing findings');

CREATE FUNCTION faults.at_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM faults.pass('writing ' || CASE WHEN summary LIKE 'Fixed %' THEN 'fix' ELSE kind::text END)
  FROM "Changeset" WHERE ("tableId", version) = (NEW."tableId", NEW.version);
  RETURN NULL;
END $$;

CREATE TRIGGER gate AFTER INSERT ON "Decision" FOR EACH ROW EXECUTE FUNCTION faults.at_decision();

-- A transaction that waits here commits even if its process is killed: the write is made, and nobody is told.
CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON "Changeset" INITIALLY DEFERRED
  FOR EACH ROW WHEN (NEW.kind = 'review') EXECUTE FUNCTION faults.at_write('committing review');

CREATE FUNCTION faults.at_heartbeat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO faults.event (what) VALUES ('alive');
  RETURN NULL;
END $$;

CREATE TRIGGER alive AFTER INSERT OR UPDATE ON "Heartbeat" FOR EACH ROW EXECUTE FUNCTION faults.at_heartbeat();

CREATE TRIGGER gate AFTER INSERT ON "Delivery" FOR EACH ROW EXECUTE FUNCTION faults.at_write('writing deliveries');

CREATE FUNCTION faults.at_delivery() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO faults.event (what, run, attempt) VALUES ('delivering', NEW.id, NEW.attempt);
  RETURN NULL;
END $$;

CREATE TRIGGER claim AFTER UPDATE ON "Delivery"
  FOR EACH ROW WHEN (NEW.attempt > OLD.attempt) EXECUTE FUNCTION faults.at_delivery();
