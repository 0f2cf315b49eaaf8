SELECT (SELECT count(*) || ' charges of ' || max(running) FROM charge) || ', ' || (SELECT count(*) FROM held_back) || ' held back, ' || md5(concat(
  (SELECT string_agg(l::text, '' ORDER BY id) FROM line l),
  (SELECT string_agg(c::text, '' ORDER BY line) FROM charge c),
  (SELECT string_agg(h::text, '' ORDER BY line) FROM held_back h)))
