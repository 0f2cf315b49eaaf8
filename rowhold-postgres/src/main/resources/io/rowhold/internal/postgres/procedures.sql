SELECT CAST(nspname AS text) AS schema_name, replace(split_part(prosrc, '$name$', 2), '$ ', '$') AS name,
  replace(split_part(prosrc, '$source$', 2), '$ ', '$') AS source, proname
FROM pg_catalog.pg_proc JOIN pg_catalog.pg_namespace space ON space.oid = pronamespace
WHERE starts_with(proname, 'rowhold_procedure_') AND pronargs = 0
