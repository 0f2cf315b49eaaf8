-- Makes a counter's functions from their code, and makes them anew when a name has changed.

-- How many placeholders a trigger gives. It takes at most half of the negative integers, and Rowhold's own INSERT the rest.
CREATE FUNCTION rowhold.placeholder_room(facts rowhold.column_facts) RETURNS bigint LANGUAGE sql IMMUTABLE
  RETURN CASE WHEN facts.base_type = 'int2' THEN 32767
    WHEN facts.base_type = 'numeric' AND facts.modifier > 0 THEN least(CAST(10 AS numeric) ^ (facts.modifier >> 16) - 1, 1 << 30)
    ELSE 1 << 30 END;

-- What the code of every counter is filled with. A word that a counter has no use for is NULL.
CREATE FUNCTION rowhold.counter_words(c rowhold.counter) RETURNS jsonb LANGUAGE sql STABLE
  RETURN (SELECT jsonb_object_agg(part, rowhold.object_of(c, part)) FROM unnest(
      ARRAY['definition', 'counter', 'voids', 'chain', 'step', 'holds', 'draw', 'serve', 'commit', 'link', 'enter', 'current', 'when']) part)
    || jsonb_build_object(
      'offer_to', rowhold.object_of(c, 'offer'),
      'id', format('CAST(%s AS bigint)', c.id), 'origin', c.origin, 'name', quote_literal(c.name), 'method', quote_literal(c.method),
      'counter_text', quote_literal(rowhold.object_of(c, 'counter')),
      'home', format('CAST(%L AS regclass)', rowhold.object_of(c, 'counter')),
      'sequence_text', quote_literal(rowhold.sequence_of(c)),
      'start', c.start_with, 'before_start', format('(%s)', c.start_with - c.increment_by),
      'increment', format('CAST(%s AS bigint)', c.increment_by), 'maximum', c.max_value,
      'zone', quote_literal(c.time_zone), 'scope_count', cardinality(c.scopes), 'takes_date', rowhold.takes_date(c),
      'needs_rowhold', c.method IN ('AUTONOMOUS', 'PROCEDURE'), 'assigns', c.assign_on IS NOT NULL,
      'may_be_behind', c.target IS NOT NULL AND c.method <> 'MAX',
      'argument_checks', rowhold.argument_checks(c), 'read_arguments', rowhold.arguments_code(c), 'require_room', '',
      'scope_key', rowhold.scope_key_sql(c),
      'period', rowhold.period_sql(c, 'day'), 'print', rowhold.print_sql(c, 'number'), 'moved_print', rowhold.print_sql(c, 'moved.last_value'),
      'linking', quote_literal('rowhold.linking_' || c.origin), 'moved', quote_literal('rowhold.moved_' || c.origin),
      'offer', quote_literal('rowhold.offer_' || c.origin), 'same_names', 'true', 'same_source', 'true', 'same_owner', 'true',
      'source_exists', 'true', 'table_exists', 'true',
      'search_path', quote_literal(concat_ws(', ', quote_ident(coalesce(c.table_schema, c.source_schema)), nullif(c.search_path, ''), 'pg_temp')),
      -- For CURRVAL. The note outlasts the transaction only where Rowhold has the server's connection to
      -- itself, so that nothing stays behind in a pool.
      'note_draw', format('noted := set_config(''rowhold.drawn_'' || CAST(CAST(CAST(%L AS regclass) AS oid) AS text),'
        ' CAST(extract(epoch FROM clock_timestamp()) AS text) || '' '' || value,'
        ' current_setting(''rowhold.unpooled'', true) IS DISTINCT FROM ''on'');', rowhold.object_of(c, 'counter')));

CREATE FUNCTION rowhold.parent_words(c rowhold.counter) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  parent text := format('%I.%I', c.source_schema, c.source_name);
  key rowhold.column_facts[] := rowhold.parent_key(c);
  kept integer := (SELECT attnum FROM pg_attribute WHERE attrelid = rowhold.parent_of(c) AND attname = c.source_column);
