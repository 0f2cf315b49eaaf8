SELECT schema_name AS c1, table_name AS c2,
  CAST(CASE WHEN kind = 'P' THEN 1 ELSE 4 * (place - has_primary) END AS INTEGER) AS c3,
  kind AS c4, CASE WHEN is_unique THEN 'Y' ELSE 'N' END AS c5,
  CASE WHEN kind = 'S' AND NOT is_unique AND LEFT(index_name, 8) <> 'rowhold_' THEN index_name END AS c6,
  column_name AS c7, CAST(column_position AS INTEGER) AS c8
FROM (
  SELECT k.*, DENSE_RANK() OVER (PARTITION BY schema_name, table_name ORDER BY kind <> 'P', kind, index_name) AS place,
    MAX(CASE WHEN kind = 'P' THEN 1 ELSE 0 END) OVER (PARTITION BY schema_name, table_name) AS has_primary
  FROM (
    SELECT i.*, CASE WHEN LEFT(index_name, 11) = 'rowhold_pi_' THEN 'P' WHEN is_primary THEN 'K' ELSE 'S' END AS kind
    FROM ({tables}) AS t JOIN ({indexes}) AS i ON i.schema_name = t.schema_name AND i.table_name = t.table_name
    WHERE LEFT(column_name, 8) <> 'rowhold_' AND LEFT(index_name, 12) NOT IN ('rowhold_set_', 'rowhold_key_')
  ) AS k
) AS numbered
