-- Writes the functions that draw from one counter. They name its tables, so their plans are kept.
-- Each that is called from outside first makes sure that those names still hold, and otherwise has
-- all written anew. Only for that do they need the schema rowhold.

-- The statements of "step" for each method. They leave the series' last number in "number".
CREATE FUNCTION rowhold.step_code(c rowhold.counter) RETURNS text LANGUAGE sql IMMUTABLE RETURN CASE
WHEN c.method IN ('ROW', 'AUTONOMOUS') THEN $code$
  hash := hashtext(CAST(CAST(@home@ AS oid) AS text) || ' ' || period_key || ' ' || scope_key);
  @recall_place@
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM @counter@ r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (@id@, scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE @counter@ r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (@id@, scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM @counter@ r
    WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE @counter@ r SET last_value = r.last_value + span
    WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series' first draw need hold the definition.
  IF number IS NULL THEN
    @hold@
    INSERT INTO @counter@ AS r VALUES (@id@, scope_key, period_key, @before_start@ + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  @remember_place@
$code$
WHEN c.method = 'COLUMN' THEN $code$
  @hold@
  -- Several counters may share the row.
  hash := hashtext(@parent_text@ || CAST(scopes AS text));
  @recall_place@
  path := current_setting('search_path');
  IF path = 'pg_catalog, pg_temp' THEN
    noted := set_config('search_path', @search_path@, true);
  END IF;
  -- A role that may read only some columns may not read ctid.
  IF NOT pg_catalog.has_table_privilege(@parent_text@, 'SELECT') THEN
    WITH moved AS (UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE @parent_test@ RETURNING r.@kept@)
    SELECT pg_catalog.max(moved.@kept@), pg_catalog.count(*) INTO number, parents FROM moved;
  ELSIF span = 0 THEN
    SELECT @kept_number@ INTO number FROM @parent@ r WHERE r.ctid = earlier AND (@parent_test@) IS TRUE FOR NO KEY UPDATE;
    IF NOT FOUND THEN
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents
      FROM (SELECT @kept_number@ AS kept, r.ctid FROM @parent@ r WHERE @parent_test@ FOR NO KEY UPDATE) locked;
    END IF;
  ELSE
    UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE r.ctid = earlier AND (@parent_test@) IS TRUE
    RETURNING r.@kept@, r.ctid INTO number, place;
    IF NOT FOUND THEN
      WITH moved AS (
        UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE @parent_test@ RETURNING r.@kept@ AS kept, r.ctid)
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents FROM moved;
    END IF;
  END IF;
  noted := pg_catalog.set_config('search_path', path, true);
  IF parents <> 1 AND id IS NOT NULL THEN
    RETURN NULL;
  ELSIF parents <> 1 THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found %.', @name@, @parent_text@, parents
      USING ERRCODE = CASE parents WHEN 0 THEN '23503' ELSE '21000' END;
  END IF;
  @remember_place@
$code$
WHEN c.method = 'MAX' THEN $code$
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', @name@
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(@target@) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', @name@, @table_text@
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy, or the method ROW.';
  END IF;
  @hold@
  PERFORM pg_advisory_xact_lock(hashtextextended(period_key || ' ' || scope_key, CAST(@home@ AS bigint)));
  -- What the transaction has drawn and perhaps not stored. A session never forgets a setting's name,
  -- so all series share one.
  setting := 'rowhold.max_' || CAST(CAST(@home@ AS oid) AS text);
  drawn := coalesce(nullif(current_setting(setting, true), ''), '{}');
  number := greatest((@highest_stored@), CAST(drawn ->> (period_key || ' ' || scope_key) AS bigint),
    (SELECT max(r.last_number) FROM @voids@ r WHERE r.counter_id = @origin@ AND r.scope = scope_key AND r.period = period_key));
  number := CASE WHEN number >= @start@ THEN number ELSE @before_start@ END + span;
  IF span > 0 THEN
    noted := set_config(setting, CAST(drawn || jsonb_build_object(period_key || ' ' || scope_key, number) AS text), true);
  END IF;
$code$
WHEN c.method = 'SEQUENCE' THEN $code$
  @hold@
  number := nextval(@sequence_text@);
$code$
ELSE '' END;

-- Statements that several functions share.
CREATE FUNCTION rowhold.step_parts(words jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE RETURN jsonb_build_object(
  -- Keeps ALTER and DROP COUNTER waiting. Locking any object makes the session learn of one that came first.
  'hold', rowhold.fill($code$PERFORM pg_advisory_xact_lock_shared(@id@ # CAST(@home@ AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(@definition@() ->> 'id' AS bigint) <> @id@ THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', @name@ USING ERRCODE = '40001';
  END IF;$code$, words),
  -- Those who wait for a row all wake at each commit, and those who wait for this lock one at a time. A
  -- transaction that has the row already must not wait for it.
  'queue', rowhold.fill($code$turn := hashtextextended(period_key || ' ' || scope_key, CAST(@home@ AS bigint));
  IF NOT pg_try_advisory_xact_lock(turn) THEN
    PERFORM pg_advisory_xact_lock(turn) WHERE NOT EXISTS (SELECT 1 FROM @counter@ r
      WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE SKIP LOCKED);
  END IF;$code$, words),
  -- Each draw makes a new version of a row, and an index leads through all the versions that the
  -- transaction has made. So it remembers where the newest is, as a hint that is checked. Rows share
  -- 128 settings. Each holds 64 places, the latest first, in 32 characters each.
  'recall_place', $code$setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);$code$,
  'remember_place', $code$IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;$code$);

-- Statements that refuse the "scopes" of a draw, and settle its "day".
CREATE FUNCTION rowhold.argument_checks(c rowhold.counter) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
  checks text[];
  piece record;
  earlier integer;
  separator text;
  year text := rowhold.year_part(c, c.format);
  years integer[] := CASE WHEN c.reset_period IS NULL OR year IS NULL OR year IN ('FY', 'FYE', 'YYYY') THEN '{1,9999}'::integer[]
    ELSE '{1970,2069}' END;
BEGIN
  FOR i IN 1 .. cardinality(c.scopes) LOOP
    checks := checks || format('IF scopes[%s] IS NULL THEN RAISE USING ERRCODE = ''23502'', MESSAGE = %L; END IF;', i,
      format('The scope %s of the counter %s is NULL. Give it a value.', c.scopes[i], c.name));
  END LOOP;
  -- Only the last scope may hold the character that follows it. A date or a UUID has a fixed width.
  FOR piece IN SELECT * FROM rowhold.pieces(c, coalesce(c.format, '{N}')) WHERE cardinality(c.scopes) > 1 LOOP
    IF piece.scope IS NULL THEN
      separator := coalesce(separator, nullif(left(ltrim(piece.literal, '0123456789'), 1), ''));
      CONTINUE;
    ELSIF earlier IS NOT NULL AND separator IS NOT NULL
        AND (c.target IS NULL OR (rowhold.column_of(c.target, c.scopes[earlier])).base_type NOT IN ('date', 'uuid')) THEN
      checks := checks || format('IF strpos(scopes[%1$s], %2$L) > 0 THEN RAISE ''The counter %% could print the same value in two'
        ' scopes, since %% holds the %% that follows it in the FORMAT.'', %3$L, quote_literal(scopes[%1$s]), quote_literal(%2$L)'
        ' USING ERRCODE = ''22018'', HINT = ''Use another value or separator.''; END IF;', earlier, separator, c.name);
    END IF;
    earlier := piece.scope;
    separator := NULL;
  END LOOP;
  IF rowhold.takes_date(c) THEN
    -- A fiscal year or a week reaches into the next year.
    IF c.first_month > 1 OR strpos(c.format, '{WW}') > 0 OR c.reset_period = 'WEEKLY' THEN
      years := ARRAY[years[1] + 1, years[2] - 1];
    END IF;
    checks := checks || format('day := coalesce(day, CAST(now() AT TIME ZONE %L AS date));', c.time_zone)
      || format('IF day NOT BETWEEN make_date(%s, 1, 1) AND make_date(%s, 12, 31) THEN RAISE ''The counter %% can''''t print the'
        ' year of %%. Check the date.'', %L, day USING ERRCODE = ''22008''; END IF;', years[1], years[2], c.name);
  END IF;
  RETURN coalesce(array_to_string(checks, chr(10) || '  '), '');
END
$$;

CREATE FUNCTION rowhold.takes_date(c rowhold.counter) RETURNS boolean LANGUAGE sql IMMUTABLE
  RETURN c.reset_period IS NOT NULL OR c.date_column IS NOT NULL
    OR EXISTS (SELECT FROM rowhold.pieces(c, coalesce(c.format, '{N}')) WHERE part IS NOT NULL);

-- However a value among the "arguments" is spelt, as 7 or 007, it means one scope.
CREATE FUNCTION rowhold.spelling_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN rowhold.array_sql(ARRAY(
    SELECT CASE WHEN (facts).name IS NULL THEN format('rtrim(arguments[%s])', i)
      ELSE format(CASE WHEN (facts).upper_case THEN 'upper(%s)' ELSE '%s' END, rowhold.text_sql(facts, format('CAST(arguments[%s] AS %s)',
        i, replace(rowhold.wide_type(facts), 'numeric', 'numeric(1000)')))) END
    FROM (SELECT i, (rowhold.scope_columns(c))[i] AS facts FROM generate_subscripts(c.scopes, 1) i) scopes ORDER BY i));

-- Statements that read the "scopes" and the "day" from the "arguments". Text with an offset is an instant,
-- and any other is a local date or time.
CREATE FUNCTION rowhold.arguments_code(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN concat_ws(' ', CASE WHEN cardinality(c.scopes) > 0 THEN format('scopes := %s;', rowhold.spelling_sql(c)) END,
    CASE WHEN rowhold.takes_date(c) THEN format('day := CASE WHEN %1$s ~ '':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'''
      ' THEN CAST(CAST(%1$s AS timestamptz) AT TIME ZONE %2$L AS date) ELSE CAST(%1$s AS date) END;',
      format('arguments[%s]', cardinality(c.scopes) + 1), c.time_zone) END);

-- Most transactions draw once, in a series that ROW has begun. Everyone waits while they do, so they take
-- one statement. Whatever is unusual is left to the function "draw".
CREATE FUNCTION rowhold.quick_next_code() RETURNS text LANGUAGE sql IMMUTABLE RETURN $code$
  IF coalesce(current_setting(@moved@, true), '') = '' AND has_table_privilege(@target@, 'SELECT') AND NOT row_security_active(@target@) THEN
    noted := set_config(@moved@, 'on', true);
    period_key := @period@;
    scope_key := @scope_key@;
    @queue@
    UPDATE @counter@ moved SET last_value = moved.last_value + @increment@
    WHERE moved.counter_id = @id@ AND moved.scope = scope_key AND moved.period = period_key
      AND moved.last_value <= @maximum@ - @increment@ AND @quick_test@
    RETURNING @moved_print@, EXISTS (SELECT 1 FROM @table@ r
      WHERE r.@column@ OPERATOR(pg_catalog.=) @moved_value@ AND @series_test@)
    INTO value, held;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', @name@, value, @table_text@ USING ERRCODE = '23505';
    END IF;
  END IF;
$code$;

CREATE FUNCTION rowhold.draw_code(c rowhold.counter) RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $all$
VALUES
-- Whether the functions still have the right names and the right owner. It is declared immutable, so a
-- call with constants costs nothing: the server works it out as it plans, and again when either table changes.
('current', '(target regclass, source regclass, as_owner boolean) RETURNS boolean IMMUTABLE SET search_path = pg_catalog, pg_temp', $code$
BEGIN
  RETURN coalesce(@same_names@ AND (NOT as_owner OR @same_owner@), false);
END
$code$),

-- Locks a series, moves it on by a span, and gives its last number. A caller that gives the id gets
-- NULL in place of an error. A plan that scans a table, made while that was small, would be kept.
('step', '(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint'
  ' SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE @maximum@ - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass(@counter_text@) AND @same_source@) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> @id@ THEN
    RETURN NULL;
  END IF;
$code$ || rowhold.step_code(c) || $code$
  RETURN number;
END
$code$),

-- Whether a row of the series holds a value.
('holds', '(scopes text[], period_key text, day date, candidate text) RETURNS boolean SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
BEGIN
  IF row_security_active(@target@) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = @target@ AND indisunique AND @column_number@ = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        @name@, @table_text@ USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM @table@ r WHERE @holding@);
END
$code$),

-- The next value of a series, which stays locked. A gapless counter moves only if the value is taken.
('draw', '(scopes text[], day date, takes boolean, looks boolean) RETURNS text', $code$
DECLARE
  span bigint := CASE WHEN takes THEN @increment@ ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF @needs_rowhold@ THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', @name@, @method@
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  @argument_checks@
  period_key := @period@;
  number := @step@(NULL, @id@, scopes, @scope_key@, period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(@id@ # CAST(@home@ AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(@definition@() ->> 'id' AS bigint) <> @id@ THEN
      RETURN @draw@(scopes, day, takes, looks);
    END IF;
    number := @step@(NULL, NULL, scopes, @scope_key@, period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR @method@ = 'SEQUENCE' THEN 0 ELSE @increment@ END;
  IF number > @maximum@ THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', @name@, @maximum@
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := @print@;
  IF looks AND @may_be_behind@ THEN
    IF has_table_privilege(to_regclass(@table_text@),
        CASE WHEN row_security_active(to_regclass(@table_text@)) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := @holds@(scopes, period_key, day, value);
    ELSE
      held := @serve@(@home@, 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', @name@, value, @table_text@
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
$code$),

('next', '(home regclass, arguments text[]) RETURNS text', $code$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass(@counter_text@) AND @table_exists@ AND @source_exists@;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := @current@(@target@, @source@, false) OR @current@(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - @scope_count@ NOT IN (0, CAST(@takes_date@ AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', @name@, @scope_count@
      USING ERRCODE = '42601';
  END IF;
  @read_arguments@
  @quick_next@
  IF value IS NULL THEN
    value := @draw@(coalesce(scopes, '{}'), day, true, true);
  END IF;
  @require_room@
  IF @assigns@ THEN
    noted := set_config(@offer@, '', true);
  END IF;
  @note_draw@
  RETURN value;
END
$code$),

-- The little that others may have the owner do. The session's role stands for the caller.
('serve', '(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text'
  ' SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off', $code$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass(@counter_text@) AND @same_names@ AND @same_owner@) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', @name@ USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, @target@, 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE @holds@(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF @assigns@ AND @method@ = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND @increment@ * 1000000.0
      AND has_any_column_privilege(caller, @target@, 'INSERT') THEN
    RETURN @step@(NULL, @id@, NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, @name@ USING ERRCODE = '42501';
END
$code$)
$all$;
