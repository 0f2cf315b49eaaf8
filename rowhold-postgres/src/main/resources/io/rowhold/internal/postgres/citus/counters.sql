-- What the schema rowhold gains on Citus. It wraps the functions that write a counter's code, which
-- call each other by name. A counter that has nothing to do with a shard works as on one server.
--
-- A ROW counter's tables are placed with its FOR table if each series lies in one shard. The column
-- "tenant" then has the value that decides the shard, and the triggers do all their work on the worker.

CREATE FUNCTION rowhold.is_sharded(relation regclass) RETURNS boolean LANGUAGE sql STABLE
  AS 'SELECT EXISTS (SELECT FROM pg_catalog.pg_dist_partition WHERE logicalrelid = relation)';

-- The place in PER of the column that decides the shard. It is 0 for a distributed table with one
-- shard, and NULL if a series may lie in several.
CREATE FUNCTION rowhold.tenant_scope(c rowhold.counter) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN partmethod = 'n' AND repmodel <> 't' AND colocationid <> 0 THEN 0
    WHEN partmethod = 'h' THEN (SELECT place FROM array_position(c.scopes, pg_catalog.column_to_column_name(logicalrelid, partkey)) place
      WHERE NOT (rowhold.scope_columns(c))[place].ignores_case) END
  FROM pg_catalog.pg_dist_partition WHERE logicalrelid = c.target
$$;

