SELECT CAST(schema_name AS VARCHAR) AS c1, CAST(schema_owner AS VARCHAR) AS c2, 'D' AS c3, CAST(NULL AS VARCHAR) AS c4
FROM information_schema.schemata
WHERE schema_name NOT IN ('information_schema', 'rowhold')
  AND LEFT(schema_name, 3) <> 'pg_' AND LEFT(schema_name, 8) <> 'rowhold_'
