-- Makes, finds and removes the triggers of ASSIGN ON INSERT and ASSIGN ON COMMIT.

CREATE OR REPLACE FUNCTION rowhold.remove_counter_triggers(counter bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  command text;
BEGIN
  FOR command IN SELECT format('DROP TRIGGER %I ON %s', tgname, tgrelid::regclass) FROM pg_trigger
    WHERE starts_with(ltrim(tgname, '~'), 'rowhold_' || counter || '_') AND tgparentid = 0
  LOOP
    EXECUTE command;
  END LOOP;
  IF to_regproc('rowhold.number_as_owner_' || counter) IS NOT NULL THEN
    EXECUTE 'DROP FUNCTION rowhold.number_as_owner_' || counter;
  END IF;
END
$$;

-- Triggers run in the order of their names, and the tilde puts the numbering after the table's own.
CREATE OR REPLACE FUNCTION rowhold.install_insert_triggers(c rowhold.counters, target regclass, is_number boolean)
  RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  offered text := format('length(current_setting(%L, true)) > 0', 'rowhold.offer_' || c.id);
  formulas text;
BEGIN
  SELECT ' || jsonb_build_object(' || string_agg(format('%L, CAST(%s AS %s)',
    attname, pg_get_expr(adbin, adrelid), format_type(atttypid, atttypmod)), ', ') || ')'
  INTO formulas FROM pg_attribute JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
  WHERE attrelid = target AND attgenerated <> '' AND attname = ANY (string_to_array(c.scopes, ',') || c.date_column);
  EXECUTE format('CREATE TRIGGER "~rowhold_%s_number" BEFORE INSERT ON %s FOR EACH ROW WHEN (%s OR %s)'
    ' EXECUTE FUNCTION rowhold.number_at_insert(%1$L, %5$L)', c.id, target,
    rowhold.unnumbered(c, 'NEW.' || quote_ident(c.column_name), is_number), offered, concat(rowhold.row_fields(c), formulas));
  EXECUTE format('CREATE TRIGGER rowhold_%s_stored AFTER INSERT ON %s FOR EACH ROW'
    ' WHEN (CASE WHEN %s THEN rowhold.take_offer(%1$s, NEW) END) EXECUTE FUNCTION rowhold.do_nothing()', c.id, target, offered);
  EXECUTE format('CREATE TRIGGER rowhold_%s_upsert BEFORE UPDATE OF %3$I ON %2$s FOR EACH ROW WHEN (%4$s)'
    ' EXECUTE FUNCTION rowhold.decline_offer(%1$L, %3$L)', c.id, target, c.column_name, offered);
END
$$;

-- A commit runs as the session's role, which may have no rights on a table that a SECURITY DEFINER
-- function has written. So this makes a trigger function that runs as the table's owner, and never as
-- more, since its UPDATE fires the owner's triggers. False if this role or that may not create it.
CREATE OR REPLACE FUNCTION rowhold.make_owners_function(counter bigint, target regclass) RETURNS boolean
  LANGUAGE plpgsql AS $$
DECLARE
  routine text := 'rowhold.number_as_owner_' || counter;
  owned record;
BEGIN
  SELECT relowner::regrole AS role, relnamespace::regnamespace AS home INTO owned FROM pg_class WHERE oid = target;
  EXECUTE format('CREATE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER'
    ' SET search_path = pg_catalog, %s, pg_temp AS %L', routine, owned.home,
    'BEGIN PERFORM rowhold.number_new_row(TG_ARGV[0]::bigint, TG_RELID, NEW.ctid, TG_ARGV[1]); RETURN NULL; END');
  EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', routine);
  EXECUTE format('ALTER FUNCTION %s OWNER TO %s', routine, owned.role);
  RETURN true;
EXCEPTION WHEN insufficient_privilege THEN
  RETURN false;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.install_commit_triggers(c rowhold.counters, target regclass, is_number boolean)
  RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  unnumbered text := rowhold.unnumbered(c, 'NEW.' || quote_ident(c.column_name), is_number);
  deferred text := 'CREATE CONSTRAINT TRIGGER rowhold_%1$s_%2$s AFTER INSERT ON %3$s INITIALLY DEFERRED'
    ' FOR EACH ROW WHEN (%4$s) EXECUTE FUNCTION rowhold.%5$s(%1$L, %6$L)';
  type_name text := CASE WHEN is_number THEN 'numeric' ELSE 'text' END;
  in_definer text := 'current_user <> coalesce(nullif(current_setting(''role''), ''none''), session_user)';
  stored record;
BEGIN
  SELECT attnotnull AS required, CASE
      WHEN atttypid = 'smallint'::regtype THEN 32767
      WHEN atttypid = 'numeric'::regtype AND atttypmod > 0 THEN 10::numeric ^ least(atttypmod >> 16, 10) - 1
      ELSE 2147483647 END::bigint AS room
  INTO STRICT stored FROM pg_attribute WHERE attrelid = target AND attname = c.column_name;
  IF stored.required AND NOT is_number THEN
    RAISE 'ASSIGN ON COMMIT has no placeholder for the text column %. Let it be NULL.', c.column_name
      USING ERRCODE = '0A000';
  ELSIF stored.required THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_placeholder BEFORE INSERT ON %s FOR EACH ROW'
      ' WHEN (NEW.%3$I IS NULL OR (%5$L AND NEW.%3$I = 0)) EXECUTE FUNCTION rowhold.give_placeholder(%1$L, %3$L, %4$L)',
      c.id, target, c.column_name, stored.room, rowhold.zero_is_dummy(c));
  ELSIF is_number AND rowhold.zero_is_dummy(c) THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_placeholder BEFORE INSERT ON %s FOR EACH ROW WHEN (NEW.%I = 0)'
      ' EXECUTE FUNCTION rowhold.give_placeholder(%1$L, %3$L)', c.id, target, c.column_name);
  END IF;
  IF rowhold.make_owners_function(c.id, target) THEN
    EXECUTE format(deferred, c.id, 'definer', target, unnumbered || ' AND ' || in_definer, 'number_as_owner_' || c.id, type_name);
  ELSE
    in_definer := 'false';
  END IF;
  EXECUTE format(deferred, c.id, 'number', target, unnumbered || ' AND NOT ' || in_definer, 'number_at_commit', type_name);
  EXECUTE format('CREATE TRIGGER rowhold_%s_keep BEFORE UPDATE OF %3$I ON %2$s FOR EACH ROW WHEN (%4$s)'
    ' EXECUTE FUNCTION rowhold.keep_number(%1$L, %3$L)', c.id, target, c.column_name, unnumbered);
  EXECUTE format('CREATE TRIGGER rowhold_%s_gap AFTER DELETE ON %s FOR EACH ROW'
    ' WHEN (current_setting(%L, true) = ''on'' AND age(OLD.xmin) <= 0 AND NOT %s) EXECUTE FUNCTION rowhold.refuse_gap()',
    c.id, target, 'rowhold.numbered_' || c.id, rowhold.unnumbered(c, 'OLD.' || quote_ident(c.column_name), is_number));
