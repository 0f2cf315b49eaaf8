-- What counters ask of the tables that store their numbers.

-- NULL without FOR, or if no table has that name now. Unlike to_regclass, it needs no privilege.
CREATE OR REPLACE FUNCTION rowhold.counter_table(c rowhold.counters) RETURNS regclass LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT pg_class.oid FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE relname = CAST(c.table_name AS name) AND nspname = CAST(c.table_schema AS name));
END
$$;

-- Whether a column is NOT CASESPECIFIC, which its comment says.
CREATE OR REPLACE FUNCTION rowhold.ignores_case(target oid, column_name text) RETURNS boolean
  LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM pg_attribute JOIN pg_description
      ON objoid = attrelid AND classoid = 'pg_class'::regclass AND objsubid = attnum
    WHERE attrelid = target AND attname = CAST(column_name AS name)
      AND 'Rowhold: NOT_CASESPECIFIC' = ANY (string_to_array(description, E'\n')));
END
$$;

-- Compares a column as its table does, with the value at a place in the array $1.
CREATE OR REPLACE FUNCTION rowhold.scope_test(target oid, column_name text, place bigint) RETURNS text
  LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT format(CASE WHEN rowhold.ignores_case(target, column_name)
      THEN 'upper(rtrim(%I)) = upper(rtrim($1[%s]))' ELSE '%I = CAST($1[%s] AS %s)' END,
      attname, place, format_type(atttypid, -1))
    FROM pg_attribute WHERE attrelid = target AND attname = CAST(column_name AS name));
END
$$;

-- Finds the rows of a series, when $1 is the array of scope values and $2 the period. A period that
-- the FORMAT prints is left to the test of the value.
CREATE OR REPLACE FUNCTION rowhold.series_test(c rowhold.counters, target regclass) RETURNS text
  LANGUAGE plpgsql STABLE AS $$
DECLARE
  names text[] := string_to_array(c.scopes, ',');
  test text := 'true';
BEGIN
  FOR i IN 1 .. cardinality(names) LOOP
    test := concat_ws(' AND ', test, rowhold.scope_test(target, names[i], i));
  END LOOP;
  IF c.format IS NULL AND c.reset_period IS NOT NULL THEN
    test := test || format(' AND starts_with(to_char(rowhold.counter_day(%I, %L), ''YYYY-MM-DD''), $2)',
      c.date_column, c.time_zone);
  END IF;
  RETURN test;
END
$$;

-- The scope as one text. Values that their column takes for equal give the same.
CREATE OR REPLACE FUNCTION rowhold.scope_key(c rowhold.counters, scopes text[]) RETURNS text
  LANGUAGE plpgsql STABLE AS $$
DECLARE
  result text := '';
  value text;
BEGIN
  FOR i IN 1 .. cardinality(scopes) LOOP
    IF scopes[i] IS NULL THEN
      RAISE 'The scope % of the counter % is NULL. Give it a value.', split_part(c.scopes, ',', i), c.name
        USING ERRCODE = '23502';
    END IF;
    value := upper(rtrim(scopes[i]));
    IF value <> scopes[i] AND NOT rowhold.ignores_case(rowhold.counter_table(c), split_part(c.scopes, ',', i)) THEN
      value := scopes[i];
    END IF;
    result := result || CASE WHEN i > 1 THEN ',' ELSE '' END || replace(replace(value, E'\\', E'\\\\'), ',', E'\\,');
  END LOOP;
  RETURN result;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.scope_values(scope_key text) RETURNS text[] LANGUAGE sql IMMUTABLE
  RETURN ARRAY(SELECT translate(part, chr(1) || chr(2), E'\\,')
    FROM string_to_table(replace(replace(scope_key, E'\\\\', chr(1)), E'\\,', chr(2)), ',') part);

-- How many characters the FOR column takes, and a query that tells whether a series holds the value
-- $3. That is NULL for a role that may not read the numbers.
CREATE OR REPLACE FUNCTION rowhold.stored_values(c rowhold.counters, OUT longest integer, OUT query text)
  LANGUAGE plpgsql STABLE AS $$
DECLARE
  target regclass := rowhold.counter_table(c);
  type_name text;
BEGIN
  SELECT format_type(coalesce(nullif(typbasetype, 0), atttypid), -1),
    CASE WHEN typcategory = 'S' THEN nullif(greatest(atttypmod, typtypmod), -1) - 4 END
  INTO type_name, longest FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = target AND attname = CAST(c.column_name AS name);
  IF NOT FOUND OR NOT has_schema_privilege(c.table_schema, 'USAGE') THEN
    RETURN;
  END IF;
  IF NOT has_table_privilege(target, 'SELECT') THEN
    IF EXISTS (SELECT FROM pg_attribute WHERE attrelid = target AND NOT has_column_privilege(target, attnum, 'SELECT')
        AND attname = ANY (string_to_array(c.scopes, ',') || c.column_name || c.date_column)) THEN
      RETURN;
    END IF;
  END IF;
  query := format('SELECT true FROM %s WHERE %I = CAST($3 AS %s) AND %s',
    target, c.column_name, type_name, rowhold.series_test(c, target));
END
$$;

-- Whatever goes by the highest stored number must see every committed row.
CREATE OR REPLACE FUNCTION rowhold.require_all_rows(c rowhold.counters) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', c.name
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(rowhold.counter_table(c)) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', c.name, c.table_name
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy.';
  END IF;
END
$$;

-- Makes the index by which a draw finds a stored number, unless the table has one.
CREATE OR REPLACE FUNCTION rowhold.index_numbers(c rowhold.counters) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  target regclass := rowhold.counter_table(c);
  scopes text[] := ARRAY(SELECT name FROM string_to_table(c.scopes, ',') name WHERE NOT rowhold.ignores_case(target, name));
BEGIN
  IF c.method <> 'MAX' AND NOT EXISTS (SELECT FROM pg_index, LATERAL (
        SELECT array_agg(CAST(attname AS text) ORDER BY place) AS names
        FROM unnest(CAST(indkey AS smallint[])) WITH ORDINALITY AS part (number, place)
        LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts) parts
      WHERE indrelid = target AND indisvalid AND indpred IS NULL
        AND ((names[:cardinality(scopes)] @> scopes AND names[cardinality(scopes) + 1] = c.column_name)
          OR (indisunique AND names = ARRAY[c.column_name]))) THEN
    EXECUTE format('CREATE INDEX rowhold_numbers_%s ON %s (%s)', c.id, target,
      (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes || c.column_name) name));
  END IF;
EXCEPTION WHEN insufficient_privilege THEN
  RAISE WARNING 'Each draw from % will read all of %. Have its owner run RESYNC COUNTER.', c.name, target;
END
$$;

-- Whoever could draw before an upgrade still can, whatever the default privileges are. These run
-- with the caller's privileges, so the grant allows nothing new.
GRANT EXECUTE ON FUNCTION rowhold.counter_table, rowhold.ignores_case, rowhold.scope_test, rowhold.series_test,
  rowhold.scope_key, rowhold.scope_values, rowhold.stored_values, rowhold.require_all_rows,
  rowhold.index_numbers TO PUBLIC;
