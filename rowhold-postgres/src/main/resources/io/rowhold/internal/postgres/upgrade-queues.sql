-- Gives each queue of format version 1 the shared clock, which goes on after its rows, and a replica identity.

DO $$
DECLARE
  former_owner regrole := (SELECT relowner FROM pg_class WHERE oid = 'rowhold.counter_values'::regclass);
  queue record;
  newest timestamp;
  latest regclass;
BEGIN
  -- The clock must not lend every role the rights of an administrator who runs the upgrade.
  EXECUTE format('ALTER SEQUENCE rowhold.queue_reading OWNER TO %1$s; ALTER SEQUENCE rowhold.queue_instant OWNER TO %1$s;'
    ' ALTER FUNCTION rowhold.queue_time OWNER TO %1$s', former_owner);
  FOR queue IN
    SELECT target, attname, atttypid = 'timestamptz'::regtype AS zoned,
      strpos(pg_get_expr(adbin, adrelid), 'rowhold.queue_time') > 0 AS has_clock,
      relreplident = 'd' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = target AND indisprimary) AS lacks_identity
    FROM rowhold_queues_1 JOIN pg_class ON pg_class.oid = target,
      LATERAL (SELECT * FROM pg_attribute WHERE attrelid = target AND attnum > 0 AND NOT attisdropped ORDER BY attnum LIMIT 1) first
      LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
  LOOP
    IF queue.lacks_identity THEN
      EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', queue.target);
    END IF;
    CONTINUE WHEN queue.has_clock IS NOT TRUE;
    EXECUTE format('ALTER TABLE %s ALTER %I SET DEFAULT %s', queue.target, queue.attname,
      CASE WHEN queue.zoned THEN $default$(rowhold.queue_time(true) AT TIME ZONE 'UTC')$default$ ELSE 'rowhold.queue_time(false)' END);
    -- No zone is more than 14 hours ahead, so a later time is a program's own, and is to stay last.
    EXECUTE format($query$SELECT max(%1$s) FROM %2$s WHERE %1$s <= (clock_timestamp() AT TIME ZONE 'UTC') + %3$L$query$,
      format(CASE WHEN queue.zoned THEN $column$(%I AT TIME ZONE 'UTC')$column$ ELSE '%I' END, queue.attname), queue.target,
      CASE WHEN queue.zoned THEN '0 hours' ELSE '14 hours' END) INTO newest;
    latest := CASE WHEN queue.zoned THEN 'rowhold.queue_instant' ELSE 'rowhold.queue_reading' END;
    PERFORM setval(latest, greatest(nextval(latest), CAST(extract(epoch FROM newest - timestamp '2000-01-01') * 1000000 AS bigint)))
    WHERE isfinite(newest);
  END LOOP;
  DROP TABLE rowhold_queues_1;
END
$$;
