-- Draws by ROW and COLUMN. Each draw makes a new version of a row, and an index leads through all the
-- versions that the transaction has made. So the transaction remembers where the newest one is.
-- A place is only a hint: the row that is found there is checked.

-- A session never forgets a setting's name, so rows share 128 settings. Each holds 64 places, the
-- latest first, in 32 characters each. A row is known by a hash.
CREATE OR REPLACE FUNCTION rowhold.places(hash integer) RETURNS text LANGUAGE sql STABLE
  RETURN coalesce(current_setting('rowhold.places_' || (hash & 127)::text, true), '');

CREATE OR REPLACE FUNCTION rowhold.recall_place(hash integer) RETURNS tid LANGUAGE sql STABLE
  RETURN CAST(nullif(split_part(split_part(rowhold.places(hash), '#' || hash::text || '=', 2), ' ', 1), '') AS tid);

CREATE OR REPLACE FUNCTION rowhold.remember_place(hash integer, earlier tid, place tid) RETURNS text LANGUAGE sql
  RETURN set_config('rowhold.places_' || (hash & 127)::text,
    rpad('#' || hash::text || '=' || place::text, 32) || left(
      replace(rowhold.places(hash), rpad('#' || hash::text || '=' || coalesce(earlier::text, ''), 32), ''), 63 * 32),
    true);

-- Moves a series on by a span, and gives its last value. NULL if it stood above the highest, or if
-- the counter is gone. A plan that scans the table, made while that was small, would be kept.
CREATE OR REPLACE FUNCTION rowhold.advance_row(
  counter bigint, scope_key text, period_key text, span bigint, before_start bigint, highest bigint)
  RETURNS bigint LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  hash integer := hashtext(counter::text || ' ' || period_key || ' ' || scope_key);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  number bigint;
