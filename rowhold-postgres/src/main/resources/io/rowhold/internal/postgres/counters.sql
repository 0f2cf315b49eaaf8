-- Draws for every client. These functions run with the caller's privileges, and take the same locks
-- and spell scopes and periods the same way as the Java code does.

CREATE OR REPLACE FUNCTION rowhold.counter_day(moment date, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN moment;
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment timestamp, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN CAST(moment AS date);
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment timestamptz, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN CAST(moment AT TIME ZONE zone AS date);

-- Text with an offset is an instant. Any other is a local date or time.
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment text, zone text) RETURNS date LANGUAGE sql STABLE
  RETURN CASE WHEN moment ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'
    THEN rowhold.counter_day(CAST(moment AS timestamptz), zone)
    ELSE CAST(moment AS date) END;

-- Fails if the transaction's snapshot shows a definition that has been replaced since. Only a row
-- lock can tell, and the caller may lack the privilege to take one.
CREATE OR REPLACE FUNCTION rowhold.refuse_old_definition(counter bigint) RETURNS void
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  PERFORM FROM rowhold.counters WHERE id = counter FOR KEY SHARE;
END
$$;

-- Keeps ALTER and DROP COUNTER waiting. False if one of them came first.
CREATE OR REPLACE FUNCTION rowhold.hold_counter(counter bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(counter);
  IF current_setting('transaction_isolation') <> 'read committed' AND current_setting('transaction_read_only') = 'off' THEN
    PERFORM rowhold.refuse_old_definition(counter);
  END IF;
  RETURN EXISTS (SELECT FROM rowhold.counters WHERE id = counter);
END
$$;

CREATE OR REPLACE FUNCTION rowhold.lock_series(counter bigint, scope text, period text) RETURNS void
  LANGUAGE sql RETURN pg_advisory_xact_lock(hashtextextended(period || ' ' || scope, counter));

CREATE OR REPLACE FUNCTION rowhold.require_counter(c rowhold.counters) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF NOT rowhold.hold_counter(c.id) THEN
    RAISE 'The counter % has just been altered or dropped. Run the transaction again.', c.name
      USING ERRCODE = '40001';
  END IF;
END
$$;

-- Refuses a scope value whose end couldn't be told. A date or a UUID has a fixed width.
CREATE OR REPLACE FUNCTION rowhold.refuse_separator(c rowhold.counters, scope_name text, value text, separator text)
  RETURNS void LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name))
        AND attname = scope_name AND coalesce(nullif(typbasetype, 0), atttypid) IN ('date'::regtype, 'uuid'::regtype)) THEN
    RAISE 'The counter % could print the same value in two scopes, since % holds the % that follows it in the FORMAT.',
      c.name, quote_literal(value), quote_literal(separator)
      USING ERRCODE = '22018', HINT = 'Use another value or separator.';
  END IF;
END
$$;

-- The FORMAT, filled in. With no number, a pattern that finds the number in the series' values.
CREATE OR REPLACE FUNCTION rowhold.counter_text(c rowhold.counters, scopes text[], day date, number bigint)
  RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
  names text[] := string_to_array(c.scopes, ',');
  fixed text[] := CASE c.reset_period WHEN 'YEARLY' THEN '{YYYY,YY}' WHEN 'MONTHLY' THEN '{YYYY,YY,MM}'
    WHEN 'DAILY' THEN '{YYYY,YY,MM,DD}' ELSE '{}' END;
  result text := '';
  piece text;
  field boolean := true;
  scope integer;
  separator text;
