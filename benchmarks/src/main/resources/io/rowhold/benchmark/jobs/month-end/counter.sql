CREATE COUNTER invoices FOR invoice (code) PER (entity)
  FORMAT '{entity}-{YYYY}-{N:6}' RESET YEARLY BY issued ASSIGN ON INSERT;
