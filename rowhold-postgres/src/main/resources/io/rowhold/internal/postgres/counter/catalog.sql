-- Finds counters. Each is a few objects in its own schema, called rowhold_<part>_<name>, so that it
-- is dumped, renamed and dropped with that schema, and has an owner and grants of its own.
--
-- Its definition is the body of a function. It is tied to its columns by statistics objects, since
-- those follow a rename and go with their table, and yet stand in the way of no ALTER or DROP.

CREATE TYPE rowhold.counter AS (
  -- ALTER COUNTER gives it a new id, so no draw can follow an old definition. The origin stays.
  id bigint,
  origin bigint,
  schema_name text,
  name text,
  -- The table of its series. A copy of the schema has the same id, so this tells counters apart.
  home regclass,
  target regclass,
  table_schema text,
  table_name text,
  column_name text,
  scopes text[],
  -- What the formats call the scopes.
  labels text[],
  method text,
  -- The method's table, sequence or procedure.
  source_schema text,
  source_name text,
  source_column text,
  locator text,
  cache_size integer,
  start_with bigint,
  increment_by bigint,
  max_value bigint,
  format text,
  earlier_formats text[],
  reset_period text,
  first_month integer,
  date_column text,
  time_zone text,
  assign_on text,
  assign_when text,
  chronological boolean,
  sealed text[],
  -- For the triggers that the counter's own updates fire.
  search_path text
);

CREATE FUNCTION rowhold.object_name(part text, name text) RETURNS name LANGUAGE sql STABLE
  RETURN 'rowhold_' || part || '_' || CASE WHEN octet_length(convert_to(name, 'UTF8')) <= 44 THEN name
    ELSE left(encode(sha256(convert_to(name, 'UTF8')), 'hex'), 32) END;

CREATE FUNCTION rowhold.object_of(c rowhold.counter, part text) RETURNS text LANGUAGE sql STABLE
  RETURN quote_ident(c.schema_name) || '.' || quote_ident(rowhold.object_name(part, c.name));

-- Unlike to_regclass, it needs no privilege.
CREATE FUNCTION rowhold.relation(schema_name text, name text) RETURNS regclass LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT pg_class.oid FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE relname = CAST(name AS name) AND nspname = CAST(schema_name AS name));
END
$$;

CREATE FUNCTION rowhold.home(schema_name text, name text) RETURNS oid LANGUAGE sql STABLE
  RETURN rowhold.relation(schema_name, rowhold.object_name('counter', name));

CREATE FUNCTION rowhold.definition(schema_name text, name text) RETURNS oid LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT pg_proc.oid FROM pg_proc JOIN pg_namespace space ON space.oid = pronamespace
    WHERE proname = rowhold.object_name('definition', name) AND nspname = CAST(schema_name AS name) AND pronargs = 0);
END
$$;

-- The numbers of the columns that a stored expression uses, in order.
CREATE FUNCTION rowhold.columns_in(tree pg_node_tree) RETURNS integer[] LANGUAGE sql IMMUTABLE
  RETURN ARRAY(SELECT CAST(found[1] AS integer) FROM regexp_matches(CAST(tree AS text), ':varattno ([0-9]+)', 'g') found);

-- The schema, the table and the column, as they are called now, whatever the snapshot shows.
CREATE FUNCTION rowhold.names_of(relation oid, column_number integer) RETURNS text[] LANGUAGE sql STABLE
  RETURN (pg_identify_object_as_address('pg_class'::regclass, relation, column_number)).object_names;

-- A counter with the names that its tables and columns have now. NULL if its FOR column is gone.
CREATE FUNCTION rowhold.describe_counter(definition oid) RETURNS rowhold.counter
  LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET datestyle = 'ISO'
  SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  c rowhold.counter;
  stored record;
  tie record;
  names text[];
  used integer;
