SELECT c1, c2 FROM ({objects}) AS o WHERE c3 = 'F'
