-- Writes the functions that keep one counter's records: its chain, and the guard on its own tables.

-- The bytes of "stored" that are hashed: the length and the text of its number and each sealed column.
CREATE FUNCTION rowhold.sealed_bytes_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN (SELECT string_agg(format('coalesce(int4send(octet_length(%1$s)) || %1$s, int4send(-1))', format('convert_to(%s, ''UTF8'')',
      rowhold.text_sql(rowhold.column_of(c.target, name), 'stored.' || quote_ident(name)))), ' || ' ORDER BY place)
    FROM unnest(c.column_name || c.sealed) WITH ORDINALITY AS field (name, place) WHERE cardinality(c.sealed) > 0);

-- The quick commit links the row itself, so it has told the trigger "relink" to pass over it.
CREATE FUNCTION rowhold.quick_link_code() RETURNS text LANGUAGE sql IMMUTABLE RETURN $code$
        noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true) || pg_catalog.set_config(@linking@, '', true);
        day := @stored_day@;
        INSERT INTO @chain@ SELECT @origin@, scope_key, period_key, number, day,
          sha256(before.hash || CAST(@sealed_bytes@ AS bytea)), CASE WHEN @sealed@ THEN before.number END
        FROM (SELECT * FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = scope_key AND r.period = period_key
          ORDER BY r.number DESC LIMIT 1) before
        WHERE before.number < number AND (NOT @chronological@ OR day >= before.dated);
        IF NOT FOUND THEN
          value := @enter@('INSERT', stored, OLD);
        END IF;
$code$;

CREATE FUNCTION rowhold.record_code() RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $all$
VALUES
-- A row as the chain has it. The number is NULL unless the row is in a series.
('link', '(stored anyelement, OUT scopes text[], OUT scope_key text, OUT period_key text, OUT number bigint,'
  ' OUT day date, OUT bytes bytea)', $code$
#variable_conflict use_variable
BEGIN
  scopes := @stored_scopes@;
  scope_key := @scope_key@;
  day := @stored_day@;
  bytes := @sealed_bytes@;
  @stored_reading@ INTO period_key, number;
  IF scope_key IS NULL OR period_key IS NULL OR number < @start@ THEN
    number := NULL;
  END IF;
END
$code$),

-- CHRONOLOGICAL and SEALED. The chain has a link for each numbered row.
('enter', '(operation text, new_row anyelement, old_row anyelement) RETURNS text', $code$
DECLARE
  was record;
  link record;
  before record;
  after date;
  last bigint;
BEGIN
  IF operation = 'TRUNCATE' AND NOT @sealed@ THEN
    DELETE FROM @chain@;
    RETURN NULL;
  ELSIF operation = 'TRUNCATE' THEN
    IF EXISTS (SELECT 1 FROM @chain@) THEN
      RAISE 'The counter % has sealed rows of %, so they can''t be deleted.', @name@, @table_text@ USING ERRCODE = '23514';
    END IF;
    RETURN NULL;
  END IF;
  link := @link@(new_row);
  IF operation <> 'INSERT' AND NOT @old_unnumbered@ THEN
    was := @link@(old_row);
    IF (was.scope_key, was.period_key, was.number, was.bytes) IS NOT DISTINCT FROM (link.scope_key, link.period_key, link.number, link.bytes) THEN
      IF was.day IS NOT DISTINCT FROM link.day OR NOT @chronological@ THEN
        RETURN NULL;
      END IF;
      operation := 'REDATE';
    ELSIF was.number IS NOT NULL AND @sealed@ THEN
      RAISE 'The counter % has sealed the row % of %, so it can''t be deleted, nor its number or a sealed column changed.',
        @name@, old_row.@column@, @table_text@ USING ERRCODE = '23514', HINT = 'Correct it with a new row, such as a credit note.';
    ELSIF was.number IS NOT NULL THEN
      DELETE FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = was.scope_key AND r.period = was.period_key AND r.number = was.number;
    END IF;
  END IF;
  IF link.number IS NULL THEN
    RETURN NULL;
  END IF;
  -- A commit that has just numbered the row holds its series.
  IF current_setting(@numbered@, true) IS DISTINCT FROM link.period_key || ' ' || link.scope_key THEN
    last := @step@(NULL, NULL, link.scopes, link.scope_key, link.period_key, link.day, 0);
  END IF;
  SELECT r.number, r.dated, r.hash INTO before FROM @chain@ r
  WHERE r.counter_id = @origin@ AND r.scope = link.scope_key AND r.period = link.period_key ORDER BY r.number DESC LIMIT 1;
  IF before.number >= link.number THEN
    IF @sealed@ AND operation <> 'REDATE' THEN
      RAISE 'The counter % has sealed its series up to the number %, so % comes too late.', @name@, before.number, new_row.@column@
        USING ERRCODE = '23514', HINT = 'Store rows in the order of their numbers. After an import, run RESYNC COUNTER.';
    END IF;
    SELECT r.dated INTO after FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number > link.number ORDER BY r.number LIMIT 1;
    SELECT r.number, r.dated, r.hash INTO before FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number < link.number ORDER BY r.number DESC LIMIT 1;
  END IF;
  IF @sealed@ AND EXISTS (SELECT 1 FROM @voids@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.last_number = link.number AND r.kind = 'void') THEN
    RAISE 'The counter % has the number % on record as void, so no row can be sealed with it.', @name@, link.number
      USING ERRCODE = '23514', HINT = 'Let the row draw a new number.';
  ELSIF @chronological@ AND link.day IS NULL THEN
    RAISE 'The counter % takes its date from %, which is NULL. Give it a value.', @name@, @date_text@ USING ERRCODE = '23502';
  ELSIF @chronological@ AND (link.day < before.dated OR link.day > after) THEN
    RAISE 'The counter % is CHRONOLOGICAL, and the row % is dated %, while the one % it is dated %.', @name@, new_row.@column@,
      link.day, CASE WHEN link.day < before.dated THEN 'before' ELSE 'after' END,
      CASE WHEN link.day < before.dated THEN before.dated ELSE after END USING ERRCODE = '23514';
  ELSIF NOT @sealed@ THEN
    INSERT INTO @chain@ VALUES (@origin@, link.scope_key, link.period_key, link.number, link.day)
    ON CONFLICT (counter_id, scope, period, number) DO UPDATE SET dated = excluded.dated;
  ELSIF operation = 'REDATE' THEN
    UPDATE @chain@ r SET dated = link.day
    WHERE r.counter_id = @origin@ AND r.scope = link.scope_key AND r.period = link.period_key AND r.number = link.number;
  ELSE
    INSERT INTO @chain@ VALUES (@origin@, link.scope_key, link.period_key, link.number, link.day,
      sha256(coalesce(before.hash, decode(repeat('00', 32), 'hex')) || link.bytes), coalesce(before.number, -1));
  END IF;
  RETURN NULL;
END
$code$),

-- Runs as the caller. A grant on the counter's tables lets a role draw and record, and no more.
('guard', '() RETURNS trigger SET search_path = pg_catalog, pg_temp', $code$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', @name@, TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN @before_start@
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', @name@
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
$code$)
$all$;