BEGIN
  SELECT pronamespace AS space, nspname, proname, split_part(prosrc, '$json$', 2) AS fields INTO stored
  FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace WHERE pg_proc.oid = definition;
  BEGIN
    c := jsonb_populate_record(c, CAST(stored.fields AS jsonb));
  EXCEPTION WHEN data_exception THEN
    RETURN NULL;
  END;
  c.schema_name := stored.nspname;
  c.home := rowhold.home(c.schema_name, c.name);
  c.target := NULL;
  IF c.source_name IS NOT NULL THEN
    c.source_schema := coalesce(c.source_schema, c.schema_name);
  END IF;
  FOR tie IN SELECT oid, stxrelid, stxexprs, split_part(stxname, '_', 2) AS part FROM pg_statistic_ext
    WHERE stxnamespace = stored.space AND stxname = ANY (ARRAY[rowhold.object_name('for', c.name),
      rowhold.object_name('uses', c.name), rowhold.object_name('when', c.name), rowhold.object_name('source', c.name)])
  LOOP
    names := '{}';
    FOREACH used IN ARRAY rowhold.columns_in(tie.stxexprs) LOOP
      names := names || (rowhold.names_of(tie.stxrelid, used))[3];
    END LOOP;
    IF tie.part = 'for' THEN
      c.target := tie.stxrelid;
      c.table_schema := (rowhold.names_of(tie.stxrelid, 0))[1];
      c.table_name := (rowhold.names_of(tie.stxrelid, 0))[2];
      c.column_name := names[1];
    ELSIF tie.part = 'source' THEN
      c.source_schema := (rowhold.names_of(tie.stxrelid, 0))[1];
      c.source_name := (rowhold.names_of(tie.stxrelid, 0))[2];
      c.source_column := names[1];
    ELSIF tie.part = 'when' THEN
      c.assign_when := (pg_get_statisticsobjdef_expressions(tie.oid))[1];
    ELSE
      c.scopes := names[:cardinality(c.scopes)];
      c.sealed := names[cardinality(c.scopes) + 1 : cardinality(c.scopes) + cardinality(c.sealed)];
      c.date_column := names[cardinality(c.scopes) + cardinality(c.sealed) + 1];
    END IF;
  END LOOP;
  IF c.home IS NULL OR stored.proname <> rowhold.object_name('definition', c.name)
      OR (c.table_name IS NOT NULL AND c.target IS NULL) THEN
    RETURN NULL;
  END IF;
  RETURN c;
END
$$;

-- The counter that a table, a function or a statistics object is part of.
CREATE FUNCTION rowhold.counter_with(space oid, object name) RETURNS rowhold.counter LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN rowhold.describe_counter((SELECT oid FROM pg_proc WHERE pronamespace = space AND pronargs = 0
    AND proname = CAST(regexp_replace(object, '^rowhold_[a-z]+_', 'rowhold_definition_') AS name)));
END
$$;

CREATE FUNCTION rowhold.counter_named(schema_name text, name text) RETURNS rowhold.counter LANGUAGE sql STABLE
  RETURN rowhold.describe_counter(rowhold.definition(schema_name, name));

CREATE FUNCTION rowhold.counters_of(relation regclass) RETURNS SETOF rowhold.counter LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN QUERY SELECT c.* FROM pg_statistic_ext, rowhold.counter_with(stxnamespace, stxname) c
  WHERE stxrelid = relation AND starts_with(stxname, 'rowhold_for_') AND c.id IS NOT NULL;
END
$$;

CREATE FUNCTION rowhold.all_counters() RETURNS SETOF rowhold.counter LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN QUERY SELECT c.* FROM pg_proc, rowhold.describe_counter(pg_proc.oid) c
  WHERE starts_with(proname, 'rowhold_definition_') AND c.id IS NOT NULL;
END
$$;

CREATE VIEW rowhold.counters AS
SELECT id, schema_name, name, home, table_schema, table_name, column_name, array_to_string(scopes, ',') AS scopes, method,
  source_schema, source_name, source_column, locator, cache_size, start_with, increment_by, max_value, format,
  reset_period, first_month, date_column, time_zone, assign_on, assign_when, chronological,
  array_to_string(sealed, ',') AS sealed
FROM rowhold.all_counters();

CREATE TYPE rowhold.column_facts AS (
  name text,
  number integer,
  -- Under any domains.
  base_type text,
  category "char",
  modifier integer,
  required boolean,
  ignores_case boolean,
  upper_case boolean,
  -- Of a generated column.
  formula text,
  inputs integer[]
);

CREATE FUNCTION rowhold.column_of(relation regclass, name text) RETURNS rowhold.column_facts
  LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET datestyle = 'ISO' AS $$
DECLARE
  facts rowhold.column_facts;
BEGIN
  WITH RECURSIVE under (type, modifier) AS (
    SELECT atttypid, atttypmod FROM pg_attribute WHERE attrelid = relation AND attname = CAST(name AS name)
    UNION ALL SELECT typbasetype, typtypmod FROM under JOIN pg_type ON oid = type WHERE typtype = 'd')
  SELECT attname, attnum, typname, typcategory, modifier, attnotnull,
    'Rowhold: NOT_CASESPECIFIC' = ANY (remarks), 'Rowhold: UPPERCASE' = ANY (remarks),
    pg_get_expr(adbin, adrelid), rowhold.columns_in(adbin)
  INTO facts FROM under JOIN pg_type ON pg_type.oid = type AND typtype <> 'd',
    pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum AND attgenerated <> '',
    string_to_array(coalesce(col_description(attrelid, attnum), ''), chr(10)) remarks
  WHERE attrelid = relation AND attname = CAST(name AS name);
  IF NOT FOUND THEN
    RAISE 'A counter needs the column % of %, which is gone.', name, relation
      USING ERRCODE = '42703', HINT = 'Add it again and run RESYNC COUNTER, or drop the counter.';
  END IF;
  RETURN facts;
