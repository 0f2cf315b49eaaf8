SELECT d, dow, dom, doy, n + 1 AS c5, (dom + 6) / 7 AS c6, (dom - dow + 7) / 7 AS c7, (doy - dow + 7) / 7 AS c8,
  (n + 1) / 7 AS c9, (m - 1) % 3 + 1 AS c10, m, (y - 1900) * 12 + m AS c12, (m + 2) / 3 AS c13,
  (y - 1900) * 4 + (m + 2) / 3 AS c14, y
FROM (
  SELECT n, d, (n + 1) % 7 + 1 AS dow, CAST(EXTRACT(DAY FROM d) AS INTEGER) AS dom, CAST(EXTRACT(DOY FROM d) AS INTEGER) AS doy,
    CAST(EXTRACT(MONTH FROM d) AS INTEGER) AS m, CAST(EXTRACT(YEAR FROM d) AS INTEGER) AS y
  FROM (
    SELECT CAST(n AS INTEGER) AS n, DATE '1900-01-01' + CAST(n AS INTEGER) AS d FROM generate_series(0, 73413) AS numbers (n)
  ) AS days
) AS parts
