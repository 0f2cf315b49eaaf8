-- Puts a counter's triggers on its FOR table.

-- Triggers run in the order of their names, and the tilde puts the numbering after the table's own.
-- A statement has %1$I for the name, %2$s for the table and %3$s for the number of row triggers.
CREATE FUNCTION rowhold.trigger_statements(c rowhold.counter) RETURNS TABLE (name text, statement text, per_row boolean)
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  WITH words (words, facts) AS (
    SELECT jsonb_build_object('column', quote_ident(c.column_name),
      'new_unnumbered', rowhold.unnumbered_sql(c, 'NEW'), 'old_unnumbered', rowhold.unnumbered_sql(c, 'OLD'),
      'offered', format('length(current_setting(%L, true)) > 0', 'rowhold.offer_' || c.origin),
      'numbered', format('current_setting(%L, true) <> ''''', 'rowhold.numbered_' || c.origin),
      'linking', format('current_setting(%L, true) = CAST(OLD.ctid AS text) AND has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION'')',
        'rowhold.linking_' || c.origin, rowhold.object_of(c, 'counter')),
      'take', rowhold.object_of(c, 'take'), 'or_update', CASE WHEN c.assign_when IS NULL THEN '' ELSE 'OR UPDATE' END),
      rowhold.column_of(c.target, c.column_name))
  SELECT replace(name, '*', 'rowhold_' || c.origin || '_'),
    format('CREATE %s TRIGGER %%1$I %s ON %%2$s %s EXECUTE FUNCTION %s(%L, %%3$s)', CASE event WHEN 'commit' THEN 'CONSTRAINT' END,
      replace(rowhold.fill(moment, words), '%', '%%'),
      coalesce(CASE event WHEN 'commit' THEN 'INITIALLY DEFERRED ' ELSE '' END
        || 'FOR EACH ROW WHEN (' || replace(rowhold.fill(test, words), '%', '%%') || ')', ''),
      replace(rowhold.object_of(c, CASE WHEN event IN ('stored', 'gap') THEN 'guard' ELSE 'trigger' END), '%', '%%'), event),
    test IS NOT NULL
  FROM words, LATERAL (VALUES
    ('~*number', 'number', 'BEFORE INSERT @or_update@', '@new_unnumbered@ OR @offered@', c.assign_on = 'ON_INSERT'),
    ('*stored', 'stored', 'AFTER INSERT @or_update@', 'CASE WHEN @offered@ THEN @take@(NEW.tableoid, NEW.ctid) END', c.assign_on = 'ON_INSERT'),
    ('~*upsert', 'upsert', 'BEFORE UPDATE OF @column@', '@offered@', c.assign_on = 'ON_INSERT' AND c.assign_when IS NULL),
    ('~*placeholder', 'placeholder', 'BEFORE INSERT', CASE WHEN c.start_with = 0 THEN 'NEW.@column@ IS NULL'
      WHEN (facts).required THEN '(NEW.@column@ <> 0) IS NOT TRUE' ELSE 'NEW.@column@ = 0' END,
      ((facts).required OR c.start_with > 0) AND c.assign_on = 'ON_COMMIT' AND (facts).category = 'N'),
    ('*commit', 'commit', 'AFTER INSERT @or_update@', '@new_unnumbered@', c.assign_on = 'ON_COMMIT'),
    ('~*keep', 'keep', 'BEFORE UPDATE OF @column@', '@new_unnumbered@', c.assign_on = 'ON_COMMIT'),
    -- SET CONSTRAINTS makes the server number rows before the commit, which no trigger can prevent.
    ('*gap', 'gap', 'AFTER DELETE', '@numbered@ AND age(OLD.xmin) <= 0 AND NOT @old_unnumbered@', c.assign_on = 'ON_COMMIT'),
    ('*link', 'chain', 'AFTER INSERT', 'NOT @new_unnumbered@', rowhold.has_chain(c)),
    ('*relink', 'chain', 'AFTER UPDATE', 'CASE WHEN @old_unnumbered@ THEN NOT @new_unnumbered@ AND (@linking@) IS NOT TRUE ELSE true END', rowhold.has_chain(c)),
    ('*unlink', 'chain', 'AFTER DELETE', 'NOT @old_unnumbered@', rowhold.has_chain(c)),
    ('*truncate', 'chain', 'BEFORE TRUNCATE', NULL, rowhold.has_chain(c))) triggers (name, event, moment, test, needed)
  WHERE needed AND c.target IS NOT NULL
$$;

-- Whether a counter's row triggers are all there, on each partition too, and would fire in this session.
-- Each has their number as its second argument.
CREATE FUNCTION rowhold.triggers_work(target regclass, origin bigint) RETURNS boolean
  LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  members oid[] := ARRAY[target];
BEGIN
  IF pg_partition_root(target) IS NOT NULL THEN
    members := ARRAY(SELECT relid FROM pg_partition_tree(target));
  END IF;
  RETURN coalesce(count(*) = cardinality(members) * max(CAST(split_part(encode(tgargs, 'escape'), chr(92) || '000', 2) AS integer)), false)
  FROM pg_trigger WHERE tgrelid = ANY (members) AND starts_with(ltrim(tgname, '~'), 'rowhold_' || origin || '_') AND tgtype & 1 = 1
    AND CAST(tgenabled AS text) IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END);
END
$$;

-- The counter that the caller knows of may have been dropped since.
CREATE FUNCTION rowhold.require_triggers(written regclass, known bigint) RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
  broken text;
BEGIN
  IF NOT rowhold.triggers_work(written, known) THEN
    SELECT c.name INTO broken FROM rowhold.counters_of(written) c WHERE c.assign_on IS NOT NULL AND NOT rowhold.triggers_work(written, c.origin);
    IF FOUND THEN
      RAISE 'A trigger of the counter % is disabled or missing, so this row would get no number. Enable it, or have the table''s owner run RESYNC COUNTER.',
        broken USING ERRCODE = '55000';
    END IF;
  END IF;
END
$$;

-- True only where that would pass. It is declared immutable, so that the server works it out as it plans a
-- call, and again when the table or the session's replication role changes. A change to a partition would not
-- make it do so, so a partitioned table gives false.
CREATE FUNCTION rowhold.triggers_known_to_work(written regclass, origin bigint) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN pg_partition_root(written) IS NULL AND current_setting('transaction_isolation') = 'read committed' AND rowhold.triggers_work(written, origin);
END
$$;

CREATE FUNCTION rowhold.remove_triggers(schema_name text, name text) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  command text;
BEGIN
  FOR command IN SELECT format('DROP TRIGGER %I ON %s', tgname, CAST(tgrelid AS regclass))
    FROM pg_proc JOIN pg_namespace space ON space.oid = pronamespace
    JOIN pg_depend ON refclassid = 'pg_proc'::regclass AND refobjid = pg_proc.oid AND classid = 'pg_trigger'::regclass
    JOIN pg_trigger ON pg_trigger.oid = objid
    WHERE nspname = schema_name AND proname IN (rowhold.object_name('trigger', name), rowhold.object_name('guard', name))
      AND tgparentid = 0 AND starts_with(ltrim(tgname, '~'), 'rowhold_')
  LOOP
    EXECUTE command;
  END LOOP;
END
$$;

-- A partition gets the row triggers by itself. A table that inherits gets none.
CREATE FUNCTION rowhold.install_triggers(c rowhold.counter) RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  command text;
BEGIN
  PERFORM rowhold.remove_triggers(c.schema_name, c.name);
  FOR command IN WITH wanted AS (SELECT * FROM rowhold.trigger_statements(c))
    SELECT format(statement, name, member, (SELECT count(*) FROM wanted WHERE per_row))
    FROM wanted, rowhold.family(c.target) member JOIN pg_class ON pg_class.oid = member
    WHERE relkind IN ('r', 'p') AND (member = c.target OR NOT (relispartition AND per_row))
  LOOP
    EXECUTE command;
  END LOOP;
END
$$;

-- Makes whatever a counter lacks. Unless something is missing, it needs no right.
CREATE FUNCTION rowhold.equip_counter(schema_name text, name text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counter := rowhold.counter_named(schema_name, name);
BEGIN
  IF has_table_privilege(c.home, 'UPDATE WITH GRANT OPTION') THEN
    PERFORM rowhold.tie_counter(c);
    PERFORM rowhold.build_counter(c);
  ELSE
    PERFORM rowhold.renewed(c.home, 'serve');
  END IF;
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.index_numbers(c);
  END IF;
  IF EXISTS (SELECT FROM rowhold.trigger_statements(c) wanted, rowhold.family(c.target) member JOIN pg_class ON pg_class.oid = member
      WHERE relkind IN ('r', 'p') AND NOT EXISTS (
        SELECT FROM pg_trigger WHERE tgrelid = member AND tgname = wanted.name AND CAST(tgenabled AS text) IN ('O', 'A'))) THEN
    PERFORM rowhold.install_triggers(c);
  END IF;
END
$$;

-- PostgreSQL alters the type of no column that a trigger's condition names. This runs such a statement.
CREATE FUNCTION rowhold.alter_numbered_table(target regclass, statement text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM rowhold.remove_triggers(schema_name, name) FROM rowhold.counters_of(target);
  EXECUTE statement;
  PERFORM rowhold.equip_counter(schema_name, name) FROM rowhold.counters_of(target);
END
$$;