BEGIN
  -- Literal text and fields take turns.
  FOREACH piece IN ARRAY string_to_array(translate(coalesce(c.format, '{N}'), '}', '{'), '{') LOOP
    field := NOT field;
    IF field AND split_part(piece, ':', 1) = 'N' THEN
      result := result || coalesce(
        lpad(number::text, greatest(length(number::text), nullif(substr(piece, 3), '')::integer), '0'),
        '([0-9]{1,18})');
    ELSIF field AND piece IN ('YYYY', 'YY', 'MM', 'DD') THEN
      result := result || CASE WHEN number IS NULL AND piece <> ALL (fixed)
        THEN repeat('[0-9]', length(piece)) ELSE to_char(day, piece) END;
    ELSE
      IF field THEN
        IF cardinality(names) > 1 AND strpos(scopes[scope], separator) > 0 THEN
          PERFORM rowhold.refuse_separator(c, names[scope], scopes[scope], separator);
        END IF;
        scope := coalesce(array_position(names, piece), array_position(names, lower(piece)));
        piece := scopes[scope];
        separator := NULL;
      ELSE
        separator := coalesce(separator, nullif(left(ltrim(piece, '0123456789'), 1), ''));
      END IF;
      IF number IS NOT NULL THEN
        result := result || piece;
      ELSIF field AND rowhold.ignores_case(rowhold.counter_table(c), names[scope]) THEN
        -- Each row prints its own spelling of the scope.
        result := result || repeat('.', length(rtrim(piece))) || ' *';
      ELSE
        result := result || regexp_replace(piece, '([!-/:-@[-`{-~])', E'\\\\\\1', 'g');
      END IF;
    END IF;
  END LOOP;
  RETURN result;
END
$$;

-- Finds the row that holds a COLUMN counter's value, when $1 is the array of scope values.
CREATE OR REPLACE FUNCTION rowhold.parent_test(c rowhold.counters) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  test text;
BEGIN
  IF c.scopes = '' THEN
    RETURN 'true';
  END IF;
  SELECT string_agg(rowhold.scope_test(parent, attname, place), ' AND ')
  INTO STRICT test
  FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part (position, place), pg_attribute
  WHERE conrelid = parent AND contype = 'p' AND attrelid = parent AND attnum = part.position
  HAVING count(*) = cardinality(string_to_array(c.scopes, ','));
  RETURN test;
END
$$;

-- What the transaction has drawn by MAX. A session never forgets a setting's name, so all series
-- of a counter share one. A series is its period, a blank and its scope.
CREATE OR REPLACE FUNCTION rowhold.unstored_draws(counter bigint) RETURNS jsonb LANGUAGE sql STABLE
  RETURN CAST(coalesce(nullif(current_setting('rowhold.max_' || counter::text, true), ''), '{}') AS jsonb);

CREATE OR REPLACE FUNCTION rowhold.unstored_draw(counter bigint, series text) RETURNS bigint LANGUAGE sql STABLE
  RETURN CAST(rowhold.unstored_draws(counter) ->> series AS bigint);

CREATE OR REPLACE FUNCTION rowhold.note_unstored_draw(counter bigint, series text, number numeric) RETURNS text LANGUAGE sql
  RETURN set_config('rowhold.max_' || counter::text,
    CAST(rowhold.unstored_draws(counter) || jsonb_build_object(series, number) AS text), true);

-- Gives the highest number, stored or drawn, and notes that the series has moved on from it.
CREATE OR REPLACE FUNCTION rowhold.advance_max(
  counter bigint, series text, start_with bigint, before_start bigint, span bigint, stored bigint)
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  highest bigint := greatest(stored, rowhold.unstored_draw(counter, series));
BEGIN
  PERFORM rowhold.require_all_rows(c) FROM rowhold.counters c WHERE id = counter;
  highest := CASE WHEN highest >= start_with THEN highest ELSE before_start END;
  series := rowhold.note_unstored_draw(counter, series, highest::numeric + span);
  RETURN highest;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.draw_from_max(
  c rowhold.counters, scopes text[], day date, scope_key text, period_key text)
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  target regclass := format('%I.%I', c.table_schema, c.table_name);
  value text := quote_ident(c.column_name);
  number bigint;
BEGIN
  PERFORM rowhold.require_counter(c);
  PERFORM rowhold.lock_series(c.id, scope_key, period_key);
  IF c.format IS NOT NULL OR EXISTS (SELECT FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = target AND attname = c.column_name AND typcategory = 'S') THEN
    value := format('CAST(substring(CAST(%s AS text) FROM $3) AS bigint)', value);
  END IF;
  EXECUTE format('SELECT max(%s) FROM %s WHERE %s', value, target, rowhold.series_test(c, target))
  INTO number USING scopes, period_key, '^' || rowhold.counter_text(c, scopes, day, NULL) || '$';
  RETURN c.increment_by + rowhold.advance_max(
    c.id, period_key || ' ' || scope_key, c.start_with, c.start_with - c.increment_by, c.increment_by, number);
END
$$;

