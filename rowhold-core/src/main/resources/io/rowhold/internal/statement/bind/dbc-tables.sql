SELECT schema_name AS c1, table_name AS c2, CASE WHEN is_view THEN 'V' WHEN remark LIKE '%Rowhold: NO_PRIMARY_INDEX%' THEN 'O' ELSE 'T' END AS c3,
  CASE WHEN remark || CHR(10) LIKE '%Rowhold: SET' || CHR(10) || '%' THEN 'N' ELSE 'Y' END AS c4,
  CAST(NULL AS VARCHAR) AS c5,
  NULLIF(REGEXP_REPLACE(remark, '(^|\n)Rowhold: [\s\S]*$', ''), '') AS c6,
  CAST(NULL AS VARCHAR) AS c7, CAST(NULL AS TIMESTAMP) AS c8, CAST(NULL AS TIMESTAMP) AS c9
FROM ({tables}) AS t
