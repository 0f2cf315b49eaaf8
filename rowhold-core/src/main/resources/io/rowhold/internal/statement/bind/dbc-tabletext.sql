SELECT c1, c2, c3, c7 FROM ({objects}) AS o WHERE c7 IS NOT NULL
