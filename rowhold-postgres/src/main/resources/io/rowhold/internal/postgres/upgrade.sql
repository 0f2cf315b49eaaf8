-- Brings Rowhold's own objects to format version 2. Run this in one transaction.

DO $$
BEGIN
  IF (SELECT format_version FROM rowhold.environment FOR UPDATE) > 2 THEN
    RAISE 'The schema rowhold has a later format version than 2. Use a later Rowhold.';
  END IF;
END
$$;
UPDATE rowhold.environment SET format_version = 2;