-- The next number of a series, which stays locked. Unless it takes the number, a gapless counter
-- stays where it is. The scopes are spelt as their columns print them.
CREATE OR REPLACE FUNCTION rowhold.next_number(c rowhold.counters, scopes text[], moment text, takes boolean,
  OUT number bigint, OUT value text, OUT scope_key text, OUT period_key text) LANGUAGE plpgsql AS $$
DECLARE
  day date;
  stored record := rowhold.stored_values(c);
  unstored text;
  taken boolean;
BEGIN
  scope_key := rowhold.scope_key(c, scopes);
  period_key := '';
  IF c.reset_period IS NOT NULL OR c.format IS NOT NULL THEN
    day := coalesce(rowhold.counter_day(moment, c.time_zone), rowhold.counter_day(now(), c.time_zone));
    period_key := left(to_char(day, 'YYYY-MM-DD'),
      CASE c.reset_period WHEN 'YEARLY' THEN 4 WHEN 'MONTHLY' THEN 7 WHEN 'DAILY' THEN 10 ELSE 0 END);
    IF NOT day BETWEEN '0001-01-01' AND '9999-12-31' OR (c.reset_period IS NOT NULL
        AND strpos(c.format, '{YYYY}') = 0 AND NOT day BETWEEN '1970-01-01' AND '2069-12-31') THEN
      RAISE 'The counter % can''t print the year of %. Check the date.', c.name, day USING ERRCODE = '22008';
    END IF;
  END IF;
  IF c.method = 'ROW' THEN
    number := CASE WHEN takes THEN rowhold.draw_from_row(c, scope_key, period_key)
      ELSE rowhold.peek_at_row(c, scope_key, period_key) END;
  ELSIF c.method = 'COLUMN' THEN
    number := CASE WHEN takes THEN rowhold.draw_from_column(c, scopes) ELSE rowhold.peek_at_column(c, scopes) END;
  ELSIF c.method = 'MAX' THEN
    unstored := rowhold.unstored_draws(c.id);
    number := rowhold.draw_from_max(c, scopes, day, scope_key, period_key);
    IF NOT takes THEN
      unstored := set_config('rowhold.max_' || c.id, unstored, true);
    END IF;
  ELSIF c.method = 'SEQUENCE' THEN
    PERFORM rowhold.require_counter(c);
    number := nextval(format('%I.%I',
      coalesce(c.source_schema, 'rowhold'), coalesce(c.source_name, 'counter_' || c.id)));
  ELSE
    RAISE 'The counter % uses %, which only Rowhold can draw from.', c.name, c.method USING ERRCODE = '0A000',
      HINT = 'Use an INSERT of Rowhold''s portable dialect, or give the number.';
  END IF;
  IF number > c.max_value THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', c.name, c.max_value USING ERRCODE = '2200H';
  END IF;
  value := CASE WHEN c.format IS NULL THEN number::text ELSE rowhold.counter_text(c, scopes, day, number) END;
  IF length(rtrim(value)) > stored.longest THEN
    RAISE 'The next value of the counter % is too long for the column %. Widen the column.', c.name, c.column_name
      USING ERRCODE = '22001';
  END IF;
  IF c.method <> 'MAX' AND stored.query IS NOT NULL THEN
    EXECUTE stored.query INTO taken USING scopes, period_key, value;
    IF taken THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', c.name, value, c.table_name
        USING ERRCODE = '23505';
    END IF;
  END IF;
END
$$;

