-- Takes the schema rowhold of format version 1 apart. Run the whole script in one transaction.

DO $$
DECLARE
  tables text;
  usual_limit text := current_setting('lock_timeout');
  old record;
BEGIN
  IF (SELECT relkind FROM pg_class WHERE oid = to_regclass('rowhold.counters')) IS DISTINCT FROM 'r' THEN
    RAISE 'The schema rowhold needs no upgrade by this Rowhold.' USING ERRCODE = '55000';
  ELSIF current_setting('transaction_isolation') <> 'read committed' THEN
    RAISE 'The upgrade must see the latest values of the counters. Run it under READ COMMITTED.' USING ERRCODE = '0A000';
  END IF;
  -- Writers lock their table before Rowhold's. This waits for less than the server's deadlock timeout
  -- and then lets go, so that it is never a program that has to give way.
  FOR attempt IN 1 .. 100 LOOP
    BEGIN
      CREATE TEMPORARY TABLE rowhold_counters_1 ON COMMIT DROP AS
      SELECT c.*, coalesce(tgrelid, plain.oid) AS target, pg_trigger.oid AS numbering, tgenabled
      FROM rowhold.counters c LEFT JOIN pg_trigger ON tgname = 'rowhold_' || id || '_number' AND tgparentid = 0
      LEFT JOIN (pg_class plain JOIN pg_namespace space ON space.oid = relnamespace)
        ON relname = table_name AND nspname = table_schema AND relkind IN ('r', 'p') AND relpersistence <> 't';
      CREATE TEMPORARY TABLE rowhold_queues_1 ON COMMIT DROP AS
      SELECT CAST(tgrelid AS regclass) AS target FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
      WHERE tgname = 'rowhold_queue' AND relpersistence <> 't';
      IF EXISTS (SELECT FROM pg_class WHERE NOT pg_has_role(relowner, 'USAGE')
          AND (oid IN (SELECT target FROM rowhold_counters_1 UNION SELECT target FROM rowhold_queues_1)
            OR relnamespace = 'rowhold'::regnamespace)) THEN
        RAISE 'The upgrade needs the owner of the schema rowhold, of each table with a counter and of each queue.' USING ERRCODE = '42501';
      END IF;
      SET LOCAL lock_timeout = '300ms';
      SELECT string_agg(DISTINCT CAST(CAST(target AS regclass) AS text), ', ') INTO tables
      FROM (SELECT target FROM rowhold_counters_1 UNION SELECT target FROM rowhold_queues_1) changed;
      EXECUTE 'LOCK TABLE ' || concat_ws(', ', tables, 'rowhold.counter_values, rowhold.counters, rowhold.procedures');
      IF EXISTS (SELECT id FROM rowhold.counters EXCEPT SELECT id FROM rowhold_counters_1) THEN
        RAISE lock_not_available;
      END IF;
      DELETE FROM rowhold_counters_1 WHERE id NOT IN (SELECT id FROM rowhold.counters);
      EXIT;
    EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
      IF attempt = 100 THEN
        RAISE 'Open transactions have kept the upgrade from the counters and their tables. Run it again when they have ended.'
          USING ERRCODE = '55P03';
      END IF;
      PERFORM pg_sleep(0.1 * random());
    END;
  END LOOP;
  PERFORM set_config('lock_timeout', usual_limit, true);

  -- The trigger knows what a renamed column is called now.
  UPDATE rowhold_counters_1 SET column_name = attname FROM pg_depend JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
  WHERE classid = 'pg_trigger'::regclass AND objid = numbering AND refclassid = 'pg_class'::regclass;
  CREATE TEMPORARY TABLE rowhold_procedures_1 ON COMMIT DROP AS
  SELECT procedures.*, relowner AS owner FROM rowhold.procedures, pg_class WHERE oid = 'rowhold.procedures'::regclass;

  FOR old IN SELECT tgname, CAST(tgrelid AS regclass) AS target FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE pronamespace = 'rowhold'::regnamespace AND proname <> 'announce_rows' AND tgparentid = 0
  LOOP
    EXECUTE format('DROP TRIGGER %I ON %s', old.tgname, old.target);
  END LOOP;
  -- Users' defaults and views may call the functions that stay.
  EXECUTE (SELECT 'DROP FUNCTION ' || string_agg(CAST(CAST(oid AS regprocedure) AS text), ', ') FROM pg_proc
    WHERE pronamespace = 'rowhold'::regnamespace AND proname NOT IN ('announce_rows', 'next_value', 'counter_day'));
  DROP TABLE rowhold.counters, rowhold.procedures;
  DROP SEQUENCE rowhold.placeholders;
END
$$;
UPDATE rowhold.environment SET format_version = 2;
