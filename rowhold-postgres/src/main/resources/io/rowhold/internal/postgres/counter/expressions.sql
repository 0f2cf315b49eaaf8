-- Writes the expressions of a counter's functions. They spell scopes, periods and values as the Java
-- code does, whatever the session's settings are. Each argument of type text is SQL.

-- Replaces each @key@. What is put in is not read again.
CREATE FUNCTION rowhold.fill(template text, words jsonb) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN (SELECT string_agg(CASE WHEN place % 2 = 1 THEN piece ELSE coalesce(words ->> piece, 'NULL') END, '' ORDER BY place)
    FROM string_to_table(template, '@') WITH ORDINALITY AS pieces (piece, place));

-- A column's value as a scope has it, and as a seal does. NULL for a type with no such text.
CREATE FUNCTION rowhold.text_sql(facts rowhold.column_facts, value text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN format(CASE
    WHEN facts.base_type = 'numeric' THEN 'CAST(trim_scale(%s) AS text)'
    WHEN facts.base_type IN ('date', 'time', 'timestamp') THEN '(to_jsonb(%s) #>> ''{}'')'
    WHEN facts.base_type = 'timestamptz' THEN '((to_jsonb(%s AT TIME ZONE ''UTC'') #>> ''{}'') || ''Z'')'
    WHEN facts.base_type IN ('float4', 'float8') THEN 'encode(float8send(%s), ''hex'')'
    WHEN facts.base_type = 'bytea' THEN 'encode(%s, ''hex'')'
    WHEN facts.base_type IN ('int2', 'int4', 'int8', 'bool', 'uuid', 'json', 'jsonb') OR facts.category IN ('S', 'E')
      THEN 'CAST(%s AS text)' END, value);

-- The widest type that keeps the use of the column's index.
CREATE FUNCTION rowhold.wide_type(facts rowhold.column_facts) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN CASE WHEN facts.base_type IN ('int2', 'int4', 'int8') THEN 'bigint'
    WHEN facts.base_type IN ('numeric', 'bpchar', 'date', 'uuid') THEN facts.base_type ELSE 'text' END;

-- The values of a row's scope. The row is a name.
CREATE FUNCTION rowhold.scopes_sql(c rowhold.counter, source text) RETURNS text[] LANGUAGE sql STABLE
  RETURN ARRAY(SELECT rowhold.text_sql(rowhold.column_of(c.target, name), format('%s.%I', source, name))
    FROM unnest(c.scopes) WITH ORDINALITY AS scope (name, place) WHERE c.target IS NOT NULL ORDER BY place);

CREATE FUNCTION rowhold.array_sql(elements text[]) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN 'CAST(ARRAY[' || array_to_string(elements, ', ') || '] AS text[])';

CREATE FUNCTION rowhold.day_sql(c rowhold.counter, source text) RETURNS text LANGUAGE sql STABLE
  RETURN CASE WHEN c.date_column IS NULL THEN 'CAST(NULL AS date)'
    WHEN (rowhold.column_of(c.target, c.date_column)).base_type = 'timestamptz'
      THEN format('CAST(%s.%I AT TIME ZONE %L AS date)', source, c.date_column, c.time_zone)
    ELSE format('CAST(%s.%I AS date)', source, c.date_column) END;

-- The array "scopes" as one text. Values that their column takes for equal give the same.
CREATE FUNCTION rowhold.scope_key_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN (SELECT coalesce(string_agg(format('replace(replace(%s, chr(92), repeat(chr(92), 2)), '','', chr(92) || '','')',
      format(CASE WHEN (rowhold.scope_columns(c))[i].ignores_case THEN 'upper(rtrim(scopes[%s]))' ELSE 'scopes[%s]' END, i)),
    ' || '','' || ' ORDER BY i), '''''') FROM generate_subscripts(c.scopes, 1) i);

-- Compares columns of the row "r" with the array "scopes", as their table does.
CREATE FUNCTION rowhold.scope_test_sql(c rowhold.counter, columns rowhold.column_facts[]) RETURNS text LANGUAGE sql STABLE
  RETURN (SELECT coalesce(string_agg(format(CASE WHEN (rowhold.scope_columns(c))[i].ignores_case
        THEN 'pg_catalog.upper(pg_catalog.rtrim(r.%I)) = pg_catalog.upper(pg_catalog.rtrim(scopes[%s]))'
        ELSE 'r.%I OPERATOR(pg_catalog.=) CAST(scopes[%s] AS %s)' END,
      columns[i].name, i, rowhold.wide_type(columns[i])), ' AND '), 'true')
    FROM generate_subscripts(columns, 1) i);

CREATE FUNCTION rowhold.date_sql(day text, pattern text, shift_months integer) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN format('pg_catalog.to_char(%s + interval ''%s months'', %L)', day, shift_months, pattern);

CREATE FUNCTION rowhold.period_sql(c rowhold.counter, day text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN CASE WHEN c.reset_period IS NULL THEN 'CAST('''' AS text)' ELSE rowhold.date_sql(day, CASE c.reset_period
    WHEN 'YEARLY' THEN 'YYYY' WHEN 'QUARTERLY' THEN 'YYYY-"Q"Q' WHEN 'MONTHLY' THEN 'YYYY-MM'
    WHEN 'WEEKLY' THEN 'IYYY-"W"IW' ELSE 'YYYY-MM-DD' END, 1 - c.first_month) END;

-- Finds the rows "r" of the series that "scopes" and "day" name. A period that the
-- FORMAT prints is left to the test of the value.
CREATE FUNCTION rowhold.series_test_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE
  RETURN rowhold.scope_test_sql(c, rowhold.scope_columns(c)) || CASE WHEN c.format IS NULL AND c.reset_period IS NOT NULL
    THEN format(' AND r.%I OPERATOR(pg_catalog.>=) (day - %2$s) AND r.%1$I OPERATOR(pg_catalog.<=) (day + %2$s) AND %3$s = %4$s', c.date_column,
      CASE c.reset_period WHEN 'YEARLY' THEN 368 WHEN 'QUARTERLY' THEN 94 WHEN 'MONTHLY' THEN 33 WHEN 'WEEKLY' THEN 9 ELSE 2 END,
      rowhold.period_sql(c, rowhold.day_sql(c, 'r')), rowhold.period_sql(c, 'day'))
    ELSE '' END;

-- The pieces of a FORMAT. Each is literal text, the number with its width, a scope or a part of the date.
CREATE FUNCTION rowhold.pieces(c rowhold.counter, format text)
  RETURNS TABLE (literal text, width integer, scope integer, part text, pattern text, shift_months integer)
  LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  piece text;
  field boolean := true;
  weekly boolean := strpos(format, '{WW}') > 0 AND NOT c.labels && '{WW,ww}';
BEGIN
  FOREACH piece IN ARRAY string_to_array(translate(coalesce(format, '{N}'), '}', '{'), '{') LOOP
    field := NOT field;
    SELECT NULL, NULL, NULL, NULL INTO literal, width, scope, part;
    IF NOT field THEN
      literal := piece;
    ELSIF split_part(piece, ':', 1) = 'N' THEN
      width := coalesce(nullif(substr(piece, 3), ''), '1');
    ELSIF piece NOT IN ('YYYY', 'YY', 'MM', 'DD') AND c.labels && ARRAY[piece, lower(piece)] THEN
      scope := coalesce(array_position(c.labels, piece), array_position(c.labels, lower(piece)));
    ELSE
      part := piece;
    END IF;
    pattern := CASE WHEN part IN ('FY', 'FYE') THEN 'YYYY' WHEN part IN ('FY:2', 'FYE:2') THEN 'YY' WHEN part = 'WW' THEN 'IW'
      WHEN weekly AND part IN ('YYYY', 'YY') THEN 'I' || substr(part, 2) ELSE part END;
    shift_months := CASE WHEN part IN ('FY', 'FY:2', 'Q') THEN 1 - c.first_month
      WHEN part IN ('FYE', 'FYE:2') THEN (13 - c.first_month) % 12 ELSE 0 END;
    RETURN NEXT;
  END LOOP;
END
$$;

-- The value for a number, "scopes" and "day". Alone, lpad would cut digits off.
CREATE FUNCTION rowhold.print_sql(c rowhold.counter, number text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN (SELECT string_agg(CASE WHEN literal IS NOT NULL THEN quote_literal(literal)
      WHEN width IS NOT NULL THEN format(CASE width WHEN 1 THEN 'CAST(%1$s AS text)'
        ELSE 'lpad(CAST(%1$s AS text), greatest(length(CAST(%1$s AS text)), %2$s), ''0'')' END, number, width)
      WHEN scope IS NOT NULL THEN format('scopes[%s]', scope)
      ELSE rowhold.date_sql('day', pattern, shift_months) END, ' || ' ORDER BY ordinality)
    FROM rowhold.pieces(c, coalesce(c.format, '{N}')) WITH ORDINALITY WHERE literal IS DISTINCT FROM '');

-- The part of a FORMAT that tells a period's year.
CREATE FUNCTION rowhold.year_part(c rowhold.counter, format text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN (SELECT part FROM rowhold.pieces(c, format),
      array_position(ARRAY['FY', 'FYE', 'YYYY', 'FY:2', 'FYE:2', 'YY'], part) rank
    WHERE rank IS NOT NULL AND starts_with(pattern, 'I') = (c.reset_period = 'WEEKLY')
      AND (starts_with(part, 'F') OR c.first_month = 1 OR strpos(format, '{MM}') > 0)
    ORDER BY rank LIMIT 1);

-- A query for the period and the number of a value that fits one FORMAT.
CREATE FUNCTION rowhold.format_reading_sql(c rowhold.counter, format text, value text, scopes text[], day text) RETURNS text
  LANGUAGE plpgsql STABLE AS $$
DECLARE
  escape text := 'regexp_replace(%s, ''([!-/:-@[-`{-~])'', repeat(chr(92), 3) || ''1'', ''g'')';
  year_part text := rowhold.year_part(c, format);
  piece record;
  shape text := '''^''';
  parts jsonb := '{}';
  groups integer := 0;
  year text;
BEGIN
  FOR piece IN SELECT * FROM rowhold.pieces(c, format) LOOP
    IF piece.width IS NULL AND piece.part IS NULL THEN
      shape := shape || ' || ' || format(escape, coalesce(quote_literal(piece.literal), scopes[piece.scope]));
    ELSE
      groups := groups + 1;
      shape := shape || ' || ' || quote_literal('([0-9]' || coalesce('{' || length(piece.pattern) || '}', '+') || ')');
      parts := jsonb_build_object(coalesce(piece.part, 'N'), format('m[%s]', groups)) || parts;
      IF piece.part = year_part AND year IS NULL THEN
        year := format(CASE WHEN length(piece.pattern) = 4 THEN 'CAST(m[%s] AS integer)'
          ELSE '(CAST(m[%s] AS integer) + 30) %% 100 + 1970' END, groups);
      END IF;
    END IF;
  END LOOP;
  IF c.first_month > 1 THEN
    year := year || CASE WHEN starts_with(year_part, 'FYE') THEN ' - 1' WHEN starts_with(year_part, 'FY') THEN ''
      ELSE format(' - CAST(CAST(%s AS integer) < %s AS integer)', parts ->> 'MM', c.first_month) END;
  END IF;
  parts := parts || jsonb_build_object('year', format('lpad(CAST(%s AS text), 4, ''0'')', year), 'value', value, 'shape', shape,
    'quarter', coalesce(parts ->> 'Q', format('CAST((CAST(%s AS integer) + 2) / 3 AS text)', parts ->> 'MM')));
  parts := parts || jsonb_build_object('period', CASE WHEN c.format IS NULL OR c.reset_period IS NULL THEN rowhold.period_sql(c, day)
    ELSE rowhold.fill('@year@' || CASE c.reset_period WHEN 'YEARLY' THEN '' WHEN 'QUARTERLY' THEN ' || ''-Q'' || @quarter@'
      WHEN 'MONTHLY' THEN ' || ''-'' || @MM@' WHEN 'WEEKLY' THEN ' || ''-W'' || @WW@'
      ELSE ' || ''-'' || @MM@ || ''-'' || @DD@' END, parts) END);
  RETURN rowhold.fill('SELECT @period@, CAST(@N@ AS bigint) FROM regexp_match(@value@, @shape@ || ''$'') m'
    ' WHERE length(@N@) <= 18', parts);
END
$$;

CREATE FUNCTION rowhold.is_plain_number(c rowhold.counter) RETURNS boolean LANGUAGE sql STABLE
  RETURN c.format IS NULL AND (rowhold.column_of(c.target, c.column_name)).category = 'N';

-- A query for the period and the number of a row, which is a name. The latest FORMAT that fits counts.
CREATE FUNCTION rowhold.reading_sql(c rowhold.counter, source text) RETURNS text LANGUAGE sql STABLE
  RETURN CASE WHEN rowhold.is_plain_number(c)
    THEN format('SELECT %s, CAST(%s.%I AS bigint)', rowhold.period_sql(c, rowhold.day_sql(c, source)), source, c.column_name)
    ELSE (SELECT string_agg(rowhold.format_reading_sql(c, each_format, format('CAST(%s.%I AS text)', source, c.column_name),
        rowhold.scopes_sql(c, source), rowhold.day_sql(c, source)), ' UNION ALL ' ORDER BY place) || ' LIMIT 1'
      FROM unnest(coalesce(c.format, '{N}') || c.earlier_formats) WITH ORDINALITY AS formats (each_format, place)) END;

-- Tells a row, which is a name, that has no number: NULL, a placeholder, or a 0 that the counter can't give.
CREATE FUNCTION rowhold.unnumbered_sql(c rowhold.counter, source text) RETURNS text LANGUAGE sql STABLE
  RETURN format(CASE
    WHEN (rowhold.column_of(c.target, c.column_name)).category <> 'N' THEN '(%s IS NULL)'
    WHEN c.method <> 'PROCEDURE' AND (c.start_with > 0 OR left(coalesce(c.format, '{N'), 2) <> '{N')
      THEN CASE c.assign_on WHEN 'ON_COMMIT' THEN '((%s > 0) IS NOT TRUE)' ELSE '((%s <> 0) IS NOT TRUE)' END
    ELSE CASE c.assign_on WHEN 'ON_COMMIT' THEN '((%s >= 0) IS NOT TRUE)' ELSE '(%s IS NULL)' END END, format('%s.%I', source, c.column_name));

-- Whether the counter's table, or that of its COLUMN, and some columns have the names that they have now.
CREATE FUNCTION rowhold.same_names_sql(c rowhold.counter, part text, relation regclass, columns integer[]) RETURNS text
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
  RETURN concat_ws(' AND ',
    (SELECT string_agg(format('(pg_identify_object_as_address(''pg_class''::regclass, to_regclass(%L), %s)).object_names[3] = %L',
      relation, number, (rowhold.names_of(relation, number))[3]), ' AND ') FROM (SELECT DISTINCT unnest(columns) ORDER BY 1) used (number)),
    (SELECT format('EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass(%L) AND stxname = %L'
        ' AND stxnamespace = to_regnamespace(%L))', relation, stxname, quote_ident(c.schema_name))
      FROM pg_statistic_ext WHERE stxrelid = relation AND stxname = rowhold.object_name(part, c.name) LIMIT 1));

-- Whether the columns that the counter reads have the types that they have now.
CREATE FUNCTION rowhold.same_types_sql(c rowhold.counter) RETURNS text LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
  RETURN (SELECT string_agg(format('(SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid'
      ' WHERE attrelid = to_regclass(%L) AND attname = %L) = %L', c.target, attname, typname), ' AND ' ORDER BY attnum)
    FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = c.target AND attnum = ANY (rowhold.used_columns(c)));