BEGIN
  IF earlier IS NOT NULL THEN
    UPDATE rowhold.counter_values SET last_value = last_value + span
    WHERE ctid = earlier AND last_value <= highest
      AND (counter_id, scope, period) IS NOT DISTINCT FROM (counter, scope_key, period_key)
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NULL THEN
    UPDATE rowhold.counter_values SET last_value = last_value + span
    WHERE counter_id = counter AND scope = scope_key AND period = period_key AND last_value <= highest
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NULL THEN
    IF NOT rowhold.hold_counter(counter) THEN
      RETURN NULL;
    END IF;
    INSERT INTO rowhold.counter_values AS known VALUES (counter, scope_key, period_key, before_start + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = known.last_value + span
    WHERE known.last_value <= highest
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NOT NULL THEN
    scope_key := rowhold.remember_place(hash, earlier, place);
  END IF;
  RETURN number;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.draw_from_row(c rowhold.counters, scope_key text, period_key text)
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  number bigint := rowhold.advance_row(
    c.id, scope_key, period_key, c.increment_by, c.start_with - c.increment_by, 9223372036854775807);
BEGIN
  IF number IS NULL THEN
    RAISE 'The counter % has just been altered or dropped. Run the transaction again.', c.name
      USING ERRCODE = '40001';
  END IF;
  RETURN number;
END
$$;

-- Moves a series on by a span. The number is NULL unless exactly one row was changed. The place is
-- remembered for the row, which several counters may share.
CREATE OR REPLACE FUNCTION rowhold.advance_column(
  c rowhold.counters, scopes text[], span bigint, OUT number bigint, OUT changed bigint)
  LANGUAGE plpgsql AS $$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  hash integer := hashtext(parent::oid::text || scopes::text);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  command text := format(
    'UPDATE %s SET %2$I = CASE WHEN %2$I >= $2 THEN %2$I ELSE $3 END + $4 WHERE %3$s',
    parent, c.source_column, rowhold.parent_test(c));
  -- A role that may read only some columns may not read ctid.
  result text := format(' RETURNING %I, %s', c.source_column,
    CASE WHEN has_table_privilege(parent, 'SELECT') THEN 'ctid' ELSE 'NULL::tid' END);
BEGIN
  changed := 0;
  IF earlier IS NOT NULL AND has_table_privilege(parent, 'SELECT') THEN
    EXECUTE command || ' AND ctid = $5' || result
    INTO number, place USING scopes, c.start_with, c.start_with - c.increment_by, span, earlier;
    GET DIAGNOSTICS changed = ROW_COUNT;
  END IF;
  IF changed = 0 THEN
    -- INTO would refuse a second row of a control table, with an error that names no counter.
    EXECUTE 'WITH drawn (number, place) AS (' || command || result || ')'
      ' SELECT max(number), max(place), count(*) FROM drawn'
    INTO number, place, changed USING scopes, c.start_with, c.start_with - c.increment_by, span;
  END IF;
  IF changed <> 1 THEN
    number := NULL;
  ELSIF place IS NOT NULL THEN
    result := rowhold.remember_place(hash, earlier, place);
  END IF;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.draw_from_column(c rowhold.counters, scopes text[])
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  moved record;
BEGIN
  PERFORM rowhold.require_counter(c);
  moved := rowhold.advance_column(c, scopes, c.increment_by);
  IF moved.changed <> 1 THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found %.',
      c.name, format('%I.%I', c.source_schema, c.source_name)::regclass, moved.changed
      USING ERRCODE = CASE moved.changed WHEN 0 THEN '23503' ELSE '21000' END;
  END IF;
  RETURN moved.number;
END
$$;

-- The number that the next draw will give. It locks the series, and makes no version of its row.
CREATE OR REPLACE FUNCTION rowhold.peek_at_row(c rowhold.counters, scope_key text, period_key text)
  RETURNS bigint LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  hash integer := hashtext(c.id::text || ' ' || period_key || ' ' || scope_key);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  number bigint;
BEGIN
  IF earlier IS NOT NULL THEN
    SELECT last_value INTO number FROM rowhold.counter_values
    WHERE ctid = earlier AND (counter_id, scope, period) IS NOT DISTINCT FROM (c.id, scope_key, period_key)
    FOR NO KEY UPDATE;
    IF FOUND THEN
      RETURN number + c.increment_by;
    END IF;
  END IF;
  SELECT last_value, ctid INTO number, place FROM rowhold.counter_values
  WHERE counter_id = c.id AND scope = scope_key AND period = period_key FOR NO KEY UPDATE;
  IF NOT FOUND THEN
    PERFORM rowhold.require_counter(c);
    INSERT INTO rowhold.counter_values AS known VALUES (c.id, scope_key, period_key, c.start_with - c.increment_by)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = known.last_value
    RETURNING last_value, ctid INTO number, place;
  END IF;
  scope_key := rowhold.remember_place(hash, earlier, place);
  RETURN number + c.increment_by;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.peek_at_column(c rowhold.counters, scopes text[])
  RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  hash integer := hashtext(parent::oid::text || scopes::text);
  earlier tid := rowhold.recall_place(hash);
  reads_all boolean := has_table_privilege(parent, 'SELECT');
  query text := format('SELECT CASE WHEN %1$I >= $2 THEN %1$I + $3 ELSE $2 END, %2$s FROM %3$s WHERE %4$s',
    c.source_column, CASE WHEN reads_all THEN 'ctid' ELSE 'NULL::tid' END, parent, rowhold.parent_test(c));
  place tid;
  number bigint;
BEGIN
  PERFORM rowhold.require_counter(c);
  IF earlier IS NOT NULL AND reads_all THEN
    EXECUTE query || ' AND ctid = $4 FOR NO KEY UPDATE'
    INTO number, place USING scopes, c.start_with, c.increment_by, earlier;
  END IF;
  IF number IS NULL THEN
    EXECUTE query || ' FOR NO KEY UPDATE' INTO number, place USING scopes, c.start_with, c.increment_by;
  END IF;
  IF number IS NULL THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found 0.', c.name, parent USING ERRCODE = '23503';
  ELSIF place IS NOT NULL THEN
    query := rowhold.remember_place(hash, earlier, place);
  END IF;
  RETURN number;
END
$$;

-- Whoever could draw before an upgrade still can, whatever the default privileges are. These run
-- with the caller's privileges, so the grant allows nothing new.
GRANT EXECUTE ON FUNCTION rowhold.places, rowhold.recall_place, rowhold.remember_place,
  rowhold.advance_row, rowhold.advance_column, rowhold.peek_at_row, rowhold.peek_at_column TO PUBLIC;