BEGIN
  RETURN jsonb_build_object('parent', parent, 'parent_text', format('CAST(%L AS text)', parent), 'kept', quote_ident(c.source_column),
    'kept_number', format('CASE WHEN CAST(r.%1$I AS bigint) >= %2$s THEN CAST(r.%1$I AS bigint) ELSE %3$s END',
      c.source_column, c.start_with, c.start_with - c.increment_by),
    'parent_test', CASE WHEN cardinality(key) = cardinality(c.scopes) THEN rowhold.scope_test_sql(c, key) ELSE 'false' END,
    'source', format('CAST(%L AS regclass)', parent), 'source_exists', format('to_regclass(%L) IS NOT NULL', parent),
    -- While the column is missing, each draw looks for it again.
    'same_source', CASE WHEN kept IS NULL THEN 'false'
      ELSE rowhold.same_names_sql(c, 'source', rowhold.parent_of(c), kept || ARRAY(SELECT number FROM unnest(key))) END);
END
$$;

CREATE FUNCTION rowhold.table_words(c rowhold.counter, same_source text) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  facts rowhold.column_facts := rowhold.column_of(c.target, c.column_name);
  table_name text := format('%I.%I', c.table_schema, c.table_name);
  same_table text := rowhold.same_names_sql(c, 'for', c.target, rowhold.used_columns(c));
  row_fields text := rowhold.array_sql(rowhold.scopes_sql(c, 'r')) || ', ' || rowhold.day_sql(c, 'r');
  in_own_schema text := format('EXISTS (SELECT FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid'
    ' WHERE tgrelid = TG_RELID AND tgname = TG_NAME AND pronamespace = to_regnamespace(%L))', quote_ident(c.schema_name));
  condition text := '(' || coalesce(c.assign_when, 'true') || ')';