END
$$;

-- With this search path, the formulas that the triggers keep name the schema of all that they use.
CREATE OR REPLACE FUNCTION rowhold.install_triggers_on(c rowhold.counters, target regclass) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET datestyle = 'ISO' AS $$
DECLARE
  is_number boolean;
BEGIN
  SELECT typcategory = 'N' INTO STRICT is_number FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = target AND attname = c.column_name;
  PERFORM rowhold.remove_counter_triggers(c.id);
  IF c.assign_on = 'ON_INSERT' THEN
    PERFORM rowhold.install_insert_triggers(c, target, is_number);
  ELSE
    PERFORM rowhold.install_commit_triggers(c, target, is_number);
  END IF;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.install_counter_triggers(counter bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  PERFORM rowhold.install_triggers_on(c, CAST(format('%I.%I', c.table_schema, c.table_name) AS regclass));
END
$$;

CREATE OR REPLACE FUNCTION rowhold.counter_triggers_work(counter bigint) RETURNS boolean
  LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  c rowhold.counters;
  target regclass;
  members oid[];
  prefix text := 'rowhold_' || counter;
  needed name[] := ARRAY['~' || prefix || '_number', prefix || '_stored', prefix || '_upsert'];
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE id = counter;
  target := to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name));
  IF c.assign_on = 'ON_COMMIT' THEN
    needed := ARRAY[prefix || '_number', prefix || '_keep', prefix || '_gap'];
    IF (SELECT attnotnull FROM pg_attribute WHERE attrelid = target AND attname = c.column_name) THEN
      needed := needed || (prefix || '_placeholder')::name;
    END IF;
    IF to_regproc('rowhold.number_as_owner_' || counter) IS NOT NULL THEN
      needed := needed || (prefix || '_definer')::name;
    END IF;
  END IF;
  IF EXISTS (SELECT FROM pg_partitioned_table WHERE partrelid = target) THEN
    members := ARRAY(SELECT relid FROM pg_partition_tree(target));
  END IF;
  RETURN count(*) = cardinality(needed) * coalesce(cardinality(members), 1) FROM pg_trigger
  WHERE tgrelid = ANY (coalesce(members, ARRAY[target::oid])) AND tgname = ANY (needed)
    AND tgenabled::text IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END);
END
$$;

GRANT EXECUTE ON FUNCTION rowhold.install_insert_triggers, rowhold.make_owners_function,
  rowhold.install_commit_triggers, rowhold.install_triggers_on TO PUBLIC;
