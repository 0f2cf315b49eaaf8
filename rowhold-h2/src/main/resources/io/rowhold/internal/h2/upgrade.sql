-- The columns that format version 2 adds.
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS origin BIGINT;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS labels VARCHAR;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS earlier_formats VARCHAR;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS first_month INTEGER DEFAULT 1 NOT NULL;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS assign_when VARCHAR;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS chronological BOOLEAN;
ALTER TABLE rowhold.counters ADD COLUMN IF NOT EXISTS sealed VARCHAR;