BEGIN
  RETURN jsonb_build_object(
    'table', table_name, 'table_text', quote_literal(table_name), 'target', format('CAST(%L AS regclass)', table_name),
    'column', quote_ident(c.column_name), 'column_text', quote_literal(c.column_name), 'column_number', facts.number,
    'date_text', quote_literal(c.date_column),
    -- The column may have been widened since.
    'require_room', CASE WHEN facts.category = 'S' AND facts.modifier > 0 THEN format('IF length(rtrim(value)) > %s THEN'
      ' IF length(rtrim(value)) + 4 > nullif((rowhold.column_of(%L, %L)).modifier, -1) THEN RAISE USING ERRCODE = ''22001'', MESSAGE = %L; END IF; END IF;',
      facts.modifier - 4, table_name, c.column_name,
      format('The next value of the counter %s is too long for the column %s. Widen the column.', c.name, c.column_name)) ELSE '' END,
    'same_names', concat_ws(' AND ', same_table, rowhold.same_types_sql(c), same_source),
    'same_source', CASE c.method WHEN 'MAX' THEN same_table ELSE same_source END,
    -- Writing a table runs its owner's code, which must gain no rights by that.
    'same_owner', format('(SELECT pg_has_role(relowner, current_user, ''USAGE'') FROM pg_class WHERE oid = to_regclass(%L))', table_name),
    'table_name', quote_literal(c.table_name), 'table_schema', quote_literal(c.table_schema),
    'table_exists', format('to_regclass(%L) IS NOT NULL', table_name),
    'in_own_schema', in_own_schema, 'same_schema', CASE WHEN c.schema_name = c.table_schema THEN 'true' ELSE in_own_schema END,
    'holding', rowhold.holding_sql(c),
    'moved_value', format('CAST(%s AS %s)', CASE WHEN c.format IS NULL THEN 'moved.last_value' ELSE rowhold.print_sql(c, 'moved.last_value') END, rowhold.wide_type(facts)),
    'series_test', rowhold.series_test_sql(c),
    'highest_stored', CASE WHEN rowhold.is_plain_number(c)
      THEN format('SELECT CAST(max(r.%I) AS bigint) FROM %s r WHERE %s', c.column_name, table_name, rowhold.series_test_sql(c))
      ELSE format('SELECT max(n) FROM %s r, LATERAL (%s) found (p, n) WHERE %s AND found.p = period_key',
        table_name, rowhold.reading_sql(c, 'r'), rowhold.series_test_sql(c)) END)
  || jsonb_build_object(
    'number_trigger', quote_literal('~rowhold_' || c.origin || '_number'), 'numbered', quote_literal('rowhold.numbered_' || c.origin),
    'placeholder', CASE WHEN facts.required THEN format('-1 - nextval(%L) %% %s', rowhold.object_of(c, 'placeholder'), rowhold.placeholder_room(facts)) END,
    'conditional', c.assign_when IS NOT NULL, 'condition', condition, 'generate', rowhold.generating_code(c),
    'new_unnumbered', rowhold.unnumbered_sql(c, 'new_row'), 'old_unnumbered', rowhold.unnumbered_sql(c, 'old_row'),
    'row_unnumbered', rowhold.unnumbered_sql(c, 'r'),
    'new_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'new_row')), 'new_day', rowhold.day_sql(c, 'new_row'),
    'row_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'r')), 'row_day', rowhold.day_sql(c, 'r'),
    'row_fields_text', quote_literal(format('r.%I, %s', c.column_name, row_fields)),
    'waiting_fields_text', quote_literal(format('%s AND %s, %s', rowhold.unnumbered_sql(c, 'r'), condition, row_fields)),
    'same_value', CASE WHEN facts.category = 'N' THEN 'CAST(value AS numeric) = CAST(offer[2] AS numeric)'
      ELSE 'rtrim(value) = rtrim(offer[2])' END,
    'require_day', CASE WHEN c.date_column IS NOT NULL AND c.format IS NULL THEN format(
      'IF day IS NULL THEN RAISE USING ERRCODE = ''23502'', MESSAGE = %L; END IF;',
      format('The counter %s takes its period from %s, which is NULL. Give it a value.', c.name, c.date_column)) ELSE '' END,
    'new_condition', CASE WHEN c.assign_when IS NULL THEN 'true' ELSE rowhold.object_of(c, 'when') || '(NEW)' END,
    'quick_arguments', concat_ws(' ',
      CASE WHEN cardinality(c.scopes) > 0 THEN format('scopes := %s;', rowhold.array_sql(rowhold.scopes_sql(c, 'NEW'))) END,
      CASE WHEN rowhold.takes_date(c) THEN format('day := %s;', CASE WHEN c.date_column IS NULL
        THEN format('CAST(now() AT TIME ZONE %L AS date)', c.time_zone) ELSE rowhold.day_sql(c, 'NEW') END) END),
    'quick_test', CASE WHEN rowhold.takes_date(c) THEN 'day BETWEEN ''1971-01-01'' AND ''2068-12-31''' ELSE 'true' END,
    'stored_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'stored')), 'stored_day', rowhold.day_sql(c, 'stored'),
    'stored_reading', rowhold.reading_sql(c, 'stored'), 'sealed_bytes', rowhold.sealed_bytes_sql(c),
    'sealed', cardinality(c.sealed) > 0, 'chronological', c.chronological);
END
$$;

-- Another trigger may change the row while it is numbered, so what is linked is read back.
CREATE FUNCTION rowhold.link_words(c rowhold.counter, words jsonb) RETURNS jsonb LANGUAGE sql STABLE
  RETURN (SELECT jsonb_build_object('begin_link', rowhold.fill('stored := NEW; noted := set_config(@linking@, CAST(NEW.ctid AS text), true);', words),
      'linked_fields', string_agg(format(', numbered.%I', name), '' ORDER BY name),
      'linked_targets', string_agg(format(', stored.%I', name), '' ORDER BY name),
      'quick_link', rowhold.fill(rowhold.quick_link_code(), words))
    FROM (SELECT DISTINCT unnest(array_remove(c.column_name || c.sealed || c.date_column, NULL))) linked (name));

CREATE FUNCTION rowhold.has_chain(c rowhold.counter) RETURNS boolean LANGUAGE sql IMMUTABLE
  RETURN c.chronological OR cardinality(c.sealed) > 0;

