-- Writes the functions that number the rows of one counter's table. They run as that table's owner,
-- so a role that may write a row needs no right on the counter.

-- Statements that fill the generated columns of "new_row", which have no value before it is stored.
CREATE FUNCTION rowhold.generating_code(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN coalesce((SELECT string_agg(format('new_row.%I := (SELECT %s FROM (SELECT (new_row).*) r);', facts.name, facts.formula), ' ')
    FROM unnest(rowhold.used_columns(c)) number, rowhold.column_of(c.target, (rowhold.names_of(c.target, number))[3]) facts
    WHERE facts.formula IS NOT NULL), '');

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
        AND NOT EXISTS (SELECT 1 FROM @table@ r WHERE r.@column@ OPERATOR(pg_catalog.=) @moved_value@ AND @series_test@ OFFSET 0)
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

CREATE FUNCTION rowhold.row_code() RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $all$
VALUES
('trigger', '() RETURNS trigger SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = @table_name@ AND TG_TABLE_SCHEMA = @table_schema@ AND @source_exists@ AND @same_schema@;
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
  -- No function is called by its name before the schema is known to have its own.
  IF known THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF known THEN
    @quick_commit@
  ELSIF pg_partition_root(TG_RELID) = to_regclass(@table_text@) AND @source_exists@ AND @same_schema@ THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF NOT known THEN
    IF TG_RELID IN (WITH RECURSIVE family (member) AS (
        SELECT CAST(to_regclass(@table_text@) AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family)
        AND @in_own_schema@ THEN
      known := @current@(TG_RELID, NULL, true);
    END IF;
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
$code$)
$all$;