END
$$;

-- NULL unless the method is COLUMN, and its table is there.
CREATE FUNCTION rowhold.parent_of(c rowhold.counter) RETURNS regclass LANGUAGE sql STABLE
  RETURN CASE WHEN c.method = 'COLUMN' THEN rowhold.relation(c.source_schema, c.source_name) END;

CREATE FUNCTION rowhold.parent_key(c rowhold.counter) RETURNS rowhold.column_facts[] LANGUAGE sql STABLE
  RETURN ARRAY(SELECT rowhold.column_of(conrelid, (rowhold.names_of(conrelid, number))[3])
    FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part (number, place)
    WHERE conrelid = rowhold.parent_of(c) AND contype = 'p' AND cardinality(c.scopes) > 0 ORDER BY place);

-- The columns that the scope values belong to, or none. Case is ignored only where both tables of a
-- COLUMN counter do so.
CREATE FUNCTION rowhold.scope_columns(c rowhold.counter) RETURNS rowhold.column_facts[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  columns rowhold.column_facts[] := rowhold.parent_key(c);
  own rowhold.column_facts;
BEGIN
  FOR i IN 1 .. CASE WHEN c.target IS NULL THEN 0 ELSE cardinality(c.scopes) END LOOP
    own := rowhold.column_of(c.target, c.scopes[i]);
    own.ignores_case := own.ignores_case AND coalesce(columns[i].ignores_case, true);
    columns[i] := own;
  END LOOP;
  RETURN columns;
END
$$;

-- The numbers of the FOR table's columns that a counter reads, also through WHEN and formulas.
CREATE FUNCTION rowhold.used_columns(c rowhold.counter) RETURNS integer[] LANGUAGE sql STABLE
  RETURN ARRAY(WITH named (number) AS (
      SELECT (rowhold.column_of(c.target, name)).number FROM unnest(c.column_name || c.scopes || c.sealed || c.date_column) name
      UNION SELECT unnest(rowhold.columns_in(stxexprs)) FROM pg_statistic_ext
      WHERE stxrelid = c.target AND stxname = rowhold.object_name('when', c.name))
    SELECT number FROM named WHERE number IS NOT NULL
    UNION SELECT unnest((rowhold.column_of(c.target, (rowhold.names_of(c.target, number))[3])).inputs) FROM named ORDER BY 1);

-- A table, its partitions and the tables that inherit from it.
CREATE FUNCTION rowhold.family(head regclass) RETURNS SETOF regclass LANGUAGE sql STABLE AS $$
  WITH RECURSIVE members (member) AS (
    SELECT CAST(head AS oid) UNION SELECT inhrelid FROM members JOIN pg_catalog.pg_inherits ON inhparent = member)
  SELECT member FROM members
$$;

CREATE FUNCTION rowhold.sequence_of(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN CASE WHEN c.source_name IS NULL THEN rowhold.object_of(c, 'sequence')
    ELSE format('%I.%I', c.source_schema, c.source_name) END;

-- Whether a role can draw with its own rights.
CREATE FUNCTION rowhold.may_draw(c rowhold.counter, role name) RETURNS boolean LANGUAGE sql STABLE
  RETURN has_schema_privilege(role, c.schema_name, 'USAGE') AND coalesce(CASE c.method
    WHEN 'PROCEDURE' THEN true
    WHEN 'SEQUENCE' THEN has_sequence_privilege(role, rowhold.relation(coalesce(c.source_schema, c.schema_name),
      coalesce(c.source_name, rowhold.object_name('sequence', c.name))), 'USAGE, UPDATE')
    WHEN 'COLUMN' THEN has_table_privilege(role, rowhold.parent_of(c), 'SELECT')
      AND has_column_privilege(role, rowhold.parent_of(c), c.source_column, 'UPDATE')
      AND NOT row_security_active(rowhold.parent_of(c))
    WHEN 'MAX' THEN has_table_privilege(role, c.target, 'SELECT') AND NOT row_security_active(c.target)
      AND has_any_column_privilege(role, rowhold.relation(c.schema_name, rowhold.object_name('voids', c.name)), 'SELECT')
    ELSE c.locator IS NOT NULL OR (has_table_privilege(role, c.home, 'SELECT')
      AND has_table_privilege(role, c.home, 'INSERT') AND has_column_privilege(role, c.home, 'last_value', 'UPDATE')) END, false);
