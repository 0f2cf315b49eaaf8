SELECT grantee_name AS c1 FROM ({grantees}) AS g WHERE NOT is_user
