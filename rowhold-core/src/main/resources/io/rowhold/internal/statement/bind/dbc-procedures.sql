SELECT schema_name, name, 'P', 'N', NULL, NULL, source, NULL, NULL FROM ({procedures}) AS p
