-- Writes the functions of one counter's triggers. Those on the FOR table run as that table's owner,
-- so a role that may write a row needs no right on the counter.

-- Statements that fill the generated columns of "new_row", which have no value before it is stored.
CREATE FUNCTION rowhold.generating_code(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN coalesce((SELECT string_agg(format('new_row.%I := (SELECT %s FROM (SELECT (new_row).*) r);', facts.name, facts.formula), ' ')
    FROM unnest(rowhold.used_columns(c)) number, rowhold.column_of(c.target, (rowhold.names_of(c.target, number))[3]) facts
    WHERE facts.formula IS NOT NULL), '');

-- The bytes of "stored" that are hashed: the length and the text of its number and each sealed column.
CREATE FUNCTION rowhold.sealed_bytes_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN (SELECT string_agg(format('coalesce(int4send(octet_length(%1$s)) || %1$s, int4send(-1))', format('convert_to(%s, ''UTF8'')',
      rowhold.text_sql(rowhold.column_of(c.target, name), 'stored.' || quote_ident(name)))), ' || ' ORDER BY place)
    FROM unnest(c.column_name || c.sealed) WITH ORDINALITY AS field (name, place) WHERE cardinality(c.sealed) > 0);

-- Most commits number one row that is as it was written, in a series that ROW has begun. Everyone waits
-- while they do, so they take one statement. Whatever is unusual is left to the function "commit".
CREATE FUNCTION rowhold.quick_commit_code() RETURNS text LANGUAGE sql IMMUTABLE RETURN $code$
    IF TG_ARGV[0] = 'commit' AND coalesce(current_setting(@numbered@, true), '') = '' AND NOT row_security_active(TG_RELID)
        AND currtid2(@table_text@, NEW.ctid) = NEW.ctid AND @new_condition@ THEN
      @quick_arguments@
      period_key := @period@;
      scope_key := @scope_key@;
      @queue@
      @begin_link@
      noted := set_config('search_path', @search_path@, true);
      WITH moved AS (
        UPDATE @counter@ r SET last_value = r.last_value + @increment@
        WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key AND r.last_value <= @maximum@ - @increment@ AND @quick_test@
        RETURNING r.last_value, pg_catalog.set_config(@numbered@, period_key || ' ' || scope_key, true))
      UPDATE ONLY @table@ numbered SET @column@ = @moved_value@ FROM moved
      WHERE numbered.ctid = NEW.ctid
        AND NOT EXISTS (SELECT FROM @table@ r WHERE r.@column@ OPERATOR(pg_catalog.=) @moved_value@ AND @series_test@ OFFSET 0)
      RETURNING CASE WHEN numbered.@column@ OPERATOR(pg_catalog.=) @moved_value@ THEN @moved_print@ END, moved.last_value @linked_fields@
      INTO value, number @linked_targets@;
      IF value IS NOT NULL THEN
        @note_draw@
        @quick_link@
        RETURN NULL;
      END IF;
      noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true) || pg_catalog.set_config(@linking@, '', true);
      IF FOUND THEN
        RAISE 'A trigger keeps the counter % from a new row of %.', @name@, @table_text@ USING ERRCODE = '42501';
      ELSIF current_setting(@numbered@, true) <> '' THEN
        UPDATE @counter@ r SET last_value = r.last_value - @increment@
        WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key;
      END IF;
    END IF;
$code$;

-- That commit links the row itself, so it has told the trigger "relink" to pass over it.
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

