-- After this no row fails.
UPDATE customer SET country = 'DE' WHERE country = 'XX';
UPDATE subscription SET seats = 1 WHERE seats = 0;
