-- What version 1 made for each counter.

-- Each draw now looks its number up. This comes first, since it takes longest and lets readers in.
SELECT count(rowhold.index_numbers(c)) FROM rowhold.counters c
JOIN pg_class ON pg_class.oid = rowhold.counter_table(c)
WHERE relkind IN ('r', 'p') AND NOT EXISTS (
  SELECT unnest(string_to_array(c.scopes, ',') || c.column_name)
  EXCEPT SELECT attname FROM pg_attribute WHERE attrelid = pg_class.oid);

-- It kept a series for each spelling of a scope that ignores case. The highest goes on.
WITH misspelt AS (
  DELETE FROM rowhold.counter_values USING rowhold.counters c
  WHERE id = counter_id AND scope <> rowhold.scope_key(c, rowhold.scope_values(scope))
  RETURNING counter_id, rowhold.scope_key(c, rowhold.scope_values(scope)) AS scope, period, last_value)
INSERT INTO rowhold.counter_values AS known
SELECT counter_id, scope, period, max(last_value) FROM misspelt GROUP BY counter_id, scope, period
ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = greatest(known.last_value, excluded.last_value);

-- Each table gets this version's triggers, under whatever name it has now. They fire in the same
-- sessions as the old ones did. With a renamed column, both kinds only fail.
DO $$
DECLARE
  old record;
  renewed name;
BEGIN
  FOR old IN SELECT c AS counter, c.id, tgrelid::regclass AS target, tgenabled FROM rowhold.counters c
    JOIN pg_trigger ON tgname = 'rowhold_' || c.id || '_number' AND tgparentid = 0
    JOIN pg_attribute ON attrelid = tgrelid AND attname = c.column_name
    WHERE NOT EXISTS (SELECT FROM pg_trigger WHERE tgname = 'rowhold_' || c.id || '_gap')
  LOOP
    PERFORM rowhold.install_triggers_on(old.counter, old.target);
    FOR renewed IN SELECT tgname FROM pg_trigger WHERE tgrelid = old.target AND old.tgenabled <> 'O'
      AND starts_with(ltrim(tgname, '~'), 'rowhold_' || old.id || '_')
    LOOP
      EXECUTE format('ALTER TABLE %s %s TRIGGER %I', old.target,
        CASE old.tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE REPLICA' END, renewed);
    END LOOP;
  END LOOP;
END
$$;
