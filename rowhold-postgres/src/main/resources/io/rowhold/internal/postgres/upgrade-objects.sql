-- Moves each counter and procedure of format version 1 into its own schema.

DO $$
DECLARE
  former_owner regrole := (SELECT relowner FROM pg_class WHERE oid = 'rowhold.counter_values'::regclass);
  old record;
  c rowhold.counter;
  command text;
BEGIN
  FOR old IN SELECT DISTINCT schema_name FROM (SELECT schema_name FROM rowhold_counters_1 UNION SELECT schema_name FROM rowhold_procedures_1) used
    WHERE to_regnamespace(quote_ident(schema_name)) IS NULL
  LOOP
    EXECUTE format('CREATE SCHEMA %I AUTHORIZATION %s', old.schema_name, former_owner);
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO PUBLIC', old.schema_name);
  END LOOP;

  FOR old IN SELECT * FROM rowhold_counters_1 LOOP
    c := jsonb_populate_record(CAST(NULL AS rowhold.counter), to_jsonb(old) - 'target' || jsonb_build_object(
      'origin', old.id, 'scopes', string_to_array(old.scopes, ','), 'labels', string_to_array(old.scopes, ','),
      'earlier_formats', '{}', 'first_month', 1, 'chronological', false, 'sealed', '{}',
      'table_schema', (rowhold.names_of(old.target, 0))[1], 'table_name', (rowhold.names_of(old.target, 0))[2]));
    -- A counter has outlasted its table. It keeps its values, as one with no FOR.
    IF old.table_name IS NOT NULL AND EXISTS (SELECT unnest(array_remove(c.column_name || c.scopes || c.date_column, NULL))
        EXCEPT SELECT attname FROM pg_attribute WHERE attrelid = old.target) THEN
      IF old.numbering IS NOT NULL THEN
        RAISE 'A column that the counter %.% needs has been renamed or dropped. Give it its name back, or drop the counter.',
          c.schema_name, c.name USING ERRCODE = '42703';
      END IF;
      SELECT NULL, NULL, NULL, NULL, NULL INTO c.table_schema, c.table_name, c.column_name, c.date_column, c.assign_on;
      CONTINUE WHEN c.method = 'MAX';
    END IF;
    IF to_regclass('rowhold.counter_' || c.id) IS NOT NULL THEN
      EXECUTE format('ALTER SEQUENCE rowhold.counter_%s SET SCHEMA %I', c.id, c.schema_name);
      EXECUTE format('ALTER SEQUENCE %I.counter_%s RENAME TO %I', c.schema_name, c.id, rowhold.object_name('sequence', c.name));
    END IF;
    IF NOT rowhold.add_counter(to_jsonb(c)) THEN
      RAISE 'The counter %.% is for a column that another numbers too. Drop one of them.', c.schema_name, c.name USING ERRCODE = '42710';
    END IF;
    c := rowhold.counter_named(c.schema_name, c.name);
    IF c.target IS NULL THEN
      PERFORM rowhold.give_counter(c, former_owner);
    END IF;
    -- Spellings that the table takes for one scope had a series each. The highest goes on.
    IF c.method IN ('ROW', 'AUTONOMOUS') AND c.locator IS NULL THEN
      PERFORM rowhold.raise_counter(c, 'SELECT * FROM rowhold.counter_values WHERE counter_id = ' || c.id);
      DELETE FROM rowhold.counter_values WHERE counter_id = c.id;
    END IF;
    PERFORM rowhold.equip_counter(c.schema_name, c.name);

    -- Whoever could read or draw still can, and triggers fire in the same sessions as before.
    FOR command IN
      SELECT format('GRANT %s ON %s TO %s', privilege_type, rowhold.object_of(c, part),
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END)
      FROM (SELECT coalesce(relacl, acldefault('r', relowner)) FROM pg_class WHERE oid = 'rowhold.counter_values'::regclass
          UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = 'rowhold.counter_values'::regclass) lists (list),
        aclexplode(list), unnest(ARRAY['counter', 'voids']) part
      WHERE privilege_type = 'SELECT' OR (part = 'counter' AND privilege_type IN ('INSERT', 'UPDATE'))
      UNION ALL SELECT format('ALTER TABLE %s %s TRIGGER %I', c.target,
        CASE old.tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE REPLICA' END, name)
      FROM rowhold.trigger_statements(c) WHERE old.tgenabled <> 'O'
    LOOP
      EXECUTE command;
    END LOOP;
  END LOOP;

  -- Version 1 didn't record who wrote a procedure. A role gets only those that it could have made now.
  FOR old IN SELECT *, format('%I.%I', schema_name, rowhold.object_name('procedure', name)) AS routine FROM rowhold_procedures_1 LOOP
    EXECUTE format('CREATE FUNCTION %s(OUT name text, OUT source text) LANGUAGE sql AS %L', old.routine,
      'SELECT $name$' || replace(old.name, '$', '$ ') || '$name$, $source$' || replace(old.source, '$', '$ ') || '$source$');
    IF has_schema_privilege(old.owner, old.schema_name, 'CREATE') THEN
      EXECUTE format('ALTER FUNCTION %s OWNER TO %s', old.routine, CAST(old.owner AS regrole));
    END IF;
  END LOOP;
  DROP TABLE rowhold_counters_1, rowhold_procedures_1;
END
$$;
