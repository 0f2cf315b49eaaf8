-- What jobs store. A role that runs jobs in this schema needs SELECT, INSERT, UPDATE and DELETE on each.

-- The query is a hash of its text and its values.
CREATE TABLE IF NOT EXISTS rowhold_job (
  job VARCHAR(200) NOT NULL PRIMARY KEY,
  key_columns VARCHAR NOT NULL,
  query_hash VARCHAR(36) NOT NULL,
  rows_total BIGINT NOT NULL
);

-- The rows that are still to do: those after one key, up to another. A job with no part is finished.
CREATE TABLE IF NOT EXISTS rowhold_job_part (
  job VARCHAR(200) NOT NULL,
  part INTEGER NOT NULL,
  place VARCHAR,
  last_key VARCHAR NOT NULL,
  PRIMARY KEY (job, part)
);

-- Each worker of each start.
CREATE TABLE IF NOT EXISTS rowhold_job_run (
  job VARCHAR(200) NOT NULL,
  run BIGINT NOT NULL,
  state VARCHAR(8) NOT NULL,
  started TIMESTAMP(6) WITH TIME ZONE NOT NULL,
  updated TIMESTAMP(6) WITH TIME ZONE NOT NULL,
  rows_done BIGINT NOT NULL,
  rows_skipped BIGINT NOT NULL,
  error VARCHAR,
  PRIMARY KEY (job, run)
);
