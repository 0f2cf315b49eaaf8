-- Every INSERT must know whether its table has a counter, whatever the default privileges are. These
-- functions run with the caller's rights, so the grant allows nothing new.
GRANT SELECT ON rowhold.counters, rowhold.procedures TO PUBLIC;
GRANT USAGE ON TYPE rowhold.counter, rowhold.column_facts TO PUBLIC;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA rowhold TO PUBLIC;
