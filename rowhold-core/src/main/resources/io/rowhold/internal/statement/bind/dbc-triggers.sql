SELECT c1, c2, c7 FROM ({objects}) AS o WHERE c3 = 'G'
