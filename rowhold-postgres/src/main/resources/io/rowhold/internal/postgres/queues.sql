-- The latest times that queue rows were given, in microseconds since 2000: as some clock showed them, and as instants.
CREATE SEQUENCE rowhold.queue_reading;
CREATE SEQUENCE rowhold.queue_instant;

-- The default of a queue's first column: the time now, unless a row has been given that or a later one. So the order
-- holds when a clock is set back, or shows the time of another zone. The result is a reading in UTC if zoned is true.
-- It has its owner's rights, so that a producer needs none on the sequences, and can't set them.
CREATE FUNCTION rowhold.queue_time(zoned boolean) RETURNS timestamp LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET lock_timeout = 0 AS $$
DECLARE
  latest regclass := CASE WHEN zoned THEN CAST('rowhold.queue_instant' AS regclass) ELSE 'rowhold.queue_reading' END;
  reading timestamp := CASE WHEN zoned THEN clock_timestamp() AT TIME ZONE 'UTC' ELSE CAST(clock_timestamp() AS timestamp) END;
  micros bigint := extract(epoch FROM reading - timestamp '2000-01-01') * 1000000;
  following bigint;
BEGIN
  BEGIN
    PERFORM pg_advisory_xact_lock(1919907688, 1953066341);
    following := nextval(latest);
    micros := CASE WHEN following < micros THEN setval(latest, micros) ELSE following END;
    -- This frees the lock at once. A sequence keeps its value.
    RAISE SQLSTATE 'RHUND';
  EXCEPTION WHEN SQLSTATE 'RHUND' THEN
    RETURN timestamp '2000-01-01' + make_interval(days => CAST(micros / 86400000000 AS integer), secs => micros % 86400000000 / 1e6);
  END;
END
$$;

-- Wakes the consumers that wait in other processes. A trigger that calls it makes a table a queue.
-- Commits that notify go one at a time, so it does so only while a listener holds this lock.
-- A transaction that has notified can't be prepared, so where that may follow, consumers look by themselves.
CREATE OR REPLACE FUNCTION rowhold.announce_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('max_prepared_transactions') = '0' AND NOT pg_try_advisory_xact_lock_shared(1919907688, 1903519093) THEN
    PERFORM pg_notify('rowhold_queues', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
$$;
