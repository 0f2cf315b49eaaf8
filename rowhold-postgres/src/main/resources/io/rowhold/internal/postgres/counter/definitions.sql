-- CREATE, ALTER and DROP COUNTER. They run with the caller's rights, so the server decides who may.

CREATE FUNCTION rowhold.tie(c rowhold.counter, part text, relation regclass, expression text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF expression IS NOT NULL AND NOT EXISTS (SELECT FROM pg_statistic_ext
      WHERE stxname = rowhold.object_name(part, c.name) AND stxnamespace = to_regnamespace(quote_ident(c.schema_name))) THEN
    EXECUTE format('CREATE STATISTICS %s ON (%s) FROM %s', rowhold.object_of(c, part), expression, relation);
    EXECUTE format('ALTER STATISTICS %s SET STATISTICS 0', rowhold.object_of(c, part));
  END IF;
END
$$;

CREATE FUNCTION rowhold.listing_sql(columns text[]) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN (SELECT 'ARRAY[' || string_agg(quote_ident(name) || ' IS NULL', ', ' ORDER BY place) || ']'
    FROM unnest(columns) WITH ORDINALITY AS listed (name, place) WHERE name IS NOT NULL);

-- The table of a COLUMN may be another role's, and is then known by its name.
CREATE FUNCTION rowhold.tie_counter(c rowhold.counter) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.tie(c, 'for', c.target, rowhold.listing_sql(ARRAY[c.column_name]));
    PERFORM rowhold.tie(c, 'uses', c.target, rowhold.listing_sql(c.scopes || c.sealed || c.date_column));
    PERFORM rowhold.tie(c, 'when', c.target, '(' || c.assign_when || ') IS TRUE');
  END IF;
  PERFORM rowhold.tie(c, 'source', attrelid, rowhold.listing_sql(ARRAY[c.source_column]))
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
  WHERE attrelid = rowhold.parent_of(c) AND attname = c.source_column AND pg_has_role(relowner, 'USAGE');
END
$$;

-- Stores a definition, and makes or drops the sequence that goes with it. A source in the counter's
-- own schema is stored with none, so that it follows that schema.
CREATE FUNCTION rowhold.store_definition(c rowhold.counter) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  fields jsonb := jsonb_strip_nulls((to_jsonb(c) - '{home,target,schema_name,table_schema}'::text[])
    || jsonb_build_object('source_schema', nullif(c.source_schema, c.schema_name)));
BEGIN
  EXECUTE format('CREATE OR REPLACE FUNCTION %s() RETURNS jsonb LANGUAGE sql STABLE AS %L', rowhold.object_of(c, 'definition'),
    'SELECT CAST($json$' || replace(CAST(fields AS text), '$', chr(92) || 'u0024') || '$json$ AS pg_catalog.jsonb)');
  EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', rowhold.object_of(c, 'definition'));
  IF to_regclass(rowhold.object_of(c, 'sequence')) IS NULL THEN
    IF c.method = 'SEQUENCE' AND c.source_name IS NULL THEN
      -- A MAXVALUE would fail a whole cache for the sake of its last numbers.
      EXECUTE format('CREATE SEQUENCE %s MINVALUE 0 START %s INCREMENT %s', rowhold.object_of(c, 'sequence'), c.start_with, c.increment_by);
    END IF;
  ELSIF c.method <> 'SEQUENCE' OR c.source_name IS NOT NULL THEN
    EXECUTE format('DROP SEQUENCE %s', rowhold.object_of(c, 'sequence'));
  END IF;
  IF c.method = 'MAX' THEN
    EXECUTE format('GRANT SELECT (counter_id, scope, period, last_number) ON %s TO PUBLIC', rowhold.object_of(c, 'voids'));
  END IF;
  PERFORM rowhold.tie_counter(c);
END
$$;

CREATE FUNCTION rowhold.make_counter_tables(c rowhold.counter) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  series text := 'counter_id bigint NOT NULL, scope text NOT NULL, period text NOT NULL';
BEGIN
  -- The free space lets an update stay on its page.
  EXECUTE format('CREATE TABLE %s (%s, last_value bigint NOT NULL, moved_by xid8, moved_from bigint,'
    ' CONSTRAINT %I PRIMARY KEY (counter_id, scope, period)) WITH (fillfactor = 50)',
    rowhold.object_of(c, 'counter'), series, rowhold.object_name('counterkey', c.name));
  EXECUTE format('CREATE TABLE %s (%s, first_number bigint NOT NULL, last_number bigint NOT NULL, kind text NOT NULL, reason text,'
    ' recorded_by text NOT NULL, recorded_at timestamptz NOT NULL, CONSTRAINT %I PRIMARY KEY (counter_id, scope, period, last_number))',
    rowhold.object_of(c, 'voids'), series, rowhold.object_name('voidskey', c.name));
  IF rowhold.has_chain(c) THEN
    -- The second key keeps a transaction with an old snapshot from forking the chain.
    EXECUTE format('CREATE TABLE %s (%s, number bigint NOT NULL, dated date, hash bytea, follows bigint,'
      ' CONSTRAINT %I PRIMARY KEY (counter_id, scope, period, number), CONSTRAINT %I UNIQUE (follows, scope, period))',
      rowhold.object_of(c, 'chain'), series, rowhold.object_name('chainkey', c.name), rowhold.object_name('chainfork', c.name));
  END IF;
  IF c.assign_on = 'ON_COMMIT' THEN
    -- A placeholder need only differ from those of the rows that are not yet committed.
    EXECUTE format('CREATE SEQUENCE %s AS integer CYCLE', rowhold.object_of(c, 'placeholder'));
  END IF;
END
$$;

CREATE FUNCTION rowhold.guard_counter_tables(c rowhold.counter) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  guard record;
BEGIN
  FOR guard IN SELECT * FROM (VALUES
      ('counter', 'move', 'INSERT OR UPDATE', 'FOR EACH ROW WHEN (NOT has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION''))'),
      ('counter', 'keep', 'DELETE OR TRUNCATE', ''),
      ('voids', 'void', 'INSERT', 'FOR EACH ROW'),
      ('voids', 'keep', 'UPDATE OR DELETE OR TRUNCATE', ''),
      ('chain', 'keep', 'INSERT OR UPDATE OR DELETE OR TRUNCATE', 'WHEN (NOT has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION''))'))
    guards (part, event, operations, clauses) WHERE part <> 'chain' OR rowhold.has_chain(c)
  LOOP
    EXECUTE format('CREATE TRIGGER guard_%s BEFORE %s ON %s %s EXECUTE FUNCTION %s(%1$L)', guard.event, guard.operations,
      rowhold.object_of(c, guard.part), format(guard.clauses, rowhold.object_of(c, guard.part)), rowhold.object_of(c, 'guard'));
  END LOOP;
END
$$;

-- Also what a dropped table has left of a counter.
CREATE FUNCTION rowhold.remove_counter(schema_name text, name text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.counter_named(schema_name, name);
  part record;
BEGIN
  PERFORM rowhold.remove_triggers(schema_name, name);
  PERFORM rowhold.drop_indexes(c);
  FOR part IN SELECT * FROM rowhold.objects_of(schema_name, name) LOOP
    EXECUTE format('DROP %s %s', part.kind, part.object);
  END LOOP;
END
$$;

-- Bare names are looked up as the caller's are.
CREATE FUNCTION rowhold.resolve_counter(fields jsonb) RETURNS rowhold.counter LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := jsonb_populate_record(CAST(NULL AS rowhold.counter), fields);
BEGIN
  c.schema_name := coalesce(c.schema_name, current_schema());
  c.search_path := coalesce(c.search_path, nullif(current_setting('search_path'), '""'));
  IF c.table_name IS NOT NULL THEN
    c.target := concat_ws('.', quote_ident(c.table_schema), quote_ident(c.table_name));
    c.table_schema := (rowhold.names_of(c.target, 0))[1];
  END IF;
  IF c.source_name IS NOT NULL AND c.source_schema IS NULL THEN
    c.source_schema := (rowhold.names_of(CAST(quote_ident(c.source_name) AS regclass), 0))[1];
  END IF;
  RETURN c;
END
$$;

-- False if the name or the column is taken. The triggers come with equip_counter.
CREATE FUNCTION rowhold.add_counter(fields jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
BEGIN
  PERFORM pg_advisory_xact_lock(1919907690, hashtext(rowhold.object_of(c, 'counter'))), rowhold.learn_of_changes();
  IF (rowhold.counter_named(c.schema_name, c.name)).id IS NOT NULL THEN
    RETURN false;
  ELSIF c.target IS NOT NULL THEN
    IF NOT (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = c.target) THEN
      RAISE 'Only the owner of % may give it a counter.', c.target USING ERRCODE = '42501';
    END IF;
    EXECUTE format('LOCK TABLE %s IN SHARE UPDATE EXCLUSIVE MODE', c.target);
    IF EXISTS (SELECT FROM rowhold.counters_of(c.target) WHERE column_name = c.column_name) THEN
      RETURN false;
    END IF;
  END IF;
  IF to_regnamespace(quote_ident(c.schema_name)) IS NULL THEN
    EXECUTE format('CREATE SCHEMA %I', c.schema_name);
  END IF;
  IF rowhold.definition(c.schema_name, c.name) IS NOT NULL THEN
    PERFORM rowhold.remove_counter(c.schema_name, c.name);
  END IF;
  PERFORM rowhold.make_counter_tables(c);
  PERFORM rowhold.store_definition(c);
  c := rowhold.counter_named(c.schema_name, c.name);
  PERFORM rowhold.build_counter(c);
  PERFORM rowhold.guard_counter_tables(c);
  RETURN true;
END
$$;

-- The tables stay, with their grants and records.
CREATE FUNCTION rowhold.replace_counter(fields jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
BEGIN
  c.search_path := (rowhold.counter_named(c.schema_name, c.name)).search_path;
  PERFORM rowhold.remove_triggers(c.schema_name, c.name);
  IF EXISTS (SELECT FROM rowhold.objects_of(c.schema_name, c.name) WHERE object = rowhold.object_of(c, 'source')) THEN
    EXECUTE format('DROP STATISTICS %s', rowhold.object_of(c, 'source'));
  END IF;
  PERFORM rowhold.store_definition(c);
  PERFORM rowhold.build_counter(rowhold.counter_named(c.schema_name, c.name));
END
$$;

CREATE FUNCTION rowhold.scope_values(scope_key text) RETURNS text[] LANGUAGE sql IMMUTABLE
  RETURN ARRAY(SELECT translate(part, chr(1) || chr(2), chr(92) || ',') FROM unnest(
    regexp_split_to_array(replace(replace(scope_key, repeat(chr(92), 2), chr(1)), chr(92) || ',', chr(2)), ',')) part);

-- Moves a counter up to each scope, period and last_value of a query.
CREATE FUNCTION rowhold.raise_counter(c rowhold.counter, query text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  words jsonb := rowhold.counter_words(c) || jsonb_build_object('found',
    format('(SELECT rowhold.scope_values(scope) AS scopes, period, last_value AS highest FROM (%s) given) found', query));
BEGIN
  IF c.method IN ('ROW', 'AUTONOMOUS') THEN
    EXECUTE rowhold.fill('INSERT INTO @counter@ SELECT @id@, @scope_key@, period, max(highest) FROM @found@ GROUP BY 2, 3', words);
  ELSIF c.method = 'COLUMN' THEN
    EXECUTE rowhold.fill('UPDATE @parent@ r SET @kept@ = found.highest FROM (SELECT max(scopes) AS scopes, max(highest) AS highest FROM @found@'
      ' GROUP BY @scope_key@ || period) found WHERE @parent_test@ AND @kept_number@ < found.highest', words || rowhold.parent_words(c));
  ELSIF c.method = 'SEQUENCE' THEN
    EXECUTE rowhold.fill('SELECT setval(@sequence_text@, highest) FROM @found@, ', words) || rowhold.sequence_of(c) || ' WHERE last_value <= highest';
  END IF;
END
$$;

-- All of CREATE COUNTER, for the script that "rowhold ddl" prints. The query gives the highest stored
-- number of each series.
CREATE FUNCTION rowhold.create_counter(fields jsonb, if_not_exists boolean, query text) RETURNS void
  LANGUAGE plpgsql SET datestyle = 'ISO' AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
  facts rowhold.column_facts := rowhold.column_of(c.target, c.column_name);
  numbered boolean;
BEGIN
  IF if_not_exists AND (rowhold.counter_named(c.schema_name, c.name)).id IS NOT NULL THEN
    RETURN;
  ELSIF facts.required AND (c.assign_when IS NOT NULL OR (c.assign_on = 'ON_COMMIT' AND facts.category <> 'N')) THEN
    RAISE 'The counter % leaves % empty for a while. Let it be NULL.', c.name, c.column_name USING ERRCODE = '0A000';
  ELSIF EXISTS (SELECT FROM unnest(c.sealed) name WHERE rowhold.text_sql(rowhold.column_of(c.target, name), '') IS NULL)
      OR EXISTS (SELECT FROM unnest(rowhold.scope_columns(c)) scope WHERE c.target IS NOT NULL AND (
        scope.base_type NOT IN ('int2', 'int4', 'int8', 'numeric', 'text', 'varchar', 'bpchar', 'date', 'uuid') OR EXISTS (
          SELECT FROM pg_attribute JOIN pg_collation ON pg_collation.oid = attcollation
          WHERE attrelid = c.target AND attnum = scope.number AND NOT collisdeterministic))) THEN
    RAISE 'A column of the counter % has a type or a collation that it can''t use.', c.name
      USING ERRCODE = '0A000', HINT = 'Create it through Rowhold, which names the column.';
  ELSIF NOT rowhold.add_counter(fields) THEN
    RAISE 'The counter % exists already, or its column has another.', c.name USING ERRCODE = '42710';
  END IF;
  c := rowhold.counter_named(c.schema_name, c.name);
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.require_all_rows(c.name, c.target);
    -- It must start after the rows that are not yet committed too.
    EXECUTE format('LOCK TABLE %s IN SHARE ROW EXCLUSIVE MODE', c.target);
    IF rowhold.has_chain(c) THEN
      EXECUTE format('SELECT EXISTS (%s)', query) INTO numbered;
    END IF;
    IF numbered THEN
      RAISE 'The counter % must take in the numbered rows of %, which a script can''t do.', c.name, c.target
        USING ERRCODE = '0A000', HINT = 'Create it through Rowhold.';
    END IF;
    PERFORM rowhold.raise_counter(c, query);
  END IF;
  PERFORM rowhold.equip_counter(c.schema_name, c.name);
END
$$;