-- The kind and the name of each object of a counter, in an order in which they can be dropped.
CREATE FUNCTION rowhold.objects_of(schema_name text, name text) RETURNS TABLE (kind text, object text, owner regrole)
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  WITH own (space, names) AS (
    SELECT oid, ARRAY(SELECT rowhold.object_name(part, name) FROM unnest(ARRAY['for', 'uses', 'when', 'source', 'counter', 'voids',
      'chain', 'sequence', 'placeholder', 'definition', 'step', 'holds', 'draw', 'next', 'serve', 'trigger', 'offer', 'take',
      'commit', 'link', 'enter', 'current', 'guard']) part)
    FROM pg_namespace WHERE nspname = schema_name)
  SELECT 'STATISTICS', format('%I.%I', schema_name, stxname), stxowner FROM own, pg_statistic_ext
  WHERE stxnamespace = space AND stxname = ANY (names)
  UNION ALL SELECT CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END, format('%I.%I', schema_name, relname), relowner
  FROM own, pg_class WHERE relnamespace = space AND relname = ANY (names) AND relkind IN ('r', 'S')
  UNION ALL SELECT 'FUNCTION', CAST(CAST(oid AS regprocedure) AS text), proowner FROM own, pg_proc
  WHERE pronamespace = space AND proname = ANY (names)
$$;

-- A counter belongs to the owner of its FOR table.
CREATE FUNCTION rowhold.give_counter(c rowhold.counter, new_owner regrole) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  part record;
BEGIN
  FOR part IN SELECT * FROM rowhold.objects_of(c.schema_name, c.name) WHERE owner <> new_owner LOOP
    EXECUTE format('ALTER %s %s OWNER TO %s', part.kind, part.object, new_owner);
  END LOOP;
END
$$;

-- The server's check of a body knows no fields of a row whose type is left open.
CREATE FUNCTION rowhold.build_counter(c rowhold.counter) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET check_function_bodies = off AS $$
DECLARE
  owner regrole := (SELECT relowner FROM pg_class WHERE oid = coalesce(c.target, c.home));
  words jsonb := rowhold.counter_words(c);
  code record;
  body text;
BEGIN
  IF c.method = 'COLUMN' THEN
    words := words || rowhold.parent_words(c);
    words := words || jsonb_build_object('same_names', words -> 'same_source');
  END IF;
  IF c.target IS NOT NULL THEN
    words := words || rowhold.table_words(c, words ->> 'same_source');
  END IF;
  words := words || rowhold.step_parts(words);
  words := words || CASE WHEN rowhold.has_chain(c) THEN rowhold.link_words(c, words)
    ELSE '{"begin_link": "", "linked_fields": "", "linked_targets": "", "quick_link": ""}' END;
  words := words || jsonb_build_object('quick_commit', CASE WHEN c.method = 'ROW' AND c.assign_on = 'ON_COMMIT' AND rowhold.has_one_spelling(c)
    THEN rowhold.fill(rowhold.quick_commit_code(), words) ELSE '' END,
    'quick_next', CASE WHEN c.method = 'ROW' AND c.target IS NOT NULL AND rowhold.has_one_spelling(c)
      THEN rowhold.fill(rowhold.quick_next_code(), words) ELSE '' END);
  FOR code IN SELECT * FROM (SELECT * FROM rowhold.draw_code(c) UNION ALL SELECT * FROM rowhold.row_code()
      UNION ALL SELECT * FROM rowhold.record_code()) parts WHERE CASE part
      WHEN 'holds' THEN c.target IS NOT NULL WHEN 'trigger' THEN c.assign_on IS NOT NULL OR rowhold.has_chain(c) WHEN 'when' THEN c.assign_when IS NOT NULL 
      WHEN 'offer' THEN c.assign_on IS NOT NULL WHEN 'take' THEN c.assign_on = 'ON_INSERT' WHEN 'commit' THEN c.assign_on = 'ON_COMMIT'
      WHEN 'link' THEN rowhold.has_chain(c) WHEN 'enter' THEN rowhold.has_chain(c) ELSE true END
  LOOP
    -- A session's plans for a row's fields don't outlast a change of their types, so the body changes too.
    body := rowhold.fill(code.body, words) || '-- ' || md5(coalesce(rowhold.same_types_sql(c), ''));
    -- Of two sessions that find a name changed, the second waits and then finds the work done.
    FOR look IN 1 .. 2 LOOP
      EXIT WHEN EXISTS (SELECT FROM pg_proc WHERE proname = rowhold.object_name(code.part, c.name)
        AND pronamespace = to_regnamespace(quote_ident(c.schema_name)) AND prosrc = body);
      IF look = 1 THEN
        PERFORM pg_advisory_xact_lock(1919907689, CAST(CAST(c.home AS oid) AS integer)), rowhold.learn_of_changes();
      ELSE
        EXECUTE format('CREATE OR REPLACE FUNCTION %s %s LANGUAGE plpgsql AS %L', rowhold.object_of(c, code.part), code.head, body);
        -- Each checks for itself what its caller may do, so it is safe whatever becomes of this grant.
        EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', rowhold.object_of(c, code.part));
      END IF;
    END LOOP;
  END LOOP;
  IF EXISTS (SELECT FROM pg_class WHERE oid = c.home AND relowner <> owner) THEN
    PERFORM pg_advisory_xact_lock(1919907689, CAST(CAST(c.home AS oid) AS integer)), rowhold.learn_of_changes();
  END IF;
  PERFORM rowhold.give_counter(c, owner);
