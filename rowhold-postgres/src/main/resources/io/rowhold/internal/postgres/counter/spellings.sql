-- Finds a stored number. An older FORMAT, a date that is finer than the period or the case of a scope
-- may give one number many spellings. Then it is looked up by its digits, in an index on those.

CREATE FUNCTION rowhold.has_one_spelling(c rowhold.counter) RETURNS boolean LANGUAGE sql STABLE
  RETURN coalesce(cardinality(c.earlier_formats), 0) = 0 AND NOT EXISTS (
    SELECT FROM rowhold.pieces(c, c.format) WHERE (rowhold.scope_columns(c))[scope].ignores_case OR (part IS NOT NULL AND NOT CASE
      WHEN c.reset_period IS NULL THEN false
      WHEN c.reset_period = 'DAILY' THEN true
      WHEN c.reset_period = 'WEEKLY' OR starts_with(pattern, 'I') THEN c.reset_period = 'WEEKLY' AND starts_with(pattern, 'I')
      WHEN c.reset_period = 'MONTHLY' THEN part <> 'DD'
      ELSE starts_with(part, 'F') OR (starts_with(part, 'Y') AND c.first_month = 1) OR (part = 'Q' AND c.reset_period = 'QUARTERLY') END));

-- The digits in the place of a value's number. It needs no scope, so an index can hold it.
CREATE FUNCTION rowhold.digits_sql(c rowhold.counter, value text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN (SELECT format('CAST(coalesce(%s) AS bigint)', string_agg(format('pg_catalog.substring(CAST(%s AS text), %L)', value,
      (SELECT '^' || string_agg(CASE WHEN width IS NOT NULL THEN '([0-9]{1,18})' WHEN scope IS NOT NULL THEN '.*'
          WHEN part IS NOT NULL THEN '[0-9]{' || length(pattern) || '}'
          ELSE regexp_replace(literal, '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') END, '' ORDER BY ordinality) || '$'
        FROM rowhold.pieces(c, each_format) WITH ORDINALITY)), ', ' ORDER BY place))
    FROM unnest(coalesce(c.format, '{N}') || c.earlier_formats) WITH ORDINALITY AS formats (each_format, place));

-- Whether the row "r" holds the number of "candidate" in the series that "scopes", "period_key" and "day" name.
CREATE FUNCTION rowhold.holding_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN CASE WHEN rowhold.has_one_spelling(c)
    THEN format('r.%I OPERATOR(pg_catalog.=) CAST(candidate AS %s) AND %s', c.column_name,
      rowhold.wide_type(rowhold.column_of(c.target, c.column_name)), rowhold.series_test_sql(c))
    ELSE format('%s = %s AND %s AND (SELECT found.p = period_key FROM (%s) found (p, n))',
      rowhold.digits_sql(c, format('r.%I', c.column_name)), rowhold.digits_sql(c, 'candidate'),
      rowhold.scope_test_sql(c, rowhold.scope_columns(c)), rowhold.reading_sql(c, 'r')) END;

-- Drops the indexes that Rowhold has made for a counter.
CREATE FUNCTION rowhold.drop_indexes(c rowhold.counter) RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  index regclass;
BEGIN
  FOR index IN SELECT indexrelid FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE indrelid = c.target AND starts_with(relname, 'rowhold_numbers_' || c.origin)
  LOOP
    EXECUTE format('DROP INDEX %s', index);
  END LOOP;
END
$$;

-- Makes the index by which a draw finds a stored number, unless the table has one.
CREATE FUNCTION rowhold.index_numbers(c rowhold.counter) RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  scopes text[] := ARRAY(SELECT name FROM unnest(rowhold.scope_columns(c)) WHERE NOT ignores_case);
  by_digits text := 'rowhold_numbers_' || c.origin || '_' || left(md5(rowhold.digits_sql(c, '')), 8);
BEGIN
  IF c.method <> 'MAX' AND NOT rowhold.has_one_spelling(c) THEN
    IF rowhold.relation(c.table_schema, by_digits) IS NULL THEN
      PERFORM rowhold.drop_indexes(c);
      EXECUTE format('CREATE INDEX %I ON %s (%s)', by_digits, c.target, concat_ws(', ',
        (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes) name), '(' || rowhold.digits_sql(c, quote_ident(c.column_name)) || ')'));
    END IF;
  ELSIF c.method <> 'MAX' AND NOT EXISTS (SELECT FROM pg_index, LATERAL (
        SELECT array_agg(CAST(attname AS text) ORDER BY place) AS names
        FROM unnest(CAST(indkey AS smallint[])) WITH ORDINALITY AS part (number, place)
        LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts) parts
      WHERE indrelid = c.target AND indisvalid AND (indpred IS NULL OR pg_get_expr(indpred, indrelid) = format('(%I IS NOT NULL)', c.column_name))
        AND pg_indexam_has_property((SELECT relam FROM pg_class WHERE oid = indexrelid), 'can_order')
        AND ((names[:cardinality(scopes)] @> scopes AND names[cardinality(scopes) + 1] = c.column_name)
          OR (indisunique AND names[1] = c.column_name AND (c.format IS NOT NULL OR names[2:] <@ scopes)))) THEN
    EXECUTE format('CREATE INDEX %I ON %s (%s) WHERE %I IS NOT NULL', 'rowhold_numbers_' || c.origin, c.target,
      (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes || c.column_name
        || CASE WHEN c.format IS NULL AND c.reset_period IS NOT NULL THEN c.date_column END) name), c.column_name);
  END IF;
END
$$;