-- NULL unless the counter's tables have that column.
CREATE FUNCTION rowhold.tenant_type(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  AS $$SELECT format_type(atttypid, atttypmod) FROM pg_catalog.pg_attribute WHERE attrelid = c.home AND attname = 'tenant'$$;

-- The tenant in the key of a scope. A worker lacks rowhold.scope_values.
CREATE FUNCTION rowhold.tenant_sql(c rowhold.counter, scope_key text, type text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT format('CAST(translate(split_part(replace(replace(%s, repeat(chr(92), 2), chr(1)), chr(92) || '','', chr(2)), '','', %s),'
    ' chr(1) || chr(2), chr(92) || '','') AS %s)', scope_key, rowhold.tenant_scope(c), type)
$$;

-- Replaces pieces of a template, each of which must be there.
CREATE FUNCTION rowhold.amended(code text, VARIADIC changes text[]) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  FOR i IN 1 .. cardinality(changes) BY 2 LOOP
    IF strpos(code, changes[i]) = 0 THEN
      RAISE 'The code of counters lacks a piece that Citus needs changed: %', changes[i];
    END IF;
    code := replace(code, changes[i], changes[i + 1]);
  END LOOP;
  RETURN code;
END
$$;

ALTER FUNCTION rowhold.step_code RENAME TO plain_step_code;
-- A row in a shard is found by its key and locked by an update, which also keeps the shard from moving.
CREATE FUNCTION rowhold.step_code(c rowhold.counter) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF c.method = 'COLUMN' AND rowhold.is_sharded(rowhold.parent_of(c)) THEN
    RETURN rowhold.amended(rowhold.plain_step_code(c), 'NOT pg_catalog.has_table_privilege(@parent_text@, ''SELECT'')', 'true');
  ELSIF c.method NOT IN ('ROW', 'AUTONOMOUS') OR c.target IS NULL OR NOT rowhold.is_sharded(c.home) THEN
    RETURN rowhold.plain_step_code(c);
  END IF;
  RETURN $code$
  DECLARE
    @declare_tenant@
  BEGIN
    UPDATE @counter@ r SET last_value = r.last_value + span
    WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key @of_tenant@ AND (span = 0 OR r.last_value <= highest)
    RETURNING r.last_value INTO number;
    IF number IS NULL THEN
      @hold@
      INSERT INTO @counter@ AS r (counter_id, scope, period, last_value @tenant_column@)
      VALUES (@id@, scope_key, period_key, @before_start@ + span @tenant_value@)
      ON CONFLICT (counter_id, scope, period @tenant_column@) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
      RETURNING r.last_value INTO number;
    END IF;
  END;
$code$;
END
$$;

-- Each of the quick statements names two tables, or a row's place.
ALTER FUNCTION rowhold.quick_next_code RENAME TO plain_quick_next_code;
CREATE FUNCTION rowhold.quick_next_code() RETURNS text LANGUAGE sql IMMUTABLE
  AS $$SELECT 'IF NOT @sharded@ THEN ' || rowhold.plain_quick_next_code() || ' END IF;'$$;

ALTER FUNCTION rowhold.quick_commit_code RENAME TO plain_quick_commit_code;
CREATE FUNCTION rowhold.quick_commit_code() RETURNS text LANGUAGE sql IMMUTABLE
  AS $$SELECT 'IF NOT @sharded@ THEN ' || rowhold.plain_quick_commit_code() || ' END IF;'$$;

-- The function "take" runs in a trigger's WHEN, where Citus allows no query unless it is told to.
ALTER FUNCTION rowhold.row_code RENAME TO plain_row_code;
CREATE FUNCTION rowhold.row_code() RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $$
  SELECT part, head, CASE part
    WHEN 'trigger' THEN rowhold.amended(body, '  -- No function is called', '  @refuse_row@ -- No function is called')
    WHEN 'take' THEN rowhold.amended(body, 'ELSIF pg_partition_root(written)', 'ELSIF @is_shard@ OR pg_partition_root(written)',
      'value := CASE WHEN @draw@(scopes, day, true, false) = offer[2] THEN offer[2] END;',
      '@allow_query@ value := CASE WHEN @draw@(scopes, day, true, false) = offer[2] THEN offer[2] END; @forbid_query@')
    ELSE body END
  FROM rowhold.plain_row_code()
$$;

ALTER FUNCTION rowhold.record_code RENAME TO plain_record_code;
CREATE FUNCTION rowhold.record_code() RETURNS TABLE (part text, head text, body text) LANGUAGE sql IMMUTABLE AS $$
  SELECT part, head, CASE part WHEN 'enter' THEN rowhold.amended(body,
      'r.scope = link.scope_key', 'r.scope = link.scope_key @of_new_tenant@',
      'r.scope = was.scope_key', 'r.scope = was.scope_key @of_old_tenant@',
      'link.number, link.day)', 'link.number, link.day, NULL, NULL @new_tenant@)',
      'coalesce(before.number, -1))', 'coalesce(before.number, -1) @new_tenant@)',
      'ON CONFLICT (counter_id, scope, period, number)', 'ON CONFLICT (counter_id, scope, period, number @tenant_column@)')
    ELSE body END
  FROM rowhold.plain_record_code()
$$;

CREATE FUNCTION rowhold.tenant_words(c rowhold.counter) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_object_agg(word, CASE WHEN rowhold.tenant_type(c) IS NULL THEN '' ELSE code END)
  FROM quote_ident(c.scopes[rowhold.tenant_scope(c)]) deciding, LATERAL (VALUES
    ('declare_tenant', format('own_tenant %s := %s;', rowhold.tenant_type(c), rowhold.tenant_sql(c, 'scope_key', rowhold.tenant_type(c)))),
    ('of_tenant', 'AND r.tenant = own_tenant'), ('tenant_column', ', tenant'), ('tenant_value', ', own_tenant'),
    ('of_new_tenant', 'AND r.tenant = new_row.' || deciding), ('of_old_tenant', 'AND r.tenant = old_row.' || deciding),
    ('new_tenant', ', new_row.' || deciding)) words (word, code)
$$;

-- Whether a table, which is SQL, is a shard of the one that has the FOR table's name.
CREATE FUNCTION rowhold.is_shard_sql(c rowhold.counter, relation text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT format('EXISTS (SELECT FROM pg_dist_shard WHERE logicalrelid = to_regclass(%L)'
      ' AND shardid = CAST(substring(CAST(%2$s AS text), ''_([0-9]{1,18})"?$'') AS bigint)'
      ' AND to_regclass(shard_name(logicalrelid, shardid, false)) = %2$s)',
    format('%I.%I', c.table_schema, c.table_name), format('coalesce(pg_partition_root(%1$s), CAST(%1$s AS regclass))', relation))
$$;

-- Whether the columns have the names that they have now. A worker may give them other numbers.
CREATE FUNCTION rowhold.same_ties_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT string_agg(format('EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass(%L) AND stxname = %L'
      ' AND pg_get_statisticsobjdef_expressions(oid) = %L)',
    format('%I.%I', c.table_schema, c.table_name), stxname, pg_get_statisticsobjdef_expressions(oid)), ' AND ' ORDER BY stxname)
  FROM pg_catalog.pg_statistic_ext WHERE stxrelid = c.target AND stxname IN (rowhold.object_name('for', c.name), rowhold.object_name('uses', c.name))
$$;

-- The first statements of a trigger on a shard. A worker can't have the functions written anew.
CREATE FUNCTION rowhold.refusal_code(c rowhold.counter) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN c.method = 'ROW' AND rowhold.is_sharded(c.home)
    THEN format('known := TG_LEVEL = ''STATEMENT'' OR %s; IF known THEN known := %s(%L, NULL, false); END IF;'
        ' IF NOT known THEN RAISE USING ERRCODE = ''55000'', MESSAGE = %L; END IF;',
      rowhold.is_shard_sql(c, 'TG_RELID'), rowhold.object_of(c, 'current'), format('%I.%I', c.table_schema, c.table_name),
      format('Something that the counter %s uses has been renamed. On Citus, run RESYNC COUNTER after that.', c.name))
    ELSE format('RAISE USING ERRCODE = ''0A000'', MESSAGE = %L, HINT = %L;',
      format('A worker of Citus can''t draw from the counter %s, whose series don''t lie with the shards of %s.', c.name, c.table_name),
      'Use a plain INSERT of Rowhold''s portable dialect, or the method ROW with the distribution column in PER.') END
$$;

ALTER FUNCTION rowhold.table_words RENAME TO plain_table_words;
CREATE FUNCTION rowhold.table_words(c rowhold.counter, same_source text) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  words jsonb := rowhold.plain_table_words(c, same_source) || rowhold.tenant_words(c)
    || '{"sharded": false, "is_shard": false, "refuse_row": "", "allow_query": "", "forbid_query": ""}';
  nesting text := 'noted := set_config(''citus.allow_nested_distributed_execution'', %L, true);';
  place text := quote_literal('rowhold.placeholder_' || c.origin);
  facts rowhold.column_facts := rowhold.column_of(c.target, c.column_name);
BEGIN
  IF NOT rowhold.is_sharded(c.target) THEN
    RETURN words;
  END IF;
  RETURN words || jsonb_build_object('sharded', true, 'table_name', 'TG_TABLE_NAME', 'table_schema', 'TG_TABLE_SCHEMA', 'same_schema', 'true',
    'same_names', format('CASE WHEN citus_is_coordinator() THEN %s ELSE %s END', words ->> 'same_names', rowhold.same_ties_sql(c)),
    'is_shard', rowhold.is_shard_sql(c, 'written'), 'refuse_row', rowhold.refusal_code(c),
    'allow_query', format(nesting, 'on'), 'forbid_query', format(nesting, 'off'),
    -- A worker can't use the coordinator's sequence. Two transactions with one placeholder only wait for each other.
    'placeholder', CASE WHEN facts.required THEN format('-1 - CAST(set_config(%1$s, CAST(coalesce(CAST(nullif(current_setting(%1$s, true), '''') AS bigint),'
      ' CAST(random() * 1e9 AS bigint)) + 1 AS text), true) AS bigint) %% %2$s', place, rowhold.placeholder_room(facts)) END);
END
$$;

-- Moves a counter's tables to the shards of its FOR table, with what they hold.
CREATE FUNCTION rowhold.place_counter(c rowhold.counter) RETURNS void
  LANGUAGE plpgsql SET citus.enable_unsafe_triggers = on SET client_min_messages = warning AS $$
DECLARE
  type text := (SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = c.target AND attname = c.scopes[rowhold.tenant_scope(c)]);
  own regclass;
  key record;
BEGIN
  FOR own IN SELECT placed FROM unnest(ARRAY['counter', 'voids', 'chain']) part, to_regclass(rowhold.object_of(c, part)) placed
    WHERE placed IS NOT NULL
  LOOP
    -- A guard names its table, which a worker gets only after the shards.
    FOR key IN SELECT tgname FROM pg_trigger WHERE tgrelid = own AND starts_with(tgname, 'guard_') LOOP
      EXECUTE format('DROP TRIGGER %I ON %s', key.tgname, own);
    END LOOP;
    IF type IS NOT NULL THEN
      EXECUTE format('ALTER TABLE %s ADD tenant %s', own, type);
      EXECUTE format('UPDATE %s SET tenant = %s', own, rowhold.tenant_sql(c, 'scope', type));
      FOR key IN SELECT conname, pg_get_constraintdef(oid) AS definition FROM pg_constraint WHERE conrelid = own AND contype IN ('p', 'u') LOOP
        EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %2$I, ADD CONSTRAINT %2$I %3$s', own, key.conname, replace(key.definition, ')', ', tenant)'));
      END LOOP;
    END IF;
    PERFORM create_distributed_table(own, CASE WHEN type IS NOT NULL THEN 'tenant' END, colocate_with => CAST(c.target AS text));
  END LOOP;
  PERFORM rowhold.guard_counter_tables(c);
END
$$;

ALTER FUNCTION rowhold.equip_counter RENAME TO plain_equip_counter;
CREATE FUNCTION rowhold.equip_counter(schema_name text, name text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.counter_named(schema_name, name);
  fits boolean := c.method = 'ROW' AND rowhold.tenant_scope(c) IS NOT NULL;
BEGIN
  IF rowhold.is_sharded(c.target) AND NOT fits AND (c.assign_on = 'ON_COMMIT' OR c.assign_when IS NOT NULL OR rowhold.has_chain(c)) THEN
    RAISE 'On Citus, ASSIGN ON COMMIT, WHEN, CHRONOLOGICAL and SEALED need each series of the counter % in one shard of %.', c.name, c.target
      USING ERRCODE = '0A000', HINT = 'Use the method ROW, with the distribution column in PER.';
  ELSIF fits AND NOT rowhold.is_sharded(c.home) THEN
    PERFORM rowhold.place_counter(c);
  END IF;
  PERFORM rowhold.plain_equip_counter(schema_name, name);
END
$$;

-- Citus can't pass on a statistics object with a condition, and only the coordinator reads it.
ALTER FUNCTION rowhold.tie RENAME TO plain_tie;
CREATE FUNCTION rowhold.tie(c rowhold.counter, part text, relation regclass, expression text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  usual text := current_setting('citus.enable_ddl_propagation');
BEGIN
  PERFORM set_config('citus.enable_ddl_propagation', CASE part WHEN 'when' THEN 'off' ELSE usual END, true);
  PERFORM rowhold.plain_tie(c, part, relation, expression);
  PERFORM set_config('citus.enable_ddl_propagation', usual, true);
END
$$;

ALTER FUNCTION rowhold.remove_counter RENAME TO plain_remove_counter;
CREATE FUNCTION rowhold.remove_counter(schema_name text, name text) RETURNS void LANGUAGE plpgsql SET client_min_messages = warning AS $$
DECLARE
  part text;
BEGIN
  PERFORM rowhold.remove_triggers(schema_name, name);
  -- What a move has left of a shard keeps its triggers, until Citus drops it.
  FOREACH part IN ARRAY '{trigger,take,guard}'::text[] LOOP
    EXECUTE format('DROP FUNCTION IF EXISTS %I.%I CASCADE', schema_name, rowhold.object_name(part, name));
  END LOOP;
  EXECUTE format('DROP STATISTICS IF EXISTS %I.%I', schema_name, rowhold.object_name('when', name));
  PERFORM rowhold.plain_remove_counter(schema_name, name);
END
$$;

-- These triggers are written for shards.
ALTER FUNCTION rowhold.install_triggers SET citus.enable_unsafe_triggers = on;
ALTER FUNCTION rowhold.remove_triggers SET citus.enable_unsafe_triggers = on;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA rowhold TO PUBLIC;

-- Rowhold's queries of a FOR table call these on the workers.
SET LOCAL citus.enable_ddl_propagation = on;
SELECT create_distributed_function(CAST(format('rowhold.counter_day(%s, text)', moment) AS regprocedure))
FROM unnest(ARRAY['date', 'timestamp', 'timestamptz']) moment;