EXCEPTION WHEN insufficient_privilege THEN
  RAISE 'The functions of the counter % can''t be written for its owner %: %.', c.name, owner, SQLERRM USING ERRCODE = '42501',
    HINT = format('Grant that role CREATE on the schema %I, or have an administrator run RESYNC COUNTER.', c.schema_name);
END
$$;

-- Locking any object makes a session learn of the DDL that it has waited for.
CREATE FUNCTION rowhold.learn_of_changes() RETURNS oid LANGUAGE sql
  RETURN (pg_get_object_address('schema', '{pg_catalog}', '{}')).objid;

CREATE FUNCTION rowhold.counter_at(home regclass) RETURNS rowhold.counter LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := (SELECT rowhold.counter_with(relnamespace, relname) FROM pg_catalog.pg_class WHERE oid = home);
BEGIN
  IF c.home IS DISTINCT FROM home THEN
    RAISE 'The counter of % has gone with its table. Make it anew.', home USING ERRCODE = '42704';
  END IF;
  RETURN c;
END
$$;

-- Has the owner write the functions anew, and gives the name of one.
CREATE FUNCTION rowhold.renewed(home regclass, part text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.counter_at(home);
BEGIN
  EXECUTE format('SELECT %s($1, ''renew'', NULL, NULL, NULL, NULL)', rowhold.object_of(c, 'serve')) USING home;
  RETURN rowhold.object_of(c, part);
END
$$;

-- Does the work of a trigger that has found a name or the owner changed.
CREATE FUNCTION rowhold.fire_renewed(written oid, fired name, event text, operation text, place tid,
  new_row anyelement, old_row anyelement, OUT column_name text, OUT value text) LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := (SELECT rowhold.counter_with(pronamespace, proname) FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE tgrelid = written AND tgname = fired);
  routine text := rowhold.object_of(c, CASE event WHEN 'commit' THEN 'commit' WHEN 'chain' THEN 'enter' ELSE 'offer' END);
  changes_hands boolean;
BEGIN
  IF c.id IS NULL AND current_setting('transaction_isolation') <> 'read committed' THEN
    RAISE 'A counter of % has just been made or altered. Run the transaction again.', CAST(written AS regclass) USING ERRCODE = '40001';
  ELSIF c.id IS NULL OR written NOT IN (SELECT rowhold.family(c.target)) THEN
    RAISE 'The trigger % of % belongs to no counter of that table.', fired, CAST(written AS regclass)
      USING ERRCODE = '55000', HINT = 'Drop the trigger, and make a counter for the table.';
  END IF;
  PERFORM rowhold.build_counter(c);
  -- This call still has the rights of the counter's former owner.
  changes_hands := NOT (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = c.target);
  IF changes_hands THEN
    EXECUTE format('ALTER FUNCTION %s SECURITY DEFINER', routine);
  END IF;
  EXECUTE format('SELECT %s(%s)', routine, CASE event WHEN 'commit' THEN '$1, $4, $5' WHEN 'chain' THEN '$3, $5, $6' ELSE '$2, $3, $5, $6' END)
  INTO value USING written, event, operation, place, new_row, old_row;
  IF changes_hands THEN
    EXECUTE format('ALTER FUNCTION %s SECURITY INVOKER', routine);
  END IF;
  column_name := c.column_name;
END
$$;