-- For CURRVAL. The note outlasts the transaction only where Rowhold has the server's connection to
-- itself, so that nothing stays behind in a pool.
CREATE OR REPLACE FUNCTION rowhold.note_draw(counter bigint, value text) RETURNS text LANGUAGE sql
  RETURN set_config('rowhold.drawn_' || counter::text, extract(epoch FROM clock_timestamp())::text || ' ' || value,
    current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');

CREATE OR REPLACE FUNCTION rowhold.draw(c rowhold.counters, scopes text[], moment text)
  RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  drawn record := rowhold.next_number(c, scopes, moment, true);
  noted text := rowhold.note_draw(c.id, drawn.value);
BEGIN
  IF c.assign_on = 'ON_INSERT' THEN
    noted := set_config('rowhold.offer_' || c.id, '', true);
  END IF;
  RETURN drawn.value;
END
$$;

-- The arguments are the values of the scope, then perhaps a date, all as text.
CREATE OR REPLACE FUNCTION rowhold.next_value(counter text, VARIADIC arguments text[] DEFAULT '{}')
  RETURNS text LANGUAGE plpgsql SET datestyle = 'ISO' AS $$
DECLARE
  path text[] := parse_ident(counter);
  schemas text[] := CASE cardinality(path) WHEN 1 THEN current_schemas(false)::text[] WHEN 2 THEN path[:1] END;
  c rowhold.counters;
  width integer;
  scopes text[];
  type_name text;
  spelt text;
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE name = path[cardinality(path)] AND schema_name = ANY (schemas)
  ORDER BY array_position(schemas, schema_name) LIMIT 1;
  IF NOT FOUND THEN
    RAISE 'There is no counter %. Check its spelling and schema.', counter USING ERRCODE = '42704';
  END IF;
  width := cardinality(string_to_array(c.scopes, ','));
  IF cardinality(arguments) NOT IN (width, width + 1) OR (cardinality(arguments) > width
      AND c.reset_period IS NULL AND coalesce(c.format, '') !~ '[{](YYYY|YY|MM|DD)[}]') THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', c.name, width
      USING ERRCODE = '42601';
  END IF;
  scopes := arguments[:width];
  -- However a value is spelt, as 7 or 007, it means one scope.
  FOR i IN 1 .. width LOOP
    SELECT format_type(atttypid, -1) INTO type_name FROM pg_attribute
    WHERE attrelid = to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name))
      AND attname = split_part(c.scopes, ',', i);
    EXECUTE format('SELECT CAST(CAST($1 AS %s) AS text)',
      CASE type_name WHEN 'numeric' THEN 'numeric(1000)' ELSE coalesce(type_name, 'bpchar') END)
    INTO spelt USING scopes[i];
    scopes[i] := spelt;
  END LOOP;
  RETURN rowhold.draw(c, scopes, arguments[width + 1]);
END
$$;

-- A counter that a script has just made must start after the rows that are not yet committed too.
CREATE OR REPLACE FUNCTION rowhold.await_writers(counter bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM rowhold.require_all_rows(c) FROM rowhold.counters c WHERE id = counter;
  EXECUTE (SELECT format('LOCK TABLE %I.%I IN SHARE ROW EXCLUSIVE MODE', table_schema, table_name)
    FROM rowhold.counters WHERE id = counter);
END
$$;

-- Lets a counter that a script has just made go on after a stored number.
CREATE OR REPLACE FUNCTION rowhold.raise_counter(counter bigint, scope_key text, period_key text, number bigint)
  RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  IF c.method IN ('ROW', 'AUTONOMOUS') THEN
    INSERT INTO rowhold.counter_values AS known
    VALUES (counter, rowhold.scope_key(c, rowhold.scope_values(scope_key)), period_key, number)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = greatest(known.last_value, number);
  ELSIF c.method = 'COLUMN' THEN
    EXECUTE format('UPDATE %I.%I SET %3$I = greatest(%3$I, $2) WHERE %4$s',
      c.source_schema, c.source_name, c.source_column, rowhold.parent_test(c))
    USING rowhold.scope_values(scope_key), number;
  ELSIF c.method = 'SEQUENCE' THEN
    EXECUTE format('SELECT setval(tableoid, $1) FROM %I.%I WHERE last_value <= $1',
      coalesce(c.source_schema, 'rowhold'), coalesce(c.source_name, 'counter_' || c.id)) USING number;
  END IF;
  RETURN true;
END
$$;

-- Starts a counter that a script has just made after each scope, period and last_value of a query.
-- A scope that is a date has one spelling, whatever the session's style is.
CREATE OR REPLACE FUNCTION rowhold.start_counter(counter bigint, query text) RETURNS void
  LANGUAGE plpgsql SET datestyle = 'ISO' AS $$
BEGIN
  PERFORM rowhold.await_writers(counter);
  EXECUTE 'SELECT count(rowhold.raise_counter($1, scope, period, last_value)) FROM (' || query || ') highest'
  USING counter;
  PERFORM rowhold.index_numbers(c) FROM rowhold.counters c WHERE id = counter;
END
$$;

GRANT EXECUTE ON FUNCTION rowhold.refuse_old_definition, rowhold.next_number, rowhold.note_draw,
  rowhold.start_counter TO PUBLIC;