CREATE FUNCTION rowhold.row_code() RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $all$
VALUES
('trigger', '() RETURNS trigger SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = @table_name@ AND TG_TABLE_SCHEMA = @table_schema@ AND @source_exists@;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  number bigint;
  stored record;
  value text;
  noted text;
  renewed record;
BEGIN
  IF known THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF known THEN
    @quick_commit@
  ELSIF pg_partition_root(TG_RELID) = to_regclass(@table_text@) AND @source_exists@ THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF NOT known THEN
    known := @current@(TG_RELID, NULL, true) AND TG_RELID IN (WITH RECURSIVE family (member) AS (
      SELECT CAST(to_regclass(@table_text@) AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family);
  END IF;
  IF NOT known THEN
    renewed := rowhold.fire_renewed(TG_RELID, TG_NAME, TG_ARGV[0], TG_OP, CASE WHEN TG_ARGV[0] = 'commit' THEN NEW.ctid END, NEW, OLD);
    IF TG_WHEN = 'BEFORE' AND TG_LEVEL = 'ROW' THEN
      RETURN jsonb_populate_record(NEW, jsonb_build_object(renewed.column_name, renewed.value));
    END IF;
  ELSIF TG_ARGV[0] = 'placeholder' THEN
    NEW.@column@ := @placeholder@;
  ELSIF TG_ARGV[0] = 'chain' THEN
    value := @enter@(TG_OP, NEW, OLD);
  ELSIF TG_ARGV[0] = 'commit' THEN
    value := @commit@(TG_RELID, NEW.ctid, NEW);
  ELSE
    NEW.@column@ := @offer_to@(TG_ARGV[0], TG_OP, NEW, OLD);
  END IF;
  RETURN NEW;
END
$code$),

('when', '(stored anyelement) RETURNS boolean', $code$
#variable_conflict use_column
BEGIN
  RETURN (SELECT @condition@ FROM (SELECT ($1).*) r) IS TRUE;
END
$code$),

-- What a row is stored with. ASSIGN ON INSERT takes two steps, since ON CONFLICT or a trigger may still
-- drop the row. This one locks the series and offers the next value. An offer is the operation, the
-- value, the statement's time, the day and the scope's values.
('offer', '(event text, operation text, new_row anyelement, old_row anyelement) RETURNS text', $code$
#variable_conflict use_column
DECLARE
  offer text[] := nullif(current_setting(@offer@, true), '');
  given boolean := NOT @new_unnumbered@;
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF event = 'placeholder' THEN
    RETURN @placeholder@;
  ELSIF offer IS NOT NULL THEN
    value := new_row.@column@;
    IF offer[1] <> operation AND rtrim(offer[2]) = rtrim(value) AND offer[3] = CAST(extract(epoch FROM statement_timestamp()) AS text) THEN
      -- An UPDATE has moved its row to another partition, or ON CONFLICT has copied what was offered.
      IF operation = 'INSERT' THEN
        RETURN value;
      END IF;
      given := false;
    END IF;
    noted := set_config(@offer@, '', true);
  END IF;
  IF given OR (event = 'upsert' AND @new_unnumbered@) THEN
    RETURN new_row.@column@;
  ELSIF operation = 'UPDATE' AND (event <> 'number' OR NOT @old_unnumbered@) THEN
    RETURN old_row.@column@;
  END IF;
  @generate@
  IF @conditional@ THEN
    IF NOT @when@(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  scopes := @new_scopes@;
  day := @new_day@;
  @require_day@
  value := @draw@(scopes, day, false, true);
  noted := set_config(@offer@, CAST(ARRAY[operation, value, CAST(extract(epoch FROM statement_timestamp()) AS text),
    CAST(day - DATE '2000-01-01' AS text)] || scopes AS text), true);
  RETURN value;
END
$code$),

-- The second step moves the counter. It is the WHEN of an AFTER trigger, which the server evaluates as
-- soon as the row is stored. The trigger itself would wait for the statement's end, so this gives false.
-- Anyone may call it, since it moves the counter only on to a number that a row holds.
('take', '(written oid, place tid) RETURNS boolean SECURITY DEFINER SET search_path = pg_catalog, pg_temp'
  ' SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  offer text[] := current_setting(@offer@);
  noted text := set_config(@offer@, '', true);
  offered_day date := DATE '2000-01-01' + CAST(offer[4] AS integer);
  value text;
  scopes text[];
  day date;
BEGIN
  IF NOT (@current@(@target@, @source@, true) OR @current@(written, NULL, true)) THEN
    RAISE 'The counter % has just been altered. Run the transaction again.', @name@ USING ERRCODE = '40001';
  ELSIF written = @target@ THEN
    SELECT r.@column@, @row_scopes@, @row_day@ INTO value, scopes, day FROM ONLY @table@ r WHERE r.ctid = place;
  ELSIF pg_partition_root(written) = @target@ OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = written AND tgname = @number_trigger@
      AND written IN (SELECT inhrelid FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE pg_has_role(relowner, current_user, 'USAGE'))) THEN
    EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', @row_fields_text@, CAST(written AS regclass))
    INTO value, scopes, day USING place;
  END IF;
  IF scopes IS NULL AND row_security_active(@target@) THEN
    SELECT offer[2], offer[5:], offered_day INTO value, scopes, day;
  END IF;
  IF (@same_value@ AND scopes = offer[5:] AND day IS NOT DISTINCT FROM offered_day) IS NOT TRUE THEN
    value := NULL;
  ELSIF @method@ IN ('ROW', 'COLUMN') THEN
    value := CASE WHEN @draw@(scopes, day, true, false) = offer[2] THEN offer[2] END;
  ELSE
    value := offer[2];
  END IF;
  IF value IS NULL THEN
    RAISE 'A trigger has changed a row of % after the counter % had numbered it.', @table_text@, @name@
      USING ERRCODE = '55000', HINT = 'Triggers run in the order of their names. Let that one''s start with an ASCII letter.';
  END IF;
  @note_draw@
  RETURN false;
END
$code$),

-- ASSIGN ON COMMIT. The row may have been updated or deleted since the event, so it is followed.
('commit', '(written oid, place tid, new_row anyelement) RETURNS text', $code$
#variable_conflict use_column
<<own>>
DECLARE
  at tid := place;
  waits boolean;
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF @conditional@ THEN
    IF NOT @when@(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  FOR attempt IN 1 .. 2 LOOP
    IF written = @target@ THEN
      SELECT @row_unnumbered@ AND @condition@, @row_scopes@, @row_day@ INTO waits, scopes, day
      FROM ONLY @table@ r WHERE r.ctid = own.at;
    ELSE
      EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', @waiting_fields_text@, CAST(written AS regclass))
      INTO waits, scopes, day USING at;
    END IF;
    EXIT WHEN scopes IS NOT NULL;
    at := currtid2(CAST(CAST(written AS regclass) AS text), at);
  END LOOP;
  IF waits THEN
    @require_day@
    value := @draw@(scopes, day, true, true);
    new_row.@column@ := value;
    @note_draw@
    noted := set_config(@numbered@, '.', true);
    IF written = @target@ THEN
      noted := set_config('search_path', @search_path@, true);
      UPDATE ONLY @table@ r SET @column@ = new_row.@column@ WHERE r.ctid = own.at
      RETURNING r.@column@ OPERATOR(pg_catalog.=) new_row.@column@ INTO waits;
    ELSE
      value := format('UPDATE ONLY %s r SET %I = $1 WHERE r.ctid = $2 RETURNING r.%2$I OPERATOR(pg_catalog.=) $1',
        CAST(written AS regclass), @column_text@);
      noted := set_config('search_path', @search_path@, true);
      EXECUTE value INTO waits USING new_row.@column@, at;
    END IF;
    noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    IF waits THEN
      RETURN NULL;
    END IF;
  ELSIF scopes IS NOT NULL OR NOT row_security_active(written) THEN
    RETURN NULL;
  END IF;
  RAISE 'A trigger or a row policy keeps the counter % from a new row of %.', @name@, @table_text@
    USING ERRCODE = '42501', HINT = 'Let the table''s owner read and update the rows that are inserted.';
END
$code$),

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
    IF EXISTS (SELECT FROM @chain@) THEN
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
  IF @chronological@ AND link.day IS NULL THEN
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
