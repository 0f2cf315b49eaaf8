SELECT (SELECT count(*) FROM pick) || ' picks, ' || (SELECT count(*) FROM backorder) || ' articles short, ' || md5(concat(
  (SELECT string_agg(l::text, '' ORDER BY id) FROM lot l),
  (SELECT string_agg(o::text, '' ORDER BY id) FROM order_line o),
  (SELECT string_agg(p::text, '' ORDER BY id) FROM pick p),
  (SELECT string_agg(b::text, '' ORDER BY sku) FROM backorder b)))
