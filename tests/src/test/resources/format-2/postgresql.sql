SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA rowhold;
CREATE TYPE rowhold.column_facts AS (
	name text,
	number integer,
	base_type text,
	category "char",
	modifier integer,
	required boolean,
	ignores_case boolean,
	upper_case boolean,
	formula text,
	inputs integer[]
);
CREATE TYPE rowhold.counter AS (
	id bigint,
	origin bigint,
	schema_name text,
	name text,
	home regclass,
	target regclass,
	table_schema text,
	table_name text,
	column_name text,
	scopes text[],
	labels text[],
	method text,
	source_schema text,
	source_name text,
	source_column text,
	locator text,
	cache_size integer,
	start_with bigint,
	increment_by bigint,
	max_value bigint,
	format text,
	earlier_formats text[],
	reset_period text,
	first_month integer,
	date_column text,
	time_zone text,
	assign_on text,
	assign_when text,
	chronological boolean,
	sealed text[],
	search_path text
);
CREATE FUNCTION public.rowhold_commit_receipts(written oid, place tid, new_row anyelement) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_column
<<own>>
DECLARE
  at tid := place;
  waits boolean;
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF false THEN
    IF NOT public.rowhold_when_receipts(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  FOR attempt IN 1 .. 2 LOOP
    IF written = CAST('public.receipt' AS regclass) THEN
      SELECT ((r.num > 0) IS NOT TRUE) AND (true), CAST(ARRAY[] AS text[]), CAST(NULL AS date) INTO waits, scopes, day
      FROM ONLY public.receipt r WHERE r.ctid = own.at;
    ELSE
      EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', '((r.num > 0) IS NOT TRUE) AND (true), CAST(ARRAY[] AS text[]), CAST(NULL AS date)', CAST(written AS regclass))
      INTO waits, scopes, day USING at;
    END IF;
    EXIT WHEN scopes IS NOT NULL;
    at := currtid2(CAST(CAST(written AS regclass) AS text), at);
  END LOOP;
  IF waits THEN
    
    value := public.rowhold_draw_receipts(scopes, day, true, true);
    new_row.num := value;
    noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
    noted := set_config('rowhold.numbered_7249752324439622741', '.', true);
    IF written = CAST('public.receipt' AS regclass) THEN
      noted := set_config('search_path', 'public, "$user", public, pg_temp', true);
      UPDATE ONLY public.receipt r SET num = new_row.num WHERE r.ctid = own.at
      RETURNING r.num OPERATOR(pg_catalog.=) new_row.num INTO waits;
    ELSE
      value := format('UPDATE ONLY %s r SET %I = $1 WHERE r.ctid = $2 RETURNING r.%2$I OPERATOR(pg_catalog.=) $1',
        CAST(written AS regclass), 'num');
      noted := set_config('search_path', 'public, "$user", public, pg_temp', true);
      EXECUTE value INTO waits USING new_row.num, at;
    END IF;
    noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    IF waits THEN
      RETURN NULL;
    END IF;
  ELSIF scopes IS NOT NULL OR NOT row_security_active(written) THEN
    RETURN NULL;
  END IF;
  RAISE 'A trigger or a row policy keeps the counter % from a new row of %.', 'receipts', 'public.receipt'
    USING ERRCODE = '42501', HINT = 'Let the table''s owner read and update the rows that are inserted.';
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$_$;
CREATE FUNCTION public.rowhold_current_by_itself(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 3)).object_names[3] = 'autonomous' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_itself' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'autonomous') = 'int4' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))), false);
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$$;
CREATE FUNCTION public.rowhold_current_by_max(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 1)).object_names[3] = 'highest' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_max' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'highest') = 'int4' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))), false);
END
-- 3032a47b0296580c8de58598cd4e99b9$$;
CREATE FUNCTION public.rowhold_current_by_rule(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 4)).object_names[3] = 'ruled' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_rule' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'ruled') = 'int4' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))), false);
END
-- de6552e5849546efc069a2430e96b249$$;
CREATE FUNCTION public.rowhold_current_by_sequence(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 2)).object_names[3] = 'sequenced' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_sequence' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'sequenced') = 'int4' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))), false);
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$$;
CREATE FUNCTION public.rowhold_current_invoices(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.invoice'), 2)).object_names[3] = 'issued' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.invoice'), 3)).object_names[3] = 'code' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.invoice') AND stxname = 'rowhold_for_invoices' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.invoice') AND attname = 'issued') = 'date' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.invoice') AND attname = 'code') = 'varchar' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.invoice'))), false);
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_current_purchases(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.purchase'), 1)).object_names[3] = 'customer' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.purchase'), 2)).object_names[3] = 'num' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.purchase') AND stxname = 'rowhold_for_purchases' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.purchase') AND attname = 'customer') = 'int4' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.purchase') AND attname = 'num') = 'int4' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 1)).object_names[3] = 'id' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 6)).object_names[3] = 'last_order' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.customer') AND stxname = 'rowhold_source_purchases' AND stxnamespace = to_regnamespace('public')) AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.purchase'))), false);
END
-- 8f072b1e2a498d01febb8c2551927d38$$;
CREATE FUNCTION public.rowhold_current_receipts(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.receipt'), 2)).object_names[3] = 'num' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.receipt') AND stxname = 'rowhold_for_receipts' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.receipt') AND attname = 'num') = 'int8' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.receipt'))), false);
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$$;
CREATE FUNCTION public.rowhold_current_vouchers(target regclass, source regclass, as_owner boolean) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  RETURN coalesce((pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 2)).object_names[3] = 'issued' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 3)).object_names[3] = 'status' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 4)).object_names[3] = 'total' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 5)).object_names[3] = 'code' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.voucher') AND stxname = 'rowhold_for_vouchers' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'issued') = 'date' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'status') = 'varchar' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'total') = 'numeric' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'code') = 'varchar' AND true AND (NOT as_owner OR (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.voucher'))), false);
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_definition_by_itself() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 5095942671656782865, "name": "by_itself", "labels": [], "method": "AUTONOMOUS", "origin": 5095942671656782865, "scopes": [], "sealed": [], "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "ticket", "column_name": "autonomous", "first_month": 1, "search_path": "\"\u0024user\", public", "increment_by": 1, "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_by_max() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 4539797137383134226, "name": "by_max", "labels": [], "method": "MAX", "origin": 4539797137383134226, "scopes": [], "sealed": [], "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "ticket", "column_name": "highest", "first_month": 1, "search_path": "\"\u0024user\", public", "increment_by": 1, "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_by_rule() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 721171108021496171, "name": "by_rule", "labels": [], "method": "PROCEDURE", "origin": 721171108021496171, "scopes": [], "sealed": [], "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "ticket", "column_name": "ruled", "first_month": 1, "search_path": "\"\u0024user\", public", "source_name": "next_even", "increment_by": 1, "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_by_sequence() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 8186624379786294989, "name": "by_sequence", "labels": [], "method": "SEQUENCE", "origin": 8186624379786294989, "scopes": [], "sealed": [], "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "ticket", "column_name": "sequenced", "first_month": 1, "search_path": "\"\u0024user\", public", "increment_by": 1, "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_invoices() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 6704839991875968586, "name": "invoices", "format": "INV-{YYYY}-{N:4}", "labels": [], "method": "ROW", "origin": 6704839991875968586, "scopes": [], "sealed": [], "assign_on": "ON_INSERT", "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "invoice", "column_name": "code", "date_column": "issued", "first_month": 1, "search_path": "\"\u0024user\", public", "increment_by": 1, "reset_period": "YEARLY", "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_purchases() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 9060566865205384033, "name": "purchases", "labels": ["customer"], "method": "COLUMN", "origin": 9060566865205384033, "scopes": ["customer"], "sealed": [], "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "purchase", "column_name": "num", "first_month": 1, "search_path": "\"\u0024user\", public", "source_name": "customer", "increment_by": 1, "chronological": false, "source_column": "last_order", "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_receipts() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 7249752324439622741, "name": "receipts", "labels": [], "method": "ROW", "origin": 7249752324439622741, "scopes": [], "sealed": [], "assign_on": "ON_COMMIT", "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 100, "table_name": "receipt", "column_name": "num", "first_month": 1, "search_path": "\"\u0024user\", public", "increment_by": 10, "chronological": false, "earlier_formats": []}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_definition_vouchers() RETURNS jsonb
    LANGUAGE sql STABLE
    AS $_$SELECT CAST($json${"id": 8405130199117348081, "name": "vouchers", "format": "{FY}-{FYE:2}/{N:3}", "labels": [], "method": "ROW", "origin": 2326171414460920304, "scopes": [], "sealed": ["issued", "total"], "assign_on": "ON_INSERT", "max_value": 9223372036854775807, "time_zone": "UTC", "cache_size": 1, "start_with": 1, "table_name": "voucher", "assign_when": "(((status)::text = 'posted'::text) IS TRUE)", "column_name": "code", "date_column": "issued", "first_month": 4, "search_path": "\"\u0024user\", public", "increment_by": 1, "reset_period": "YEARLY", "chronological": true, "earlier_formats": ["V{FY}-{N}"]}$json$ AS pg_catalog.jsonb)$_$;
CREATE FUNCTION public.rowhold_draw_by_itself(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF true THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'by_itself', 'AUTONOMOUS'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  
  period_key := CAST('' AS text);
  number := public.rowhold_step_by_itself(NULL, CAST(5095942671656782865 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(5095942671656782865 AS bigint) # CAST(CAST('public.rowhold_counter_by_itself' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_by_itself() ->> 'id' AS bigint) <> CAST(5095942671656782865 AS bigint) THEN
      RETURN public.rowhold_draw_by_itself(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_by_itself(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'AUTONOMOUS' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'by_itself', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.ticket'),
        CASE WHEN row_security_active(to_regclass('public.ticket')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_by_itself(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_by_itself(CAST('public.rowhold_counter_by_itself' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'by_itself', value, 'public.ticket'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$$;
CREATE FUNCTION public.rowhold_draw_by_max(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'by_max', 'MAX'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  
  period_key := CAST('' AS text);
  number := public.rowhold_step_by_max(NULL, CAST(4539797137383134226 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(4539797137383134226 AS bigint) # CAST(CAST('public.rowhold_counter_by_max' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_by_max() ->> 'id' AS bigint) <> CAST(4539797137383134226 AS bigint) THEN
      RETURN public.rowhold_draw_by_max(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_by_max(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'MAX' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'by_max', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND false THEN
    IF has_table_privilege(to_regclass('public.ticket'),
        CASE WHEN row_security_active(to_regclass('public.ticket')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_by_max(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_by_max(CAST('public.rowhold_counter_by_max' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'by_max', value, 'public.ticket'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- 3032a47b0296580c8de58598cd4e99b9$$;
CREATE FUNCTION public.rowhold_draw_by_rule(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF true THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'by_rule', 'PROCEDURE'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  
  period_key := CAST('' AS text);
  number := public.rowhold_step_by_rule(NULL, CAST(721171108021496171 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(721171108021496171 AS bigint) # CAST(CAST('public.rowhold_counter_by_rule' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_by_rule() ->> 'id' AS bigint) <> CAST(721171108021496171 AS bigint) THEN
      RETURN public.rowhold_draw_by_rule(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_by_rule(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'PROCEDURE' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'by_rule', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.ticket'),
        CASE WHEN row_security_active(to_regclass('public.ticket')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_by_rule(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_by_rule(CAST('public.rowhold_counter_by_rule' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'by_rule', value, 'public.ticket'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- de6552e5849546efc069a2430e96b249$$;
CREATE FUNCTION public.rowhold_draw_by_sequence(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'by_sequence', 'SEQUENCE'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  
  period_key := CAST('' AS text);
  number := public.rowhold_step_by_sequence(NULL, CAST(8186624379786294989 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(8186624379786294989 AS bigint) # CAST(CAST('public.rowhold_counter_by_sequence' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_by_sequence() ->> 'id' AS bigint) <> CAST(8186624379786294989 AS bigint) THEN
      RETURN public.rowhold_draw_by_sequence(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_by_sequence(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'SEQUENCE' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'by_sequence', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.ticket'),
        CASE WHEN row_security_active(to_regclass('public.ticket')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_by_sequence(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_by_sequence(CAST('public.rowhold_counter_by_sequence' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'by_sequence', value, 'public.ticket'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$$;
CREATE FUNCTION public.rowhold_draw_invoices(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'invoices', 'ROW'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  day := coalesce(day, CAST(now() AT TIME ZONE 'UTC' AS date));
  IF day NOT BETWEEN make_date(1, 1, 1) AND make_date(9999, 12, 31) THEN RAISE 'The counter % can''t print the year of %. Check the date.', 'invoices', day USING ERRCODE = '22008'; END IF;
  period_key := pg_catalog.to_char(day + interval '0 months', 'YYYY');
  number := public.rowhold_step_invoices(NULL, CAST(6704839991875968586 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(6704839991875968586 AS bigint) # CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_invoices() ->> 'id' AS bigint) <> CAST(6704839991875968586 AS bigint) THEN
      RETURN public.rowhold_draw_invoices(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_invoices(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'ROW' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'invoices', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := 'INV-' || pg_catalog.to_char(day + interval '0 months', 'YYYY') || '-' || lpad(CAST(number AS text), greatest(length(CAST(number AS text)), 4), '0');
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.invoice'),
        CASE WHEN row_security_active(to_regclass('public.invoice')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_invoices(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_invoices(CAST('public.rowhold_counter_invoices' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'invoices', value, 'public.invoice'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_draw_purchases(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'purchases', 'COLUMN'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  IF scopes[1] IS NULL THEN RAISE USING ERRCODE = '23502', MESSAGE = 'The scope customer of the counter purchases is NULL. Give it a value.'; END IF;
  period_key := CAST('' AS text);
  number := public.rowhold_step_purchases(NULL, CAST(9060566865205384033 AS bigint), scopes, replace(replace(scopes[1], chr(92), repeat(chr(92), 2)), ',', chr(92) || ','), period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(9060566865205384033 AS bigint) # CAST(CAST('public.rowhold_counter_purchases' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_purchases() ->> 'id' AS bigint) <> CAST(9060566865205384033 AS bigint) THEN
      RETURN public.rowhold_draw_purchases(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_purchases(NULL, NULL, scopes, replace(replace(scopes[1], chr(92), repeat(chr(92), 2)), ',', chr(92) || ','), period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'COLUMN' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'purchases', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.purchase'),
        CASE WHEN row_security_active(to_regclass('public.purchase')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_purchases(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_purchases(CAST('public.rowhold_counter_purchases' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'purchases', value, 'public.purchase'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- 8f072b1e2a498d01febb8c2551927d38$$;
CREATE FUNCTION public.rowhold_draw_receipts(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(10 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'receipts', 'ROW'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  
  period_key := CAST('' AS text);
  number := public.rowhold_step_receipts(NULL, CAST(7249752324439622741 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(7249752324439622741 AS bigint) # CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_receipts() ->> 'id' AS bigint) <> CAST(7249752324439622741 AS bigint) THEN
      RETURN public.rowhold_draw_receipts(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_receipts(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'ROW' = 'SEQUENCE' THEN 0 ELSE CAST(10 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'receipts', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := CAST(number AS text);
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.receipt'),
        CASE WHEN row_security_active(to_regclass('public.receipt')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_receipts(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_receipts(CAST('public.rowhold_counter_receipts' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'receipts', value, 'public.receipt'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$$;
CREATE FUNCTION public.rowhold_draw_vouchers(scopes text[], day date, takes boolean, looks boolean) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  span bigint := CASE WHEN takes THEN CAST(1 AS bigint) ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF false THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', 'vouchers', 'ROW'
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  day := coalesce(day, CAST(now() AT TIME ZONE 'UTC' AS date));
  IF day NOT BETWEEN make_date(2, 1, 1) AND make_date(9998, 12, 31) THEN RAISE 'The counter % can''t print the year of %. Check the date.', 'vouchers', day USING ERRCODE = '22008'; END IF;
  period_key := pg_catalog.to_char(day + interval '-3 months', 'YYYY');
  number := public.rowhold_step_vouchers(NULL, CAST(8405130199117348081 AS bigint), scopes, '', period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(CAST(8405130199117348081 AS bigint) # CAST(CAST('public.rowhold_counter_vouchers' AS regclass) AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(public.rowhold_definition_vouchers() ->> 'id' AS bigint) <> CAST(8405130199117348081 AS bigint) THEN
      RETURN public.rowhold_draw_vouchers(scopes, day, takes, looks);
    END IF;
    number := public.rowhold_step_vouchers(NULL, NULL, scopes, '', period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR 'ROW' = 'SEQUENCE' THEN 0 ELSE CAST(1 AS bigint) END;
  IF number > 9223372036854775807 THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', 'vouchers', 9223372036854775807
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := pg_catalog.to_char(day + interval '-3 months', 'YYYY') || '-' || pg_catalog.to_char(day + interval '9 months', 'YY') || '/' || lpad(CAST(number AS text), greatest(length(CAST(number AS text)), 3), '0');
  IF looks AND true THEN
    IF has_table_privilege(to_regclass('public.voucher'),
        CASE WHEN row_security_active(to_regclass('public.voucher')) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := public.rowhold_holds_vouchers(scopes, period_key, day, value);
    ELSE
      held := public.rowhold_serve_vouchers(CAST('public.rowhold_counter_vouchers' AS regclass), 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'vouchers', value, 'public.voucher'
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_enter_vouchers(operation text, new_row anyelement, old_row anyelement) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  was record;
  link record;
  before record;
  after date;
  last bigint;
BEGIN
  IF operation = 'TRUNCATE' AND NOT true THEN
    DELETE FROM public.rowhold_chain_vouchers;
    RETURN NULL;
  ELSIF operation = 'TRUNCATE' THEN
    IF EXISTS (SELECT 1 FROM public.rowhold_chain_vouchers) THEN
      RAISE 'The counter % has sealed rows of %, so they can''t be deleted.', 'vouchers', 'public.voucher' USING ERRCODE = '23514';
    END IF;
    RETURN NULL;
  END IF;
  link := public.rowhold_link_vouchers(new_row);
  IF operation <> 'INSERT' AND NOT (old_row.code IS NULL) THEN
    was := public.rowhold_link_vouchers(old_row);
    IF (was.scope_key, was.period_key, was.number, was.bytes) IS NOT DISTINCT FROM (link.scope_key, link.period_key, link.number, link.bytes) THEN
      IF was.day IS NOT DISTINCT FROM link.day OR NOT true THEN
        RETURN NULL;
      END IF;
      operation := 'REDATE';
    ELSIF was.number IS NOT NULL AND true THEN
      RAISE 'The counter % has sealed the row % of %, so it can''t be deleted, nor its number or a sealed column changed.',
        'vouchers', old_row.code, 'public.voucher' USING ERRCODE = '23514', HINT = 'Correct it with a new row, such as a credit note.';
    ELSIF was.number IS NOT NULL THEN
      DELETE FROM public.rowhold_chain_vouchers r WHERE r.counter_id = 2326171414460920304 AND r.scope = was.scope_key AND r.period = was.period_key AND r.number = was.number;
    END IF;
  END IF;
  IF link.number IS NULL THEN
    RETURN NULL;
  END IF;
  -- A commit that has just numbered the row holds its series.
  IF current_setting('rowhold.numbered_2326171414460920304', true) IS DISTINCT FROM link.period_key || ' ' || link.scope_key THEN
    last := public.rowhold_step_vouchers(NULL, NULL, link.scopes, link.scope_key, link.period_key, link.day, 0);
  END IF;
  SELECT r.number, r.dated, r.hash INTO before FROM public.rowhold_chain_vouchers r
  WHERE r.counter_id = 2326171414460920304 AND r.scope = link.scope_key AND r.period = link.period_key ORDER BY r.number DESC LIMIT 1;
  IF before.number >= link.number THEN
    IF true AND operation <> 'REDATE' THEN
      RAISE 'The counter % has sealed its series up to the number %, so % comes too late.', 'vouchers', before.number, new_row.code
        USING ERRCODE = '23514', HINT = 'Store rows in the order of their numbers. After an import, run RESYNC COUNTER.';
    END IF;
    SELECT r.dated INTO after FROM public.rowhold_chain_vouchers r WHERE r.counter_id = 2326171414460920304 AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number > link.number ORDER BY r.number LIMIT 1;
    SELECT r.number, r.dated, r.hash INTO before FROM public.rowhold_chain_vouchers r WHERE r.counter_id = 2326171414460920304 AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number < link.number ORDER BY r.number DESC LIMIT 1;
  END IF;
  IF true AND EXISTS (SELECT 1 FROM public.rowhold_voids_vouchers r WHERE r.counter_id = 2326171414460920304 AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.last_number = link.number AND r.kind = 'void') THEN
    RAISE 'The counter % has the number % on record as void, so no row can be sealed with it.', 'vouchers', link.number
      USING ERRCODE = '23514', HINT = 'Let the row draw a new number.';
  ELSIF true AND link.day IS NULL THEN
    RAISE 'The counter % takes its date from %, which is NULL. Give it a value.', 'vouchers', 'issued' USING ERRCODE = '23502';
  ELSIF true AND (link.day < before.dated OR link.day > after) THEN
    RAISE 'The counter % is CHRONOLOGICAL, and the row % is dated %, while the one % it is dated %.', 'vouchers', new_row.code,
      link.day, CASE WHEN link.day < before.dated THEN 'before' ELSE 'after' END,
      CASE WHEN link.day < before.dated THEN before.dated ELSE after END USING ERRCODE = '23514';
  ELSIF NOT true THEN
    INSERT INTO public.rowhold_chain_vouchers VALUES (2326171414460920304, link.scope_key, link.period_key, link.number, link.day)
    ON CONFLICT (counter_id, scope, period, number) DO UPDATE SET dated = excluded.dated;
  ELSIF operation = 'REDATE' THEN
    UPDATE public.rowhold_chain_vouchers r SET dated = link.day
    WHERE r.counter_id = 2326171414460920304 AND r.scope = link.scope_key AND r.period = link.period_key AND r.number = link.number;
  ELSE
    INSERT INTO public.rowhold_chain_vouchers VALUES (2326171414460920304, link.scope_key, link.period_key, link.number, link.day,
      sha256(coalesce(before.hash, decode(repeat('00', 32), 'hex')) || link.bytes), coalesce(before.number, -1));
  END IF;
  RETURN NULL;
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_function_twice(OUT name text, OUT source text) RETURNS record
    LANGUAGE sql
    AS $_$SELECT $name$twice$name$, $source$SET SESSION MODE ANSI;
DATABASE "public";
CREATE FUNCTION twice (amount INTEGER) RETURNS INTEGER CONTAINS SQL RETURN amount * 2$source$$_$;
CREATE FUNCTION public.rowhold_guard_by_itself() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'by_itself', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'by_itself'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$$;
CREATE FUNCTION public.rowhold_guard_by_max() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'by_max', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'by_max'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- 3032a47b0296580c8de58598cd4e99b9$$;
CREATE FUNCTION public.rowhold_guard_by_rule() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'by_rule', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'by_rule'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- de6552e5849546efc069a2430e96b249$$;
CREATE FUNCTION public.rowhold_guard_by_sequence() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'by_sequence', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'by_sequence'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$$;
CREATE FUNCTION public.rowhold_guard_invoices() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'invoices', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'invoices'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_guard_purchases() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'purchases', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'purchases'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- 8f072b1e2a498d01febb8c2551927d38$$;
CREATE FUNCTION public.rowhold_guard_receipts() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'receipts', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (90)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'receipts'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$$;
CREATE FUNCTION public.rowhold_guard_vouchers() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', 'vouchers', TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN (0)
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', 'vouchers'
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_holds_by_itself(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.ticket' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.ticket' AS regclass) AND indisunique AND 3 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'by_itself', 'public.ticket' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.ticket r WHERE r.autonomous OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND true);
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$$;
CREATE FUNCTION public.rowhold_holds_by_max(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.ticket' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.ticket' AS regclass) AND indisunique AND 1 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'by_max', 'public.ticket' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.ticket r WHERE r.highest OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND true);
END
-- 3032a47b0296580c8de58598cd4e99b9$$;
CREATE FUNCTION public.rowhold_holds_by_rule(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.ticket' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.ticket' AS regclass) AND indisunique AND 4 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'by_rule', 'public.ticket' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.ticket r WHERE r.ruled OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND true);
END
-- de6552e5849546efc069a2430e96b249$$;
CREATE FUNCTION public.rowhold_holds_by_sequence(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.ticket' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.ticket' AS regclass) AND indisunique AND 2 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'by_sequence', 'public.ticket' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.ticket r WHERE r.sequenced OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND true);
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$$;
CREATE FUNCTION public.rowhold_holds_invoices(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.invoice' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.invoice' AS regclass) AND indisunique AND 3 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'invoices', 'public.invoice' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.invoice r WHERE r.code OPERATOR(pg_catalog.=) CAST(candidate AS text) AND true);
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_holds_purchases(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.purchase' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.purchase' AS regclass) AND indisunique AND 2 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'purchases', 'public.purchase' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.purchase r WHERE r.num OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND r.customer OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint));
END
-- 8f072b1e2a498d01febb8c2551927d38$$;
CREATE FUNCTION public.rowhold_holds_receipts(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.receipt' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.receipt' AS regclass) AND indisunique AND 2 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'receipts', 'public.receipt' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.receipt r WHERE r.num OPERATOR(pg_catalog.=) CAST(candidate AS bigint) AND true);
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$$;
CREATE FUNCTION public.rowhold_holds_vouchers(scopes text[], period_key text, day date, candidate text) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
BEGIN
  IF row_security_active(CAST('public.voucher' AS regclass)) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = CAST('public.voucher' AS regclass) AND indisunique AND 5 = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        'vouchers', 'public.voucher' USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM public.voucher r WHERE CAST(coalesce(pg_catalog.substring(CAST(r.code AS text), E'^[0-9]{4}\\-[0-9]{2}\\/([0-9]{1,18})$'), pg_catalog.substring(CAST(r.code AS text), E'^V[0-9]{4}\\-([0-9]{1,18})$')) AS bigint) = CAST(coalesce(pg_catalog.substring(CAST(candidate AS text), E'^[0-9]{4}\\-[0-9]{2}\\/([0-9]{1,18})$'), pg_catalog.substring(CAST(candidate AS text), E'^V[0-9]{4}\\-([0-9]{1,18})$')) AS bigint) AND true AND (SELECT found.p = period_key FROM (SELECT lpad(CAST(CAST(m[1] AS integer) AS text), 4, '0'), CAST(m[3] AS bigint) FROM regexp_match(CAST(r.code AS text), '^' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{4})' || regexp_replace('-', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{2})' || regexp_replace('/', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]+)' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '$') m WHERE length(m[3]) <= 18 UNION ALL SELECT lpad(CAST(CAST(m[1] AS integer) AS text), 4, '0'), CAST(m[2] AS bigint) FROM regexp_match(CAST(r.code AS text), '^' || regexp_replace('V', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{4})' || regexp_replace('-', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]+)' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '$') m WHERE length(m[2]) <= 18 LIMIT 1) found (p, n)));
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_link_vouchers(stored anyelement, OUT scopes text[], OUT scope_key text, OUT period_key text, OUT number bigint, OUT day date, OUT bytes bytea) RETURNS record
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
BEGIN
  scopes := CAST(ARRAY[] AS text[]);
  scope_key := '';
  day := CAST(stored.issued AS date);
  bytes := coalesce(int4send(octet_length(convert_to(CAST(stored.code AS text), 'UTF8'))) || convert_to(CAST(stored.code AS text), 'UTF8'), int4send(-1)) || coalesce(int4send(octet_length(convert_to((to_jsonb(stored.issued) #>> '{}'), 'UTF8'))) || convert_to((to_jsonb(stored.issued) #>> '{}'), 'UTF8'), int4send(-1)) || coalesce(int4send(octet_length(convert_to(CAST(trim_scale(stored.total) AS text), 'UTF8'))) || convert_to(CAST(trim_scale(stored.total) AS text), 'UTF8'), int4send(-1));
  SELECT lpad(CAST(CAST(m[1] AS integer) AS text), 4, '0'), CAST(m[3] AS bigint) FROM regexp_match(CAST(stored.code AS text), '^' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{4})' || regexp_replace('-', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{2})' || regexp_replace('/', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]+)' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '$') m WHERE length(m[3]) <= 18 UNION ALL SELECT lpad(CAST(CAST(m[1] AS integer) AS text), 4, '0'), CAST(m[2] AS bigint) FROM regexp_match(CAST(stored.code AS text), '^' || regexp_replace('V', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]{4})' || regexp_replace('-', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '([0-9]+)' || regexp_replace('', '([!-/:-@[-`{-~])', repeat(chr(92), 3) || '1', 'g') || '$') m WHERE length(m[2]) <= 18 LIMIT 1 INTO period_key, number;
  IF scope_key IS NULL OR period_key IS NULL OR number < 1 THEN
    number := NULL;
  END IF;
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_macro_enter_price(OUT name text, OUT source text) RETURNS record
    LANGUAGE sql
    AS $_$SELECT $name$enter_price$name$, $source$SET SESSION MODE ANSI;
DATABASE "public";
CREATE MACRO enter_price (id INTEGER, amount INTEGER) AS (INSERT INTO price (id, amount) VALUES (:id, :amount);)$source$$_$;
CREATE FUNCTION public.rowhold_next_by_itself(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_by_itself') AND to_regclass('public.ticket') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_by_itself(CAST('public.ticket' AS regclass), NULL, false) OR public.rowhold_current_by_itself(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'by_itself', 0
      USING ERRCODE = '42601';
  END IF;
  
  
  IF value IS NULL THEN
    value := public.rowhold_draw_by_itself(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF false THEN
    noted := set_config('rowhold.offer_5095942671656782865', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_by_itself' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$_$;
CREATE FUNCTION public.rowhold_next_by_max(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_by_max') AND to_regclass('public.ticket') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_by_max(CAST('public.ticket' AS regclass), NULL, false) OR public.rowhold_current_by_max(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'by_max', 0
      USING ERRCODE = '42601';
  END IF;
  
  
  IF value IS NULL THEN
    value := public.rowhold_draw_by_max(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF false THEN
    noted := set_config('rowhold.offer_4539797137383134226', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_by_max' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- 3032a47b0296580c8de58598cd4e99b9$_$;
CREATE FUNCTION public.rowhold_next_by_rule(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_by_rule') AND to_regclass('public.ticket') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_by_rule(CAST('public.ticket' AS regclass), NULL, false) OR public.rowhold_current_by_rule(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'by_rule', 0
      USING ERRCODE = '42601';
  END IF;
  
  
  IF value IS NULL THEN
    value := public.rowhold_draw_by_rule(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF false THEN
    noted := set_config('rowhold.offer_721171108021496171', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_by_rule' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- de6552e5849546efc069a2430e96b249$_$;
CREATE FUNCTION public.rowhold_next_by_sequence(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_by_sequence') AND to_regclass('public.ticket') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_by_sequence(CAST('public.ticket' AS regclass), NULL, false) OR public.rowhold_current_by_sequence(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'by_sequence', 0
      USING ERRCODE = '42601';
  END IF;
  
  
  IF value IS NULL THEN
    value := public.rowhold_draw_by_sequence(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF false THEN
    noted := set_config('rowhold.offer_8186624379786294989', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_by_sequence' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$_$;
CREATE FUNCTION public.rowhold_next_invoices(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_invoices') AND to_regclass('public.invoice') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_invoices(CAST('public.invoice' AS regclass), NULL, false) OR public.rowhold_current_invoices(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(true AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'invoices', 0
      USING ERRCODE = '42601';
  END IF;
  day := CASE WHEN arguments[1] ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$' THEN CAST(CAST(arguments[1] AS timestamptz) AT TIME ZONE 'UTC' AS date) ELSE CAST(arguments[1] AS date) END;
  
  IF coalesce(current_setting('rowhold.moved_6704839991875968586', true), '') = '' AND has_table_privilege(CAST('public.invoice' AS regclass), 'SELECT') AND NOT row_security_active(CAST('public.invoice' AS regclass)) THEN
    noted := set_config('rowhold.moved_6704839991875968586', 'on', true);
    period_key := pg_catalog.to_char(day + interval '0 months', 'YYYY');
    scope_key := '';
    turn := hashtextextended(period_key || ' ' || scope_key, CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS bigint));
  IF NOT pg_try_advisory_xact_lock(turn) THEN
    PERFORM pg_advisory_xact_lock(turn) WHERE NOT EXISTS (SELECT 1 FROM public.rowhold_counter_invoices r
      WHERE r.counter_id = CAST(6704839991875968586 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
    UPDATE public.rowhold_counter_invoices moved SET last_value = moved.last_value + CAST(1 AS bigint)
    WHERE moved.counter_id = CAST(6704839991875968586 AS bigint) AND moved.scope = scope_key AND moved.period = period_key
      AND moved.last_value <= 9223372036854775807 - CAST(1 AS bigint) AND day BETWEEN '1971-01-01' AND '2068-12-31'
    RETURNING 'INV-' || pg_catalog.to_char(day + interval '0 months', 'YYYY') || '-' || lpad(CAST(moved.last_value AS text), greatest(length(CAST(moved.last_value AS text)), 4), '0'), EXISTS (SELECT 1 FROM public.invoice r
      WHERE r.code OPERATOR(pg_catalog.=) CAST('INV-' || pg_catalog.to_char(day + interval '0 months', 'YYYY') || '-' || lpad(CAST(moved.last_value AS text), greatest(length(CAST(moved.last_value AS text)), 4), '0') AS text) AND true)
    INTO value, held;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'invoices', value, 'public.invoice' USING ERRCODE = '23505';
    END IF;
  END IF;

  IF value IS NULL THEN
    value := public.rowhold_draw_invoices(coalesce(scopes, '{}'), day, true, true);
  END IF;
  IF length(rtrim(value)) > 20 THEN IF length(rtrim(value)) + 4 > nullif((rowhold.column_of('public.invoice', 'code')).modifier, -1) THEN RAISE USING ERRCODE = '22001', MESSAGE = 'The next value of the counter invoices is too long for the column code. Widen the column.'; END IF; END IF;
  IF true THEN
    noted := set_config('rowhold.offer_6704839991875968586', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- 351790d6f5b23b9b466252c7edc4bc97$_$;
CREATE FUNCTION public.rowhold_next_purchases(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_purchases') AND to_regclass('public.purchase') IS NOT NULL AND to_regclass('public.customer') IS NOT NULL;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_purchases(CAST('public.purchase' AS regclass), CAST('public.customer' AS regclass), false) OR public.rowhold_current_purchases(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 1 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'purchases', 1
      USING ERRCODE = '42601';
  END IF;
  scopes := CAST(ARRAY[CAST(CAST(arguments[1] AS bigint) AS text)] AS text[]);
  
  IF value IS NULL THEN
    value := public.rowhold_draw_purchases(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF false THEN
    noted := set_config('rowhold.offer_9060566865205384033', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_purchases' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- 8f072b1e2a498d01febb8c2551927d38$_$;
CREATE FUNCTION public.rowhold_next_receipts(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_receipts') AND to_regclass('public.receipt') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_receipts(CAST('public.receipt' AS regclass), NULL, false) OR public.rowhold_current_receipts(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(false AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'receipts', 0
      USING ERRCODE = '42601';
  END IF;
  
  
  IF coalesce(current_setting('rowhold.moved_7249752324439622741', true), '') = '' AND has_table_privilege(CAST('public.receipt' AS regclass), 'SELECT') AND NOT row_security_active(CAST('public.receipt' AS regclass)) THEN
    noted := set_config('rowhold.moved_7249752324439622741', 'on', true);
    period_key := CAST('' AS text);
    scope_key := '';
    turn := hashtextextended(period_key || ' ' || scope_key, CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS bigint));
  IF NOT pg_try_advisory_xact_lock(turn) THEN
    PERFORM pg_advisory_xact_lock(turn) WHERE NOT EXISTS (SELECT 1 FROM public.rowhold_counter_receipts r
      WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
    UPDATE public.rowhold_counter_receipts moved SET last_value = moved.last_value + CAST(10 AS bigint)
    WHERE moved.counter_id = CAST(7249752324439622741 AS bigint) AND moved.scope = scope_key AND moved.period = period_key
      AND moved.last_value <= 9223372036854775807 - CAST(10 AS bigint) AND true
    RETURNING CAST(moved.last_value AS text), EXISTS (SELECT 1 FROM public.receipt r
      WHERE r.num OPERATOR(pg_catalog.=) CAST(moved.last_value AS bigint) AND true)
    INTO value, held;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', 'receipts', value, 'public.receipt' USING ERRCODE = '23505';
    END IF;
  END IF;

  IF value IS NULL THEN
    value := public.rowhold_draw_receipts(coalesce(scopes, '{}'), day, true, true);
  END IF;
  
  IF true THEN
    noted := set_config('rowhold.offer_7249752324439622741', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$_$;
CREATE FUNCTION public.rowhold_next_vouchers(home regclass, arguments text[]) RETURNS text
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass('public.rowhold_counter_vouchers') AND to_regclass('public.voucher') IS NOT NULL AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := public.rowhold_current_vouchers(CAST('public.voucher' AS regclass), NULL, false) OR public.rowhold_current_vouchers(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - 0 NOT IN (0, CAST(true AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', 'vouchers', 0
      USING ERRCODE = '42601';
  END IF;
  day := CASE WHEN arguments[1] ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$' THEN CAST(CAST(arguments[1] AS timestamptz) AT TIME ZONE 'UTC' AS date) ELSE CAST(arguments[1] AS date) END;
  
  IF value IS NULL THEN
    value := public.rowhold_draw_vouchers(coalesce(scopes, '{}'), day, true, true);
  END IF;
  IF length(rtrim(value)) > 20 THEN IF length(rtrim(value)) + 4 > nullif((rowhold.column_of('public.voucher', 'code')).modifier, -1) THEN RAISE USING ERRCODE = '22001', MESSAGE = 'The next value of the counter vouchers is too long for the column code. Widen the column.'; END IF; END IF;
  IF true THEN
    noted := set_config('rowhold.offer_2326171414460920304', '', true);
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_vouchers' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN value;
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_offer_invoices(event text, operation text, new_row anyelement, old_row anyelement) RETURNS text
    LANGUAGE plpgsql
    AS $$
#variable_conflict use_column
DECLARE
  offer text[] := nullif(current_setting('rowhold.offer_6704839991875968586', true), '');
  given boolean := NOT (new_row.code IS NULL);
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF event = 'placeholder' THEN
    RETURN NULL;
  ELSIF offer IS NOT NULL THEN
    value := new_row.code;
    IF offer[1] <> operation AND rtrim(offer[2]) = rtrim(value) AND offer[3] = CAST(extract(epoch FROM statement_timestamp()) AS text) THEN
      -- An UPDATE has moved its row to another partition, or ON CONFLICT has copied what was offered.
      IF operation = 'INSERT' THEN
        RETURN value;
      END IF;
      given := false;
    END IF;
    noted := set_config('rowhold.offer_6704839991875968586', '', true);
  END IF;
  IF given OR (event = 'upsert' AND (new_row.code IS NULL)) THEN
    RETURN new_row.code;
  ELSIF operation = 'UPDATE' AND (event <> 'number' OR NOT (old_row.code IS NULL)) THEN
    RETURN old_row.code;
  END IF;
  
  IF false THEN
    IF NOT public.rowhold_when_invoices(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  scopes := CAST(ARRAY[] AS text[]);
  day := CAST(new_row.issued AS date);
  
  value := public.rowhold_draw_invoices(scopes, day, false, true);
  noted := set_config('rowhold.offer_6704839991875968586', CAST(ARRAY[operation, value, CAST(extract(epoch FROM statement_timestamp()) AS text),
    CAST(day - DATE '2000-01-01' AS text)] || scopes AS text), true);
  RETURN value;
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_offer_receipts(event text, operation text, new_row anyelement, old_row anyelement) RETURNS text
    LANGUAGE plpgsql
    AS $$
#variable_conflict use_column
DECLARE
  offer text[] := nullif(current_setting('rowhold.offer_7249752324439622741', true), '');
  given boolean := NOT ((new_row.num > 0) IS NOT TRUE);
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF event = 'placeholder' THEN
    RETURN NULL;
  ELSIF offer IS NOT NULL THEN
    value := new_row.num;
    IF offer[1] <> operation AND rtrim(offer[2]) = rtrim(value) AND offer[3] = CAST(extract(epoch FROM statement_timestamp()) AS text) THEN
      -- An UPDATE has moved its row to another partition, or ON CONFLICT has copied what was offered.
      IF operation = 'INSERT' THEN
        RETURN value;
      END IF;
      given := false;
    END IF;
    noted := set_config('rowhold.offer_7249752324439622741', '', true);
  END IF;
  IF given OR (event = 'upsert' AND ((new_row.num > 0) IS NOT TRUE)) THEN
    RETURN new_row.num;
  ELSIF operation = 'UPDATE' AND (event <> 'number' OR NOT ((old_row.num > 0) IS NOT TRUE)) THEN
    RETURN old_row.num;
  END IF;
  
  IF false THEN
    IF NOT public.rowhold_when_receipts(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  scopes := CAST(ARRAY[] AS text[]);
  day := CAST(NULL AS date);
  
  value := public.rowhold_draw_receipts(scopes, day, false, true);
  noted := set_config('rowhold.offer_7249752324439622741', CAST(ARRAY[operation, value, CAST(extract(epoch FROM statement_timestamp()) AS text),
    CAST(day - DATE '2000-01-01' AS text)] || scopes AS text), true);
  RETURN value;
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$$;
CREATE FUNCTION public.rowhold_offer_vouchers(event text, operation text, new_row anyelement, old_row anyelement) RETURNS text
    LANGUAGE plpgsql
    AS $$
#variable_conflict use_column
DECLARE
  offer text[] := nullif(current_setting('rowhold.offer_2326171414460920304', true), '');
  given boolean := NOT (new_row.code IS NULL);
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF event = 'placeholder' THEN
    RETURN NULL;
  ELSIF offer IS NOT NULL THEN
    value := new_row.code;
    IF offer[1] <> operation AND rtrim(offer[2]) = rtrim(value) AND offer[3] = CAST(extract(epoch FROM statement_timestamp()) AS text) THEN
      -- An UPDATE has moved its row to another partition, or ON CONFLICT has copied what was offered.
      IF operation = 'INSERT' THEN
        RETURN value;
      END IF;
      given := false;
    END IF;
    noted := set_config('rowhold.offer_2326171414460920304', '', true);
  END IF;
  IF given OR (event = 'upsert' AND (new_row.code IS NULL)) THEN
    RETURN new_row.code;
  ELSIF operation = 'UPDATE' AND (event <> 'number' OR NOT (old_row.code IS NULL)) THEN
    RETURN old_row.code;
  END IF;
  
  IF true THEN
    IF NOT public.rowhold_when_vouchers(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  scopes := CAST(ARRAY[] AS text[]);
  day := CAST(new_row.issued AS date);
  
  value := public.rowhold_draw_vouchers(scopes, day, false, true);
  noted := set_config('rowhold.offer_2326171414460920304', CAST(ARRAY[operation, value, CAST(extract(epoch FROM statement_timestamp()) AS text),
    CAST(day - DATE '2000-01-01' AS text)] || scopes AS text), true);
  RETURN value;
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_procedure_grant_credit(OUT name text, OUT source text) RETURNS record
    LANGUAGE sql
    AS $_$SELECT $name$grant_credit$name$, $source$CREATE PROCEDURE grant_credit (IN amount DECIMAL(12,2), OUT granted INTEGER)
BEGIN
  SET granted = 0;
  FOR each_one AS c CURSOR FOR SELECT credit FROM customer DO
    UPDATE customer SET credit = credit + amount WHERE CURRENT OF c;
    SET granted = granted + 1;
  END FOR;
END$source$$_$;
CREATE FUNCTION public.rowhold_procedure_next_even(OUT name text, OUT source text) RETURNS record
    LANGUAGE sql
    AS $_$SELECT $name$next_even$name$, $source$CREATE PROCEDURE next_even (OUT num INTEGER)
BEGIN
  SELECT COALESCE(MAX(ruled), 0) + 2 INTO num FROM ticket;
END$source$$_$;
CREATE FUNCTION public.rowhold_serve_by_itself(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_by_itself') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 3)).object_names[3] = 'autonomous' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_itself' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'autonomous') = 'int4' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'by_itself' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_by_itself(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF false AND 'AUTONOMOUS' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_by_itself(NULL, CAST(5095942671656782865 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'by_itself' USING ERRCODE = '42501';
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$_$;
CREATE FUNCTION public.rowhold_serve_by_max(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_by_max') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 1)).object_names[3] = 'highest' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_max' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'highest') = 'int4' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'by_max' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_by_max(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF false AND 'MAX' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_by_max(NULL, CAST(4539797137383134226 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'by_max' USING ERRCODE = '42501';
END
-- 3032a47b0296580c8de58598cd4e99b9$_$;
CREATE FUNCTION public.rowhold_serve_by_rule(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_by_rule') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 4)).object_names[3] = 'ruled' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_rule' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'ruled') = 'int4' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'by_rule' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_by_rule(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF false AND 'PROCEDURE' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_by_rule(NULL, CAST(721171108021496171 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'by_rule' USING ERRCODE = '42501';
END
-- de6552e5849546efc069a2430e96b249$_$;
CREATE FUNCTION public.rowhold_serve_by_sequence(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_by_sequence') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 2)).object_names[3] = 'sequenced' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_sequence' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.ticket') AND attname = 'sequenced') = 'int4' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.ticket'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'by_sequence' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_by_sequence(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF false AND 'SEQUENCE' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.ticket' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_by_sequence(NULL, CAST(8186624379786294989 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'by_sequence' USING ERRCODE = '42501';
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$_$;
CREATE FUNCTION public.rowhold_serve_invoices(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_invoices') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.invoice'), 2)).object_names[3] = 'issued' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.invoice'), 3)).object_names[3] = 'code' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.invoice') AND stxname = 'rowhold_for_invoices' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.invoice') AND attname = 'issued') = 'date' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.invoice') AND attname = 'code') = 'varchar' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.invoice'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'invoices' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.invoice' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_invoices(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF true AND 'ROW' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.invoice' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_invoices(NULL, CAST(6704839991875968586 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'invoices' USING ERRCODE = '42501';
END
-- 351790d6f5b23b9b466252c7edc4bc97$_$;
CREATE FUNCTION public.rowhold_serve_purchases(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_purchases') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.purchase'), 1)).object_names[3] = 'customer' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.purchase'), 2)).object_names[3] = 'num' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.purchase') AND stxname = 'rowhold_for_purchases' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.purchase') AND attname = 'customer') = 'int4' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.purchase') AND attname = 'num') = 'int4' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 1)).object_names[3] = 'id' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 6)).object_names[3] = 'last_order' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.customer') AND stxname = 'rowhold_source_purchases' AND stxnamespace = to_regnamespace('public')) AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.purchase'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'purchases' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.purchase' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_purchases(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF false AND 'COLUMN' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.purchase' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_purchases(NULL, CAST(9060566865205384033 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'purchases' USING ERRCODE = '42501';
END
-- 8f072b1e2a498d01febb8c2551927d38$_$;
CREATE FUNCTION public.rowhold_serve_receipts(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_receipts') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.receipt'), 2)).object_names[3] = 'num' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.receipt') AND stxname = 'rowhold_for_receipts' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.receipt') AND attname = 'num') = 'int8' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.receipt'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'receipts' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.receipt' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_receipts(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF true AND 'ROW' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(10 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.receipt' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_receipts(NULL, CAST(7249752324439622741 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'receipts' USING ERRCODE = '42501';
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$_$;
CREATE FUNCTION public.rowhold_serve_vouchers(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass('public.rowhold_counter_vouchers') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 2)).object_names[3] = 'issued' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 3)).object_names[3] = 'status' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 4)).object_names[3] = 'total' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.voucher'), 5)).object_names[3] = 'code' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.voucher') AND stxname = 'rowhold_for_vouchers' AND stxnamespace = to_regnamespace('public')) AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'issued') = 'date' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'status') = 'varchar' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'total') = 'numeric' AND (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass('public.voucher') AND attname = 'code') = 'varchar' AND true AND (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = to_regclass('public.voucher'))) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', 'vouchers' USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, CAST('public.voucher' AS regclass), 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE public.rowhold_holds_vouchers(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF true AND 'ROW' = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND CAST(1 AS bigint) * 1000000.0
      AND has_any_column_privilege(caller, CAST('public.voucher' AS regclass), 'INSERT') THEN
    RETURN public.rowhold_step_vouchers(NULL, CAST(8405130199117348081 AS bigint), NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, 'vouchers' USING ERRCODE = '42501';
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_step_by_itself(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_by_itself') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(5095942671656782865 AS bigint) THEN
    RETURN NULL;
  END IF;

  hash := hashtext(CAST(CAST(CAST('public.rowhold_counter_by_itself' AS regclass) AS oid) AS text) || ' ' || period_key || ' ' || scope_key);
  setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM public.rowhold_counter_by_itself r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(5095942671656782865 AS bigint), scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE public.rowhold_counter_by_itself r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(5095942671656782865 AS bigint), scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM public.rowhold_counter_by_itself r
    WHERE r.counter_id = CAST(5095942671656782865 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE public.rowhold_counter_by_itself r SET last_value = r.last_value + span
    WHERE r.counter_id = CAST(5095942671656782865 AS bigint) AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series' first draw need hold the definition.
  IF number IS NULL THEN
    PERFORM pg_advisory_xact_lock_shared(CAST(5095942671656782865 AS bigint) # CAST(CAST('public.rowhold_counter_by_itself' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_by_itself() ->> 'id' AS bigint) <> CAST(5095942671656782865 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'by_itself' USING ERRCODE = '40001';
  END IF;
    INSERT INTO public.rowhold_counter_by_itself AS r VALUES (CAST(5095942671656782865 AS bigint), scope_key, period_key, (0) + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;

  RETURN number;
END
-- 1dc649c6fdd3b0f58e0d672f8bf1800f$_$;
CREATE FUNCTION public.rowhold_step_by_max(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_by_max') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.ticket'), 1)).object_names[3] = 'highest' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.ticket') AND stxname = 'rowhold_for_by_max' AND stxnamespace = to_regnamespace('public'))) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(4539797137383134226 AS bigint) THEN
    RETURN NULL;
  END IF;

  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', 'by_max'
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(CAST('public.ticket' AS regclass)) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', 'by_max', 'public.ticket'
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy, or the method ROW.';
  END IF;
  PERFORM pg_advisory_xact_lock_shared(CAST(4539797137383134226 AS bigint) # CAST(CAST('public.rowhold_counter_by_max' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_by_max() ->> 'id' AS bigint) <> CAST(4539797137383134226 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'by_max' USING ERRCODE = '40001';
  END IF;
  PERFORM pg_advisory_xact_lock(hashtextextended(period_key || ' ' || scope_key, CAST(CAST('public.rowhold_counter_by_max' AS regclass) AS bigint)));
  -- What the transaction has drawn and perhaps not stored. A session never forgets a setting's name,
  -- so all series share one.
  setting := 'rowhold.max_' || CAST(CAST(CAST('public.rowhold_counter_by_max' AS regclass) AS oid) AS text);
  drawn := coalesce(nullif(current_setting(setting, true), ''), '{}');
  number := greatest((SELECT CAST(max(r.highest) AS bigint) FROM public.ticket r WHERE true), CAST(drawn ->> (period_key || ' ' || scope_key) AS bigint),
    (SELECT max(r.last_number) FROM public.rowhold_voids_by_max r WHERE r.counter_id = 4539797137383134226 AND r.scope = scope_key AND r.period = period_key));
  number := CASE WHEN number >= 1 THEN number ELSE (0) END + span;
  IF span > 0 THEN
    noted := set_config(setting, CAST(drawn || jsonb_build_object(period_key || ' ' || scope_key, number) AS text), true);
  END IF;

  RETURN number;
END
-- 3032a47b0296580c8de58598cd4e99b9$_$;
CREATE FUNCTION public.rowhold_step_by_rule(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_by_rule') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(721171108021496171 AS bigint) THEN
    RETURN NULL;
  END IF;

  RETURN number;
END
-- de6552e5849546efc069a2430e96b249$_$;
CREATE FUNCTION public.rowhold_step_by_sequence(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_by_sequence') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(8186624379786294989 AS bigint) THEN
    RETURN NULL;
  END IF;

  PERFORM pg_advisory_xact_lock_shared(CAST(8186624379786294989 AS bigint) # CAST(CAST('public.rowhold_counter_by_sequence' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_by_sequence() ->> 'id' AS bigint) <> CAST(8186624379786294989 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'by_sequence' USING ERRCODE = '40001';
  END IF;
  number := nextval('public.rowhold_sequence_by_sequence');

  RETURN number;
END
-- cd32c65b0e6f64ec48ebbaffc7be9901$_$;
CREATE FUNCTION public.rowhold_step_invoices(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_invoices') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(6704839991875968586 AS bigint) THEN
    RETURN NULL;
  END IF;

  hash := hashtext(CAST(CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS oid) AS text) || ' ' || period_key || ' ' || scope_key);
  setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM public.rowhold_counter_invoices r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(6704839991875968586 AS bigint), scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE public.rowhold_counter_invoices r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(6704839991875968586 AS bigint), scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM public.rowhold_counter_invoices r
    WHERE r.counter_id = CAST(6704839991875968586 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE public.rowhold_counter_invoices r SET last_value = r.last_value + span
    WHERE r.counter_id = CAST(6704839991875968586 AS bigint) AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series' first draw need hold the definition.
  IF number IS NULL THEN
    PERFORM pg_advisory_xact_lock_shared(CAST(6704839991875968586 AS bigint) # CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_invoices() ->> 'id' AS bigint) <> CAST(6704839991875968586 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'invoices' USING ERRCODE = '40001';
  END IF;
    INSERT INTO public.rowhold_counter_invoices AS r VALUES (CAST(6704839991875968586 AS bigint), scope_key, period_key, (0) + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;

  RETURN number;
END
-- 351790d6f5b23b9b466252c7edc4bc97$_$;
CREATE FUNCTION public.rowhold_step_purchases(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_purchases') AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 1)).object_names[3] = 'id' AND (pg_identify_object_as_address('pg_class'::regclass, to_regclass('public.customer'), 6)).object_names[3] = 'last_order' AND EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass('public.customer') AND stxname = 'rowhold_source_purchases' AND stxnamespace = to_regnamespace('public'))) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(9060566865205384033 AS bigint) THEN
    RETURN NULL;
  END IF;

  PERFORM pg_advisory_xact_lock_shared(CAST(9060566865205384033 AS bigint) # CAST(CAST('public.rowhold_counter_purchases' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_purchases() ->> 'id' AS bigint) <> CAST(9060566865205384033 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'purchases' USING ERRCODE = '40001';
  END IF;
  -- Several counters may share the row.
  hash := hashtext(CAST('public.customer' AS text) || CAST(scopes AS text));
  setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);
  path := current_setting('search_path');
  IF path = 'pg_catalog, pg_temp' THEN
    noted := set_config('search_path', 'public, "$user", public, pg_temp', true);
  END IF;
  -- A role that may read only some columns may not read ctid.
  IF NOT pg_catalog.has_table_privilege(CAST('public.customer' AS text), 'SELECT') THEN
    WITH moved AS (UPDATE public.customer r SET last_order = CASE WHEN CAST(r.last_order AS bigint) >= 1 THEN CAST(r.last_order AS bigint) ELSE 0 END + span WHERE r.id OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint) RETURNING r.last_order)
    SELECT pg_catalog.max(moved.last_order), pg_catalog.count(*) INTO number, parents FROM moved;
  ELSIF span = 0 THEN
    SELECT CASE WHEN CAST(r.last_order AS bigint) >= 1 THEN CAST(r.last_order AS bigint) ELSE 0 END INTO number FROM public.customer r WHERE r.ctid = earlier AND (r.id OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint)) IS TRUE FOR NO KEY UPDATE;
    IF NOT FOUND THEN
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents
      FROM (SELECT CASE WHEN CAST(r.last_order AS bigint) >= 1 THEN CAST(r.last_order AS bigint) ELSE 0 END AS kept, r.ctid FROM public.customer r WHERE r.id OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint) FOR NO KEY UPDATE) locked;
    END IF;
  ELSE
    UPDATE public.customer r SET last_order = CASE WHEN CAST(r.last_order AS bigint) >= 1 THEN CAST(r.last_order AS bigint) ELSE 0 END + span WHERE r.ctid = earlier AND (r.id OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint)) IS TRUE
    RETURNING r.last_order, r.ctid INTO number, place;
    IF NOT FOUND THEN
      WITH moved AS (
        UPDATE public.customer r SET last_order = CASE WHEN CAST(r.last_order AS bigint) >= 1 THEN CAST(r.last_order AS bigint) ELSE 0 END + span WHERE r.id OPERATOR(pg_catalog.=) CAST(scopes[1] AS bigint) RETURNING r.last_order AS kept, r.ctid)
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents FROM moved;
    END IF;
  END IF;
  noted := pg_catalog.set_config('search_path', path, true);
  IF parents <> 1 AND id IS NOT NULL THEN
    RETURN NULL;
  ELSIF parents <> 1 THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found %.', 'purchases', CAST('public.customer' AS text), parents
      USING ERRCODE = CASE parents WHEN 0 THEN '23503' ELSE '21000' END;
  END IF;
  IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;

  RETURN number;
END
-- 8f072b1e2a498d01febb8c2551927d38$_$;
CREATE FUNCTION public.rowhold_step_receipts(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_receipts') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(7249752324439622741 AS bigint) THEN
    RETURN NULL;
  END IF;

  hash := hashtext(CAST(CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS oid) AS text) || ' ' || period_key || ' ' || scope_key);
  setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM public.rowhold_counter_receipts r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(7249752324439622741 AS bigint), scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE public.rowhold_counter_receipts r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(7249752324439622741 AS bigint), scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM public.rowhold_counter_receipts r
    WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE public.rowhold_counter_receipts r SET last_value = r.last_value + span
    WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series' first draw need hold the definition.
  IF number IS NULL THEN
    PERFORM pg_advisory_xact_lock_shared(CAST(7249752324439622741 AS bigint) # CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_receipts() ->> 'id' AS bigint) <> CAST(7249752324439622741 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'receipts' USING ERRCODE = '40001';
  END IF;
    INSERT INTO public.rowhold_counter_receipts AS r VALUES (CAST(7249752324439622741 AS bigint), scope_key, period_key, (90) + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;

  RETURN number;
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$_$;
CREATE FUNCTION public.rowhold_step_vouchers(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE 9223372036854775807 - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass('public.rowhold_counter_vouchers') AND true) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> CAST(8405130199117348081 AS bigint) THEN
    RETURN NULL;
  END IF;

  hash := hashtext(CAST(CAST(CAST('public.rowhold_counter_vouchers' AS regclass) AS oid) AS text) || ' ' || period_key || ' ' || scope_key);
  setting := 'rowhold.places_' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '');
  earlier := CAST(nullif(split_part(split_part(places, '#' || CAST(hash AS text) || '=', 2), ' ', 1), '') AS tid);
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM public.rowhold_counter_vouchers r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(8405130199117348081 AS bigint), scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE public.rowhold_counter_vouchers r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (CAST(8405130199117348081 AS bigint), scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM public.rowhold_counter_vouchers r
    WHERE r.counter_id = CAST(8405130199117348081 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE public.rowhold_counter_vouchers r SET last_value = r.last_value + span
    WHERE r.counter_id = CAST(8405130199117348081 AS bigint) AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series' first draw need hold the definition.
  IF number IS NULL THEN
    PERFORM pg_advisory_xact_lock_shared(CAST(8405130199117348081 AS bigint) # CAST(CAST('public.rowhold_counter_vouchers' AS regclass) AS bigint)),
    pg_get_object_address('schema', '{pg_catalog}', '{}');
  IF CAST(public.rowhold_definition_vouchers() ->> 'id' AS bigint) <> CAST(8405130199117348081 AS bigint) THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE 'The counter % has just been altered. Run the transaction again.', 'vouchers' USING ERRCODE = '40001';
  END IF;
    INSERT INTO public.rowhold_counter_vouchers AS r VALUES (CAST(8405130199117348081 AS bigint), scope_key, period_key, (0) + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat('#', hash, '=', place), 32)
      || left(replace(places, rpad(concat('#', hash, '=', earlier), 32), ''), 63 * 32), true);
  END IF;

  RETURN number;
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_take_invoices(written oid, place tid) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  offer text[] := current_setting('rowhold.offer_6704839991875968586');
  noted text := set_config('rowhold.offer_6704839991875968586', '', true);
  offered_day date := DATE '2000-01-01' + CAST(offer[4] AS integer);
  value text;
  scopes text[];
  day date;
BEGIN
  IF NOT (public.rowhold_current_invoices(CAST('public.invoice' AS regclass), NULL, true) OR public.rowhold_current_invoices(written, NULL, true)) THEN
    RAISE 'The counter % has just been altered. Run the transaction again.', 'invoices' USING ERRCODE = '40001';
  ELSIF written = CAST('public.invoice' AS regclass) THEN
    SELECT r.code, CAST(ARRAY[] AS text[]), CAST(r.issued AS date) INTO value, scopes, day FROM ONLY public.invoice r WHERE r.ctid = place;
  ELSIF pg_partition_root(written) = CAST('public.invoice' AS regclass) OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = written AND tgname = '~rowhold_6704839991875968586_number'
      AND written IN (SELECT inhrelid FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE pg_has_role(relowner, current_user, 'USAGE'))) THEN
    EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', 'r.code, CAST(ARRAY[] AS text[]), CAST(r.issued AS date)', CAST(written AS regclass))
    INTO value, scopes, day USING place;
  END IF;
  IF scopes IS NULL AND row_security_active(CAST('public.invoice' AS regclass)) THEN
    SELECT offer[2], offer[5:], offered_day INTO value, scopes, day;
  END IF;
  IF (rtrim(value) = rtrim(offer[2]) AND scopes = offer[5:] AND day IS NOT DISTINCT FROM offered_day) IS NOT TRUE THEN
    value := NULL;
  ELSIF 'ROW' IN ('ROW', 'COLUMN') THEN
    value := CASE WHEN public.rowhold_draw_invoices(scopes, day, true, false) = offer[2] THEN offer[2] END;
  ELSE
    value := offer[2];
  END IF;
  IF value IS NULL THEN
    RAISE 'A trigger has changed a row of % after the counter % had numbered it.', 'public.invoice', 'invoices'
      USING ERRCODE = '55000', HINT = 'Triggers run in the order of their names. Let that one''s start with an ASCII letter.';
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_invoices' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN false;
END
-- 351790d6f5b23b9b466252c7edc4bc97$_$;
CREATE FUNCTION public.rowhold_take_vouchers(written oid, place tid) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  offer text[] := current_setting('rowhold.offer_2326171414460920304');
  noted text := set_config('rowhold.offer_2326171414460920304', '', true);
  offered_day date := DATE '2000-01-01' + CAST(offer[4] AS integer);
  value text;
  scopes text[];
  day date;
BEGIN
  IF NOT (public.rowhold_current_vouchers(CAST('public.voucher' AS regclass), NULL, true) OR public.rowhold_current_vouchers(written, NULL, true)) THEN
    RAISE 'The counter % has just been altered. Run the transaction again.', 'vouchers' USING ERRCODE = '40001';
  ELSIF written = CAST('public.voucher' AS regclass) THEN
    SELECT r.code, CAST(ARRAY[] AS text[]), CAST(r.issued AS date) INTO value, scopes, day FROM ONLY public.voucher r WHERE r.ctid = place;
  ELSIF pg_partition_root(written) = CAST('public.voucher' AS regclass) OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = written AND tgname = '~rowhold_2326171414460920304_number'
      AND written IN (SELECT inhrelid FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE pg_has_role(relowner, current_user, 'USAGE'))) THEN
    EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', 'r.code, CAST(ARRAY[] AS text[]), CAST(r.issued AS date)', CAST(written AS regclass))
    INTO value, scopes, day USING place;
  END IF;
  IF scopes IS NULL AND row_security_active(CAST('public.voucher' AS regclass)) THEN
    SELECT offer[2], offer[5:], offered_day INTO value, scopes, day;
  END IF;
  IF (rtrim(value) = rtrim(offer[2]) AND scopes = offer[5:] AND day IS NOT DISTINCT FROM offered_day) IS NOT TRUE THEN
    value := NULL;
  ELSIF 'ROW' IN ('ROW', 'COLUMN') THEN
    value := CASE WHEN public.rowhold_draw_vouchers(scopes, day, true, false) = offer[2] THEN offer[2] END;
  ELSE
    value := offer[2];
  END IF;
  IF value IS NULL THEN
    RAISE 'A trigger has changed a row of % after the counter % had numbered it.', 'public.voucher', 'vouchers'
      USING ERRCODE = '55000', HINT = 'Triggers run in the order of their names. Let that one''s start with an ASCII letter.';
  END IF;
  noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_vouchers' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
  RETURN false;
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.rowhold_trigger_invoices() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = 'invoice' AND TG_TABLE_SCHEMA = 'public' AND true AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  number bigint;
  stored record;
  value text;
  noted text;
  renewed record;
BEGIN
  -- No function is called by its name before the schema is known to have its own.
  IF known THEN
    known := public.rowhold_current_invoices(CAST('public.invoice' AS regclass), NULL, true);
  END IF;
  IF known THEN
    
  ELSIF pg_partition_root(TG_RELID) = to_regclass('public.invoice') AND true AND true THEN
    known := public.rowhold_current_invoices(CAST('public.invoice' AS regclass), NULL, true);
  END IF;
  IF NOT known THEN
    IF TG_RELID IN (WITH RECURSIVE family (member) AS (
        SELECT CAST(to_regclass('public.invoice') AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family)
        AND EXISTS (SELECT FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid WHERE tgrelid = TG_RELID AND tgname = TG_NAME AND pronamespace = to_regnamespace('public')) THEN
      known := public.rowhold_current_invoices(TG_RELID, NULL, true);
    END IF;
  END IF;
  IF NOT known THEN
    renewed := rowhold.fire_renewed(TG_RELID, TG_NAME, TG_ARGV[0], TG_OP, CASE WHEN TG_ARGV[0] = 'commit' THEN NEW.ctid END, NEW, OLD);
    IF TG_WHEN = 'BEFORE' AND TG_LEVEL = 'ROW' THEN
      RETURN jsonb_populate_record(NEW, jsonb_build_object(renewed.column_name, renewed.value));
    END IF;
  ELSIF TG_ARGV[0] = 'placeholder' THEN
    NEW.code := NULL;
  ELSIF TG_ARGV[0] = 'chain' THEN
    value := public.rowhold_enter_invoices(TG_OP, NEW, OLD);
  ELSIF TG_ARGV[0] = 'commit' THEN
    value := public.rowhold_commit_invoices(TG_RELID, NEW.ctid, NEW);
  ELSE
    NEW.code := public.rowhold_offer_invoices(TG_ARGV[0], TG_OP, NEW, OLD);
  END IF;
  RETURN NEW;
END
-- 351790d6f5b23b9b466252c7edc4bc97$$;
CREATE FUNCTION public.rowhold_trigger_receipts() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = 'receipt' AND TG_TABLE_SCHEMA = 'public' AND true AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  number bigint;
  stored record;
  value text;
  noted text;
  renewed record;
BEGIN
  -- No function is called by its name before the schema is known to have its own.
  IF known THEN
    known := public.rowhold_current_receipts(CAST('public.receipt' AS regclass), NULL, true);
  END IF;
  IF known THEN
    
    IF TG_ARGV[0] = 'commit' AND coalesce(current_setting('rowhold.numbered_7249752324439622741', true), '') = '' AND NOT row_security_active(TG_RELID)
        AND currtid2('public.receipt', NEW.ctid) = NEW.ctid AND true THEN
      
      period_key := CAST('' AS text);
      scope_key := '';
      turn := hashtextextended(period_key || ' ' || scope_key, CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS bigint));
  IF NOT pg_try_advisory_xact_lock(turn) THEN
    PERFORM pg_advisory_xact_lock(turn) WHERE NOT EXISTS (SELECT 1 FROM public.rowhold_counter_receipts r
      WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
      
      noted := set_config('search_path', 'public, "$user", public, pg_temp', true);
      WITH moved AS (
        UPDATE public.rowhold_counter_receipts r SET last_value = r.last_value + CAST(10 AS bigint)
        WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key AND r.last_value <= 9223372036854775807 - CAST(10 AS bigint) AND true
        RETURNING r.last_value, pg_catalog.set_config('rowhold.numbered_7249752324439622741', period_key || ' ' || scope_key, true))
      UPDATE ONLY public.receipt numbered SET num = CAST(moved.last_value AS bigint) FROM moved
      WHERE numbered.ctid = NEW.ctid
        AND NOT EXISTS (SELECT 1 FROM public.receipt r WHERE r.num OPERATOR(pg_catalog.=) CAST(moved.last_value AS bigint) AND true OFFSET 0)
      RETURNING CASE WHEN numbered.num OPERATOR(pg_catalog.=) CAST(moved.last_value AS bigint) THEN CAST(moved.last_value AS text) END, moved.last_value 
      INTO value, number ;
      IF value IS NOT NULL THEN
        noted := set_config('rowhold.drawn_' || CAST(CAST(CAST('public.rowhold_counter_receipts' AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || ' ' || value, current_setting('rowhold.unpooled', true) IS DISTINCT FROM 'on');
        
        RETURN NULL;
      END IF;
      noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true) || pg_catalog.set_config('rowhold.linking_7249752324439622741', '', true);
      IF FOUND THEN
        RAISE 'A trigger keeps the counter % from a new row of %.', 'receipts', 'public.receipt' USING ERRCODE = '42501';
      ELSIF current_setting('rowhold.numbered_7249752324439622741', true) <> '' THEN
        UPDATE public.rowhold_counter_receipts r SET last_value = r.last_value - CAST(10 AS bigint)
        WHERE r.counter_id = CAST(7249752324439622741 AS bigint) AND r.scope = scope_key AND r.period = period_key;
      END IF;
    END IF;

  ELSIF pg_partition_root(TG_RELID) = to_regclass('public.receipt') AND true AND true THEN
    known := public.rowhold_current_receipts(CAST('public.receipt' AS regclass), NULL, true);
  END IF;
  IF NOT known THEN
    IF TG_RELID IN (WITH RECURSIVE family (member) AS (
        SELECT CAST(to_regclass('public.receipt') AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family)
        AND EXISTS (SELECT FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid WHERE tgrelid = TG_RELID AND tgname = TG_NAME AND pronamespace = to_regnamespace('public')) THEN
      known := public.rowhold_current_receipts(TG_RELID, NULL, true);
    END IF;
  END IF;
  IF NOT known THEN
    renewed := rowhold.fire_renewed(TG_RELID, TG_NAME, TG_ARGV[0], TG_OP, CASE WHEN TG_ARGV[0] = 'commit' THEN NEW.ctid END, NEW, OLD);
    IF TG_WHEN = 'BEFORE' AND TG_LEVEL = 'ROW' THEN
      RETURN jsonb_populate_record(NEW, jsonb_build_object(renewed.column_name, renewed.value));
    END IF;
  ELSIF TG_ARGV[0] = 'placeholder' THEN
    NEW.num := NULL;
  ELSIF TG_ARGV[0] = 'chain' THEN
    value := public.rowhold_enter_receipts(TG_OP, NEW, OLD);
  ELSIF TG_ARGV[0] = 'commit' THEN
    value := public.rowhold_commit_receipts(TG_RELID, NEW.ctid, NEW);
  ELSE
    NEW.num := public.rowhold_offer_receipts(TG_ARGV[0], TG_OP, NEW, OLD);
  END IF;
  RETURN NEW;
END
-- 1ce9e7ec105e4b8d74ab130c1ff3e551$_$;
CREATE FUNCTION public.rowhold_trigger_vouchers() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = 'voucher' AND TG_TABLE_SCHEMA = 'public' AND true AND true;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  number bigint;
  stored record;
  value text;
  noted text;
  renewed record;
BEGIN
  -- No function is called by its name before the schema is known to have its own.
  IF known THEN
    known := public.rowhold_current_vouchers(CAST('public.voucher' AS regclass), NULL, true);
  END IF;
  IF known THEN
    
  ELSIF pg_partition_root(TG_RELID) = to_regclass('public.voucher') AND true AND true THEN
    known := public.rowhold_current_vouchers(CAST('public.voucher' AS regclass), NULL, true);
  END IF;
  IF NOT known THEN
    IF TG_RELID IN (WITH RECURSIVE family (member) AS (
        SELECT CAST(to_regclass('public.voucher') AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family)
        AND EXISTS (SELECT FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid WHERE tgrelid = TG_RELID AND tgname = TG_NAME AND pronamespace = to_regnamespace('public')) THEN
      known := public.rowhold_current_vouchers(TG_RELID, NULL, true);
    END IF;
  END IF;
  IF NOT known THEN
    renewed := rowhold.fire_renewed(TG_RELID, TG_NAME, TG_ARGV[0], TG_OP, CASE WHEN TG_ARGV[0] = 'commit' THEN NEW.ctid END, NEW, OLD);
    IF TG_WHEN = 'BEFORE' AND TG_LEVEL = 'ROW' THEN
      RETURN jsonb_populate_record(NEW, jsonb_build_object(renewed.column_name, renewed.value));
    END IF;
  ELSIF TG_ARGV[0] = 'placeholder' THEN
    NEW.code := NULL;
  ELSIF TG_ARGV[0] = 'chain' THEN
    value := public.rowhold_enter_vouchers(TG_OP, NEW, OLD);
  ELSIF TG_ARGV[0] = 'commit' THEN
    value := public.rowhold_commit_vouchers(TG_RELID, NEW.ctid, NEW);
  ELSE
    NEW.code := public.rowhold_offer_vouchers(TG_ARGV[0], TG_OP, NEW, OLD);
  END IF;
  RETURN NEW;
END
-- a025446aeadd3257dcfff5925fc07002$$;
CREATE FUNCTION public.rowhold_when_vouchers(stored anyelement) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
#variable_conflict use_column
BEGIN
  RETURN (SELECT ((((status)::text = 'posted'::text) IS TRUE)) FROM (SELECT ($1).*) r) IS TRUE;
END
-- a025446aeadd3257dcfff5925fc07002$_$;
CREATE FUNCTION public.trigger_rowhold_priced() RETURNS trigger
    LANGUAGE plpgsql
    AS $$#variable_conflict use_column
DECLARE rowhold_before ALIAS FOR old; rowhold_after ALIAS FOR new;
BEGIN
IF pg_trigger_depth() > 16 THEN RAISE EXCEPTION USING ERRCODE = '54000', DATATYPE = 'rowhold 20091', MESSAGE = 'Triggers have set off others more than 16 deep. Look for a recursion that never ends.'; END IF;
INSERT INTO "public"."price_change" VALUES (CAST(rowhold_after."id" AS INTEGER), CAST(CAST(CAST(rowhold_after."amount" AS DECIMAL) AS INTEGER) * 2 AS INTEGER));
RETURN NULL;
END$$;
CREATE FUNCTION rowhold.add_counter(fields jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
BEGIN
  PERFORM pg_advisory_xact_lock(1919907690, hashtext(rowhold.object_of(c, 'counter'))), rowhold.learn_of_changes();
  IF (rowhold.counter_named(c.schema_name, c.name)).id IS NOT NULL THEN
    RETURN false;
  ELSIF c.target IS NOT NULL THEN
    IF NOT (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = c.target) THEN
      RAISE 'Only the owner of % may give it a counter.', c.target USING ERRCODE = '42501';
    END IF;
    EXECUTE format('LOCK TABLE %s IN SHARE UPDATE EXCLUSIVE MODE', c.target);
    IF EXISTS (SELECT FROM rowhold.counters_of(c.target) WHERE column_name = c.column_name) THEN
      RETURN false;
    END IF;
  END IF;
  IF to_regnamespace(quote_ident(c.schema_name)) IS NULL THEN
    EXECUTE format('CREATE SCHEMA %I', c.schema_name);
  END IF;
  IF rowhold.definition(c.schema_name, c.name) IS NOT NULL THEN
    PERFORM rowhold.remove_counter(c.schema_name, c.name);
  END IF;
  PERFORM rowhold.make_counter_tables(c);
  PERFORM rowhold.store_definition(c);
  c := rowhold.counter_named(c.schema_name, c.name);
  PERFORM rowhold.build_counter(c);
  PERFORM rowhold.guard_counter_tables(c);
  RETURN true;
END
$$;
CREATE FUNCTION rowhold.advance_max(schema_name text, name text, target regclass, series text, start_with bigint, before_start bigint, span bigint, stored bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  home oid := rowhold.home(schema_name, name);
  highest bigint := greatest(stored, CAST(rowhold.unstored_draws(home) ->> series AS bigint));
BEGIN
  PERFORM rowhold.require_all_rows(name, target);
  highest := CASE WHEN highest >= start_with THEN highest ELSE before_start END;
  series := rowhold.note_unstored_draw(home, series, CAST(highest AS numeric) + span);
  RETURN highest;
END
$$;
CREATE FUNCTION rowhold.all_counters() RETURNS SETOF rowhold.counter
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN QUERY SELECT c.* FROM pg_proc, rowhold.describe_counter(pg_proc.oid) c
  WHERE starts_with(proname, 'rowhold_definition_') AND c.id IS NOT NULL;
END
$$;
CREATE FUNCTION rowhold.alter_numbered_table(target regclass, statement text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM rowhold.remove_triggers(schema_name, name) FROM rowhold.counters_of(target);
  EXECUTE statement;
  PERFORM rowhold.equip_counter(schema_name, name) FROM rowhold.counters_of(target);
END
$$;
CREATE FUNCTION rowhold.announce_rows() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF current_setting('max_prepared_transactions') = '0' AND NOT pg_try_advisory_xact_lock_shared(1919907688, 1903519093) THEN
    PERFORM pg_notify('rowhold_queues', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
$$;
CREATE FUNCTION rowhold.argument_checks(c rowhold.counter) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  checks text[];
  piece record;
  earlier integer;
  separator text;
  year text := rowhold.year_part(c, c.format);
  years integer[] := CASE WHEN c.reset_period IS NULL OR year IS NULL OR year IN ('FY', 'FYE', 'YYYY') THEN '{1,9999}'::integer[]
    ELSE '{1970,2069}' END;
BEGIN
  FOR i IN 1 .. cardinality(c.scopes) LOOP
    checks := checks || format('IF scopes[%s] IS NULL THEN RAISE USING ERRCODE = ''23502'', MESSAGE = %L; END IF;', i,
      format('The scope %s of the counter %s is NULL. Give it a value.', c.scopes[i], c.name));
  END LOOP;
  -- Only the last scope may hold the character that follows it. A date or a UUID has a fixed width.
  FOR piece IN SELECT * FROM rowhold.pieces(c, coalesce(c.format, '{N}')) WHERE cardinality(c.scopes) > 1 LOOP
    IF piece.scope IS NULL THEN
      separator := coalesce(separator, nullif(left(ltrim(piece.literal, '0123456789'), 1), ''));
      CONTINUE;
    ELSIF earlier IS NOT NULL AND separator IS NOT NULL
        AND (c.target IS NULL OR (rowhold.column_of(c.target, c.scopes[earlier])).base_type NOT IN ('date', 'uuid')) THEN
      checks := checks || format('IF strpos(scopes[%1$s], %2$L) > 0 THEN RAISE ''The counter %% could print the same value in two'
        ' scopes, since %% holds the %% that follows it in the FORMAT.'', %3$L, quote_literal(scopes[%1$s]), quote_literal(%2$L)'
        ' USING ERRCODE = ''22018'', HINT = ''Use another value or separator.''; END IF;', earlier, separator, c.name);
    END IF;
    earlier := piece.scope;
    separator := NULL;
  END LOOP;
  IF rowhold.takes_date(c) THEN
    -- A fiscal year or a week reaches into the next year.
    IF c.first_month > 1 OR strpos(c.format, '{WW}') > 0 OR c.reset_period = 'WEEKLY' THEN
      years := ARRAY[years[1] + 1, years[2] - 1];
    END IF;
    checks := checks || format('day := coalesce(day, CAST(now() AT TIME ZONE %L AS date));', c.time_zone)
      || format('IF day NOT BETWEEN make_date(%s, 1, 1) AND make_date(%s, 12, 31) THEN RAISE ''The counter %% can''''t print the'
        ' year of %%. Check the date.'', %L, day USING ERRCODE = ''22008''; END IF;', years[1], years[2], c.name);
  END IF;
  RETURN coalesce(array_to_string(checks, chr(10) || '  '), '');
END
$_$;
CREATE FUNCTION rowhold.array_sql(elements text[]) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (('CAST(ARRAY['::text || array_to_string(elements, ', '::text)) || '] AS text[])'::text);
CREATE FUNCTION rowhold.pieces(c rowhold.counter, format text) RETURNS TABLE(literal text, width integer, scope integer, part text, pattern text, shift_months integer)
    LANGUAGE plpgsql IMMUTABLE
    AS $$
DECLARE
  piece text;
  field boolean := true;
  weekly boolean := strpos(format, '{WW}') > 0 AND NOT c.labels && '{WW,ww}';
BEGIN
  FOREACH piece IN ARRAY string_to_array(translate(coalesce(format, '{N}'), '}', '{'), '{') LOOP
    field := NOT field;
    SELECT NULL, NULL, NULL, NULL INTO literal, width, scope, part;
    IF NOT field THEN
      literal := piece;
    ELSIF split_part(piece, ':', 1) = 'N' THEN
      width := coalesce(nullif(substr(piece, 3), ''), '1');
    ELSIF piece NOT IN ('YYYY', 'YY', 'MM', 'DD') AND c.labels && ARRAY[piece, lower(piece)] THEN
      scope := coalesce(array_position(c.labels, piece), array_position(c.labels, lower(piece)));
    ELSE
      part := piece;
    END IF;
    pattern := CASE WHEN part IN ('FY', 'FYE') THEN 'YYYY' WHEN part IN ('FY:2', 'FYE:2') THEN 'YY' WHEN part = 'WW' THEN 'IW'
      WHEN weekly AND part IN ('YYYY', 'YY') THEN 'I' || substr(part, 2) ELSE part END;
    shift_months := CASE WHEN part IN ('FY', 'FY:2', 'Q') THEN 1 - c.first_month
      WHEN part IN ('FYE', 'FYE:2') THEN (13 - c.first_month) % 12 ELSE 0 END;
    RETURN NEXT;
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.scope_columns(c rowhold.counter) RETURNS rowhold.column_facts[]
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  columns rowhold.column_facts[] := rowhold.parent_key(c);
  own rowhold.column_facts;
BEGIN
  FOR i IN 1 .. CASE WHEN c.target IS NULL THEN 0 ELSE cardinality(c.scopes) END LOOP
    own := rowhold.column_of(c.target, c.scopes[i]);
    own.ignores_case := own.ignores_case AND coalesce(columns[i].ignores_case, true);
    columns[i] := own;
  END LOOP;
  RETURN columns;
END
$$;
CREATE FUNCTION rowhold.text_sql(facts rowhold.column_facts, value text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN format(CASE WHEN ((facts).base_type = 'numeric'::text) THEN 'CAST(trim_scale(%s) AS text)'::text WHEN ((facts).base_type = ANY (ARRAY['date'::text, 'time'::text, 'timestamp'::text])) THEN '(to_jsonb(%s) #>> ''{}'')'::text WHEN ((facts).base_type = 'timestamptz'::text) THEN '((to_jsonb(%s AT TIME ZONE ''UTC'') #>> ''{}'') || ''Z'')'::text WHEN ((facts).base_type = ANY (ARRAY['float4'::text, 'float8'::text])) THEN 'encode(float8send(%s), ''hex'')'::text WHEN ((facts).base_type = 'bytea'::text) THEN 'encode(%s, ''hex'')'::text WHEN (((facts).base_type = ANY (ARRAY['int2'::text, 'int4'::text, 'int8'::text, 'bool'::text, 'uuid'::text, 'json'::text, 'jsonb'::text])) OR ((facts).category = ANY (ARRAY['S'::"char", 'E'::"char"]))) THEN 'CAST(%s AS text)'::text ELSE NULL::text END, value);
CREATE FUNCTION rowhold.wide_type(facts rowhold.column_facts) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((facts).base_type = ANY (ARRAY['int2'::text, 'int4'::text, 'int8'::text])) THEN 'bigint'::text WHEN ((facts).base_type = ANY (ARRAY['numeric'::text, 'bpchar'::text, 'date'::text, 'uuid'::text])) THEN (facts).base_type ELSE 'text'::text END;
CREATE FUNCTION rowhold.spelling_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN rowhold.array_sql(ARRAY(SELECT CASE WHEN ((scopes.facts).name IS NULL) THEN format('rtrim(arguments[%s])'::text, scopes.i) ELSE format(CASE WHEN (scopes.facts).upper_case THEN 'upper(%s)'::text ELSE '%s'::text END, rowhold.text_sql(scopes.facts, format('CAST(arguments[%s] AS %s)'::text, scopes.i, replace(rowhold.wide_type(scopes.facts), 'numeric'::text, 'numeric(1000)'::text)))) END AS format FROM (SELECT i.i, (rowhold.scope_columns(spelling_sql.c))[i.i] AS facts FROM generate_subscripts((spelling_sql.c).scopes, 1) i(i)) scopes ORDER BY scopes.i));
CREATE FUNCTION rowhold.takes_date(c rowhold.counter) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (((c).reset_period IS NOT NULL) OR ((c).date_column IS NOT NULL) OR (EXISTS (SELECT FROM rowhold.pieces(takes_date.c, COALESCE((takes_date.c).format, '{N}'::text)) pieces(literal, width, scope, part, pattern, shift_months) WHERE (pieces.part IS NOT NULL))));
CREATE FUNCTION rowhold.arguments_code(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN concat_ws(' '::text, CASE WHEN (cardinality((c).scopes) > 0) THEN format('scopes := %s;'::text, rowhold.spelling_sql(c)) ELSE NULL::text END, CASE WHEN rowhold.takes_date(c) THEN format('day := CASE WHEN %1$s ~ '':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'' THEN CAST(CAST(%1$s AS timestamptz) AT TIME ZONE %2$L AS date) ELSE CAST(%1$s AS date) END;'::text, format('arguments[%s]'::text, (cardinality((c).scopes) + 1)), (c).time_zone) ELSE NULL::text END);
CREATE FUNCTION rowhold.build_counter(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET check_function_bodies TO 'off'
    AS $$
DECLARE
  owner regrole := (SELECT relowner FROM pg_class WHERE oid = coalesce(c.target, c.home));
  words jsonb := rowhold.counter_words(c);
  code record;
  body text;
BEGIN
  IF c.method = 'COLUMN' THEN
    words := words || rowhold.parent_words(c);
    words := words || jsonb_build_object('same_names', words -> 'same_source');
  END IF;
  IF c.target IS NOT NULL THEN
    words := words || rowhold.table_words(c, words ->> 'same_source');
  END IF;
  words := words || rowhold.step_parts(words);
  words := words || CASE WHEN rowhold.has_chain(c) THEN rowhold.link_words(c, words)
    ELSE '{"begin_link": "", "linked_fields": "", "linked_targets": "", "quick_link": ""}' END;
  words := words || jsonb_build_object('quick_commit', CASE WHEN c.method = 'ROW' AND c.assign_on = 'ON_COMMIT' AND rowhold.has_one_spelling(c)
    THEN rowhold.fill(rowhold.quick_commit_code(), words) ELSE '' END,
    'quick_next', CASE WHEN c.method = 'ROW' AND c.target IS NOT NULL AND rowhold.has_one_spelling(c)
      THEN rowhold.fill(rowhold.quick_next_code(), words) ELSE '' END);
  FOR code IN SELECT * FROM (SELECT * FROM rowhold.draw_code(c) UNION ALL SELECT * FROM rowhold.row_code()
      UNION ALL SELECT * FROM rowhold.record_code()) parts WHERE CASE part
      WHEN 'holds' THEN c.target IS NOT NULL WHEN 'trigger' THEN c.assign_on IS NOT NULL OR rowhold.has_chain(c) WHEN 'when' THEN c.assign_when IS NOT NULL 
      WHEN 'offer' THEN c.assign_on IS NOT NULL WHEN 'take' THEN c.assign_on = 'ON_INSERT' WHEN 'commit' THEN c.assign_on = 'ON_COMMIT'
      WHEN 'link' THEN rowhold.has_chain(c) WHEN 'enter' THEN rowhold.has_chain(c) ELSE true END
  LOOP
    -- A session's plans for a row's fields don't outlast a change of their types, so the body changes too.
    body := rowhold.fill(code.body, words) || '-- ' || md5(coalesce(rowhold.same_types_sql(c), ''));
    -- Of two sessions that find a name changed, the second waits and then finds the work done.
    FOR look IN 1 .. 2 LOOP
      EXIT WHEN EXISTS (SELECT FROM pg_proc WHERE proname = rowhold.object_name(code.part, c.name)
        AND pronamespace = to_regnamespace(quote_ident(c.schema_name)) AND prosrc = body);
      IF look = 1 THEN
        PERFORM pg_advisory_xact_lock(1919907689, CAST(CAST(c.home AS oid) AS integer)), rowhold.learn_of_changes();
      ELSE
        EXECUTE format('CREATE OR REPLACE FUNCTION %s %s LANGUAGE plpgsql AS %L', rowhold.object_of(c, code.part), code.head, body);
        -- Each checks for itself what its caller may do, so it is safe whatever becomes of this grant.
        EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', rowhold.object_of(c, code.part));
      END IF;
    END LOOP;
  END LOOP;
  IF EXISTS (SELECT FROM pg_class WHERE oid = c.home AND relowner <> owner) THEN
    PERFORM pg_advisory_xact_lock(1919907689, CAST(CAST(c.home AS oid) AS integer)), rowhold.learn_of_changes();
  END IF;
  PERFORM rowhold.give_counter(c, owner);
EXCEPTION WHEN insufficient_privilege THEN
  RAISE 'The functions of the counter % can''t be written for its owner %: %.', c.name, owner, SQLERRM USING ERRCODE = '42501',
    HINT = format('Grant that role CREATE on the schema %I, or have an administrator run RESYNC COUNTER.', c.schema_name);
END
$$;
CREATE FUNCTION rowhold.column_of(relation regclass, name text) RETURNS rowhold.column_facts
    LANGUAGE plpgsql STABLE STRICT
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "DateStyle" TO 'ISO'
    AS $$
DECLARE
  facts rowhold.column_facts;
BEGIN
  WITH RECURSIVE under (type, modifier) AS (
    SELECT atttypid, atttypmod FROM pg_attribute WHERE attrelid = relation AND attname = CAST(name AS name)
    UNION ALL SELECT typbasetype, typtypmod FROM under JOIN pg_type ON oid = type WHERE typtype = 'd')
  SELECT attname, attnum, typname, typcategory, modifier, attnotnull,
    'Rowhold: NOT_CASESPECIFIC' = ANY (remarks), 'Rowhold: UPPERCASE' = ANY (remarks),
    pg_get_expr(adbin, adrelid), rowhold.columns_in(adbin)
  INTO facts FROM under JOIN pg_type ON pg_type.oid = type AND typtype <> 'd',
    pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum AND attgenerated <> '',
    string_to_array(coalesce(col_description(attrelid, attnum), ''), chr(10)) remarks
  WHERE attrelid = relation AND attname = CAST(name AS name);
  IF NOT FOUND THEN
    RAISE 'A counter needs the column % of %, which is gone.', name, relation
      USING ERRCODE = '42703', HINT = 'Add it again and run RESYNC COUNTER, or drop the counter.';
  END IF;
  RETURN facts;
END
$$;
CREATE FUNCTION rowhold.columns_in(tree pg_node_tree) RETURNS integer[]
    LANGUAGE sql IMMUTABLE
    RETURN ARRAY(SELECT (found.found[1])::integer AS found FROM regexp_matches((columns_in.tree)::text, ':varattno ([0-9]+)'::text, 'g'::text) found(found));
CREATE FUNCTION rowhold.counter_at(home regclass) RETURNS rowhold.counter
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := (SELECT rowhold.counter_with(relnamespace, relname) FROM pg_catalog.pg_class WHERE oid = home);
BEGIN
  IF c.home IS DISTINCT FROM home THEN
    RAISE 'The counter of % has gone with its table. Make it anew.', home USING ERRCODE = '42704';
  END IF;
  RETURN c;
END
$$;
CREATE FUNCTION rowhold.counter_day(moment date, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN moment;
CREATE FUNCTION rowhold.counter_day(moment timestamp with time zone, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN ((moment AT TIME ZONE zone))::date;
CREATE FUNCTION rowhold.counter_day(moment text, zone text) RETURNS date
    LANGUAGE sql STABLE
    RETURN CASE WHEN (moment ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'::text) THEN rowhold.counter_day((moment)::timestamp with time zone, zone) ELSE (moment)::date END;
CREATE FUNCTION rowhold.counter_day(moment timestamp without time zone, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN (moment)::date;
CREATE FUNCTION rowhold.definition(schema_name text, name text) RETURNS oid
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN (SELECT pg_proc.oid FROM pg_proc JOIN pg_namespace space ON space.oid = pronamespace
    WHERE proname = rowhold.object_name('definition', name) AND nspname = CAST(schema_name AS name) AND pronargs = 0);
END
$$;
CREATE FUNCTION rowhold.describe_counter(definition oid) RETURNS rowhold.counter
    LANGUAGE plpgsql STABLE STRICT
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "DateStyle" TO 'ISO'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
DECLARE
  c rowhold.counter;
  stored record;
  tie record;
  names text[];
  used integer;
BEGIN
  SELECT pronamespace AS space, nspname, proname, split_part(prosrc, '$json$', 2) AS fields INTO stored
  FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace WHERE pg_proc.oid = definition;
  BEGIN
    c := jsonb_populate_record(c, CAST(stored.fields AS jsonb));
  EXCEPTION WHEN data_exception THEN
    RETURN NULL;
  END;
  c.schema_name := stored.nspname;
  c.home := rowhold.home(c.schema_name, c.name);
  c.target := NULL;
  IF c.source_name IS NOT NULL THEN
    c.source_schema := coalesce(c.source_schema, c.schema_name);
  END IF;
  FOR tie IN SELECT oid, stxrelid, stxexprs, split_part(stxname, '_', 2) AS part FROM pg_statistic_ext
    WHERE stxnamespace = stored.space AND stxname = ANY (ARRAY[rowhold.object_name('for', c.name),
      rowhold.object_name('uses', c.name), rowhold.object_name('when', c.name), rowhold.object_name('source', c.name)])
  LOOP
    names := '{}';
    FOREACH used IN ARRAY rowhold.columns_in(tie.stxexprs) LOOP
      names := names || (rowhold.names_of(tie.stxrelid, used))[3];
    END LOOP;
    IF tie.part = 'for' THEN
      c.target := tie.stxrelid;
      c.table_schema := (rowhold.names_of(tie.stxrelid, 0))[1];
      c.table_name := (rowhold.names_of(tie.stxrelid, 0))[2];
      c.column_name := names[1];
    ELSIF tie.part = 'source' THEN
      c.source_schema := (rowhold.names_of(tie.stxrelid, 0))[1];
      c.source_name := (rowhold.names_of(tie.stxrelid, 0))[2];
      c.source_column := names[1];
    ELSIF tie.part = 'when' THEN
      c.assign_when := (pg_get_statisticsobjdef_expressions(tie.oid))[1];
    ELSE
      c.scopes := names[:cardinality(c.scopes)];
      c.sealed := names[cardinality(c.scopes) + 1 : cardinality(c.scopes) + cardinality(c.sealed)];
      c.date_column := names[cardinality(c.scopes) + cardinality(c.sealed) + 1];
    END IF;
  END LOOP;
  IF c.home IS NULL OR stored.proname <> rowhold.object_name('definition', c.name)
      OR (c.table_name IS NOT NULL AND c.target IS NULL) THEN
    RETURN NULL;
  END IF;
  RETURN c;
END
$_$;
CREATE FUNCTION rowhold.counter_named(schema_name text, name text) RETURNS rowhold.counter
    LANGUAGE sql STABLE
    RETURN rowhold.describe_counter(rowhold.definition(schema_name, name));
CREATE FUNCTION rowhold.counter_with(space oid, object name) RETURNS rowhold.counter
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN rowhold.describe_counter((SELECT oid FROM pg_proc WHERE pronamespace = space AND pronargs = 0
    AND proname = CAST(regexp_replace(object, '^rowhold_[a-z]+_', 'rowhold_definition_') AS name)));
END
$$;
CREATE FUNCTION rowhold.date_sql(day text, pattern text, shift_months integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN format('pg_catalog.to_char(%s + interval ''%s months'', %L)'::text, day, shift_months, pattern);
CREATE FUNCTION rowhold.object_name(part text, name text) RETURNS name
    LANGUAGE sql STABLE
    RETURN ((('rowhold_'::text || part) || '_'::text) || CASE WHEN (octet_length(convert_to(name, 'UTF8'::name)) <= 44) THEN name ELSE "left"(encode(sha256(convert_to(name, 'UTF8'::name)), 'hex'::text), 32) END);
CREATE FUNCTION rowhold.object_of(c rowhold.counter, part text) RETURNS text
    LANGUAGE sql STABLE
    RETURN ((quote_ident((c).schema_name) || '.'::text) || quote_ident((rowhold.object_name(part, (c).name))::text));
CREATE FUNCTION rowhold.period_sql(c rowhold.counter, day text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((c).reset_period IS NULL) THEN 'CAST('''' AS text)'::text ELSE rowhold.date_sql(day, CASE (c).reset_period WHEN 'YEARLY'::text THEN 'YYYY'::text WHEN 'QUARTERLY'::text THEN 'YYYY-"Q"Q'::text WHEN 'MONTHLY'::text THEN 'YYYY-MM'::text WHEN 'WEEKLY'::text THEN 'IYYY-"W"IW'::text ELSE 'YYYY-MM-DD'::text END, (1 - (c).first_month)) END;
CREATE FUNCTION rowhold.print_sql(c rowhold.counter, number text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT string_agg(CASE WHEN (pieces.literal IS NOT NULL) THEN quote_literal(pieces.literal) WHEN (pieces.width IS NOT NULL) THEN format(CASE pieces.width WHEN 1 THEN 'CAST(%1$s AS text)'::text ELSE 'lpad(CAST(%1$s AS text), greatest(length(CAST(%1$s AS text)), %2$s), ''0'')'::text END, print_sql.number, pieces.width) WHEN (pieces.scope IS NOT NULL) THEN format('scopes[%s]'::text, pieces.scope) ELSE rowhold.date_sql('day'::text, pieces.pattern, pieces.shift_months) END, ' || '::text ORDER BY pieces.ordinality) AS string_agg FROM rowhold.pieces(print_sql.c, COALESCE((print_sql.c).format, '{N}'::text)) WITH ORDINALITY pieces(literal, width, scope, part, pattern, shift_months, ordinality) WHERE (pieces.literal IS DISTINCT FROM ''::text));
CREATE FUNCTION rowhold.scope_key_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN (SELECT COALESCE(string_agg(format('replace(replace(%s, chr(92), repeat(chr(92), 2)), '','', chr(92) || '','')'::text, format(CASE WHEN (rowhold.scope_columns(scope_key_sql.c))[i.i].ignores_case THEN 'upper(rtrim(scopes[%s]))'::text ELSE 'scopes[%s]'::text END, i.i)), ' || '','' || '::text ORDER BY i.i), ''''''::text) AS "coalesce" FROM generate_subscripts((scope_key_sql.c).scopes, 1) i(i));
CREATE FUNCTION rowhold.sequence_of(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN ((c).source_name IS NULL) THEN rowhold.object_of(c, 'sequence'::text) ELSE format('%I.%I'::text, (c).source_schema, (c).source_name) END;
CREATE FUNCTION rowhold.counter_words(c rowhold.counter) RETURNS jsonb
    LANGUAGE sql STABLE
    RETURN ((SELECT jsonb_object_agg(part.part, rowhold.object_of(counter_words.c, part.part)) AS jsonb_object_agg FROM unnest(ARRAY['definition'::text, 'counter'::text, 'voids'::text, 'chain'::text, 'step'::text, 'holds'::text, 'draw'::text, 'serve'::text, 'commit'::text, 'link'::text, 'enter'::text, 'current'::text, 'when'::text]) part(part)) || jsonb_build_object('offer_to', rowhold.object_of(c, 'offer'::text), 'id', format('CAST(%s AS bigint)'::text, (c).id), 'origin', (c).origin, 'name', quote_literal((c).name), 'method', quote_literal((c).method), 'counter_text', quote_literal(rowhold.object_of(c, 'counter'::text)), 'home', format('CAST(%L AS regclass)'::text, rowhold.object_of(c, 'counter'::text)), 'sequence_text', quote_literal(rowhold.sequence_of(c)), 'start', (c).start_with, 'before_start', format('(%s)'::text, ((c).start_with - (c).increment_by)), 'increment', format('CAST(%s AS bigint)'::text, (c).increment_by), 'maximum', (c).max_value, 'zone', quote_literal((c).time_zone), 'scope_count', cardinality((c).scopes), 'takes_date', rowhold.takes_date(c), 'needs_rowhold', ((c).method = ANY (ARRAY['AUTONOMOUS'::text, 'PROCEDURE'::text])), 'assigns', ((c).assign_on IS NOT NULL), 'may_be_behind', (((c).target IS NOT NULL) AND ((c).method <> 'MAX'::text)), 'argument_checks', rowhold.argument_checks(c), 'read_arguments', rowhold.arguments_code(c), 'require_room', '', 'scope_key', rowhold.scope_key_sql(c), 'period', rowhold.period_sql(c, 'day'::text), 'print', rowhold.print_sql(c, 'number'::text), 'moved_print', rowhold.print_sql(c, 'moved.last_value'::text), 'linking', quote_literal(('rowhold.linking_'::text || (c).origin)), 'moved', quote_literal(('rowhold.moved_'::text || (c).origin)), 'offer', quote_literal(('rowhold.offer_'::text || (c).origin)), 'same_names', 'true', 'same_source', 'true', 'same_owner', 'true', 'source_exists', 'true', 'table_exists', 'true', 'search_path', quote_literal(concat_ws(', '::text, quote_ident(COALESCE((c).table_schema, (c).source_schema)), NULLIF((c).search_path, ''::text), 'pg_temp')), 'note_draw', format('noted := set_config(''rowhold.drawn_'' || CAST(CAST(CAST(%L AS regclass) AS oid) AS text), CAST(extract(epoch FROM clock_timestamp()) AS text) || '' '' || value, current_setting(''rowhold.unpooled'', true) IS DISTINCT FROM ''on'');'::text, rowhold.object_of(c, 'counter'::text))));
CREATE FUNCTION rowhold.counters_of(relation regclass) RETURNS SETOF rowhold.counter
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN QUERY SELECT c.* FROM pg_statistic_ext, rowhold.counter_with(stxnamespace, stxname) c
  WHERE stxrelid = relation AND starts_with(stxname, 'rowhold_for_') AND c.id IS NOT NULL;
END
$$;
CREATE FUNCTION rowhold.create_counter(fields jsonb, if_not_exists boolean, query text) RETURNS void
    LANGUAGE plpgsql
    SET "DateStyle" TO 'ISO'
    AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
  facts rowhold.column_facts := rowhold.column_of(c.target, c.column_name);
  numbered boolean;
BEGIN
  IF if_not_exists AND (rowhold.counter_named(c.schema_name, c.name)).id IS NOT NULL THEN
    RETURN;
  ELSIF facts.required AND (c.assign_when IS NOT NULL OR (c.assign_on = 'ON_COMMIT' AND facts.category <> 'N')) THEN
    RAISE 'The counter % leaves % empty for a while. Let it be NULL.', c.name, c.column_name USING ERRCODE = '0A000';
  ELSIF EXISTS (SELECT FROM unnest(c.sealed) name WHERE rowhold.text_sql(rowhold.column_of(c.target, name), '') IS NULL)
      OR EXISTS (SELECT FROM unnest(rowhold.scope_columns(c)) scope WHERE c.target IS NOT NULL AND (
        scope.base_type NOT IN ('int2', 'int4', 'int8', 'numeric', 'text', 'varchar', 'bpchar', 'date', 'uuid') OR EXISTS (
          SELECT FROM pg_attribute JOIN pg_collation ON pg_collation.oid = attcollation
          WHERE attrelid = c.target AND attnum = scope.number AND NOT collisdeterministic))) THEN
    RAISE 'A column of the counter % has a type or a collation that it can''t use.', c.name
      USING ERRCODE = '0A000', HINT = 'Create it through Rowhold, which names the column.';
  ELSIF NOT rowhold.add_counter(fields) THEN
    RAISE 'The counter % exists already, or its column has another.', c.name USING ERRCODE = '42710';
  END IF;
  c := rowhold.counter_named(c.schema_name, c.name);
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.require_all_rows(c.name, c.target);
    -- It must start after the rows that are not yet committed too.
    EXECUTE format('LOCK TABLE %s IN SHARE ROW EXCLUSIVE MODE', c.target);
    IF rowhold.has_chain(c) THEN
      EXECUTE format('SELECT EXISTS (%s)', query) INTO numbered;
    END IF;
    IF numbered THEN
      RAISE 'The counter % must take in the numbered rows of %, which a script can''t do.', c.name, c.target
        USING ERRCODE = '0A000', HINT = 'Create it through Rowhold.';
    END IF;
    PERFORM rowhold.raise_counter(c, query);
  END IF;
  PERFORM rowhold.equip_counter(c.schema_name, c.name);
END
$$;
CREATE FUNCTION rowhold.day_sql(c rowhold.counter, source text) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN ((c).date_column IS NULL) THEN 'CAST(NULL AS date)'::text WHEN ((rowhold.column_of((c).target, (c).date_column)).base_type = 'timestamptz'::text) THEN format('CAST(%s.%I AT TIME ZONE %L AS date)'::text, source, (c).date_column, (c).time_zone) ELSE format('CAST(%s.%I AS date)'::text, source, (c).date_column) END;
CREATE FUNCTION rowhold.digits_sql(c rowhold.counter, value text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT format('CAST(coalesce(%s) AS bigint)'::text, string_agg(format('pg_catalog.substring(CAST(%s AS text), %L)'::text, digits_sql.value, (SELECT (('^'::text || string_agg(CASE WHEN (pieces.width IS NOT NULL) THEN '([0-9]{1,18})'::text WHEN (pieces.scope IS NOT NULL) THEN '.*'::text WHEN (pieces.part IS NOT NULL) THEN (('[0-9]{'::text || length(pieces.pattern)) || '}'::text) ELSE regexp_replace(pieces.literal, '([!-/:-@[-`{-~])'::text, (repeat(chr(92), 3) || '1'::text), 'g'::text) END, ''::text ORDER BY pieces.ordinality)) || '$'::text) FROM rowhold.pieces(digits_sql.c, formats.each_format) WITH ORDINALITY pieces(literal, width, scope, part, pattern, shift_months, ordinality))), ', '::text ORDER BY formats.place)) AS format FROM unnest((COALESCE((digits_sql.c).format, '{N}'::text) || (digits_sql.c).earlier_formats)) WITH ORDINALITY formats(each_format, place));
CREATE FUNCTION rowhold.draw_code(c rowhold.counter) RETURNS TABLE(part text, head text, body text)
    LANGUAGE sql IMMUTABLE
    AS $_$
VALUES
-- Whether the functions still have the right names and the right owner. It is declared immutable, so a
-- call with constants costs nothing: the server works it out as it plans, and again when either table changes.
('current', '(target regclass, source regclass, as_owner boolean) RETURNS boolean IMMUTABLE SET search_path = pg_catalog, pg_temp', $code$
BEGIN
  RETURN coalesce(@same_names@ AND (NOT as_owner OR @same_owner@), false);
END
$code$),

-- Locks a series, moves it on by a span, and gives its last number. A caller that gives the id gets
-- NULL in place of an error. A plan that scans a table, made while that was small, would be kept.
('step', '(home regclass, id bigint, scopes text[], scope_key text, period_key text, day date, span bigint) RETURNS bigint'
  ' SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  highest bigint := CASE WHEN id IS NULL THEN 9223372036854775807 ELSE @maximum@ - span END;
  number bigint;
  parents bigint := 1;
  hash integer;
  earlier tid;
  place tid;
  setting text;
  places text;
  drawn jsonb;
  path text;
  noted text;
BEGIN
  IF home IS NOT NULL THEN
    IF (home = to_regclass(@counter_text@) AND @same_source@) IS NOT TRUE THEN
      EXECUTE format('SELECT %s(NULL, $1, $2, $3, $4, $5, $6)', rowhold.renewed(home, 'step'))
      INTO number USING id, scopes, scope_key, period_key, day, span;
      RETURN number;
    END IF;
  END IF;
  IF id <> @id@ THEN
    RETURN NULL;
  END IF;
$code$ || rowhold.step_code(c) || $code$
  RETURN number;
END
$code$),

-- Whether a row of the series holds a value.
('holds', '(scopes text[], period_key text, day date, candidate text) RETURNS boolean SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
BEGIN
  IF row_security_active(@target@) THEN
    IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = @target@ AND indisunique AND @column_number@ = ANY (indkey)) THEN
      RAISE 'The counter % can''t tell which numbers are taken, since a row policy hides rows of % from its owner.',
        @name@, @table_text@ USING ERRCODE = '42501', HINT = 'Give the table a unique key on its numbers.';
    END IF;
  END IF;
  RETURN EXISTS (SELECT 1 FROM @table@ r WHERE @holding@);
END
$code$),

-- The next value of a series, which stays locked. A gapless counter moves only if the value is taken.
('draw', '(scopes text[], day date, takes boolean, looks boolean) RETURNS text', $code$
DECLARE
  span bigint := CASE WHEN takes THEN @increment@ ELSE 0 END;
  period_key text;
  number bigint;
  value text;
  held boolean;
BEGIN
  IF @needs_rowhold@ THEN
    RAISE 'The counter % uses %, which only Rowhold can draw from.', @name@, @method@
      USING ERRCODE = '0A000', HINT = 'Use an INSERT of Rowhold''s portable dialect, with no trigger that sets the scope or the date. Or give the number.';
  END IF;
  @argument_checks@
  period_key := @period@;
  number := @step@(NULL, @id@, scopes, @scope_key@, period_key, day, span);
  IF number IS NULL THEN
    -- An ALTER may have committed while this call ran. Once that has ended, the new function takes over.
    PERFORM pg_advisory_xact_lock_shared(@id@ # CAST(@home@ AS bigint)), pg_get_object_address('schema', '{pg_catalog}', '{}');
    IF CAST(@definition@() ->> 'id' AS bigint) <> @id@ THEN
      RETURN @draw@(scopes, day, takes, looks);
    END IF;
    number := @step@(NULL, NULL, scopes, @scope_key@, period_key, day, span);
  END IF;
  number := number + CASE WHEN takes OR @method@ = 'SEQUENCE' THEN 0 ELSE @increment@ END;
  IF number > @maximum@ THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', @name@, @maximum@
      USING ERRCODE = '2200H', HINT = 'Raise it with ALTER COUNTER.';
  END IF;
  value := @print@;
  IF looks AND @may_be_behind@ THEN
    IF has_table_privilege(to_regclass(@table_text@),
        CASE WHEN row_security_active(to_regclass(@table_text@)) THEN 'SELECT WITH GRANT OPTION' ELSE 'SELECT' END) THEN
      held := @holds@(scopes, period_key, day, value);
    ELSE
      held := @serve@(@home@, 'holds', scopes, period_key, day, ARRAY[value]) IS NOT NULL;
    END IF;
    IF held THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', @name@, value, @table_text@
        USING ERRCODE = '23505';
    END IF;
  END IF;
  RETURN value;
END
$code$),

('next', '(home regclass, arguments text[]) RETURNS text', $code$
#variable_conflict use_variable
DECLARE
  known boolean := home = to_regclass(@counter_text@) AND @table_exists@ AND @source_exists@;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  value text;
  held boolean;
  noted text;
BEGIN
  IF known THEN
    known := @current@(@target@, @source@, false) OR @current@(home, NULL, false);
  END IF;
  IF known IS NOT TRUE AND home IS NOT NULL THEN
    EXECUTE format('SELECT %s(NULL, $1)', rowhold.renewed(home, 'next')) INTO value USING arguments;
    RETURN value;
  ELSIF cardinality(arguments) - @scope_count@ NOT IN (0, CAST(@takes_date@ AS integer)) THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', @name@, @scope_count@
      USING ERRCODE = '42601';
  END IF;
  @read_arguments@
  @quick_next@
  IF value IS NULL THEN
    value := @draw@(coalesce(scopes, '{}'), day, true, true);
  END IF;
  @require_room@
  IF @assigns@ THEN
    noted := set_config(@offer@, '', true);
  END IF;
  @note_draw@
  RETURN value;
END
$code$),

-- The little that others may have the owner do. The session's role stands for the caller.
('serve', '(home regclass, request text, scopes text[], period_key text, day date, arguments text[]) RETURNS text'
  ' SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off', $code$
DECLARE
  caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
  allowed boolean;
  answer text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_class WHERE oid = home AND pg_get_userbyid(relowner) = current_user) THEN
    RAISE '% is no table of this counter''s owner.', home USING ERRCODE = '42501';
  ELSIF request = 'renew' OR (home = to_regclass(@counter_text@) AND @same_names@ AND @same_owner@) IS NOT TRUE THEN
    PERFORM rowhold.build_counter(rowhold.counter_at(home));
    IF request IN ('holds', 'step') THEN
      EXECUTE format('SELECT %s($1, $2, $3, $4, $5, $6)', rowhold.object_of(rowhold.counter_at(home), 'serve'))
      INTO answer USING home, request || ' again', scopes, period_key, day, arguments;
    ELSIF request <> 'renew' THEN
      RAISE 'The counter % has just been altered. Run the transaction again.', @name@ USING ERRCODE = '40001';
    END IF;
    RETURN answer;
  ELSIF starts_with(request, 'holds') THEN
    allowed := has_any_column_privilege(caller, @target@, 'SELECT, INSERT, UPDATE');
    IF NOT allowed THEN
      allowed := rowhold.may_draw(rowhold.counter_at(home), caller);
    END IF;
    IF allowed THEN
      RETURN (SELECT value FROM unnest(arguments) value WHERE @holds@(scopes, period_key, day, value) LIMIT 1);
    END IF;
  -- Rowhold draws for ASSIGN by AUTONOMOUS. The arguments are the scope as one text, and the span.
  ELSIF @assigns@ AND @method@ = 'AUTONOMOUS' AND CAST(arguments[2] AS bigint) BETWEEN 1 AND @increment@ * 1000000.0
      AND has_any_column_privilege(caller, @target@, 'INSERT') THEN
    RETURN @step@(NULL, @id@, NULL, arguments[1], period_key, NULL, CAST(arguments[2] AS bigint));
  END IF;
  RAISE 'The role % may not draw from the counter %.', caller, @name@ USING ERRCODE = '42501';
END
$code$)
$_$;
CREATE FUNCTION rowhold.drop_indexes(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
  index regclass;
BEGIN
  FOR index IN SELECT indexrelid FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE indrelid = c.target AND starts_with(relname, 'rowhold_numbers_' || c.origin)
  LOOP
    EXECUTE format('DROP INDEX %s', index);
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.equip_counter(schema_name text, name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := rowhold.counter_named(schema_name, name);
BEGIN
  IF has_table_privilege(c.home, 'UPDATE WITH GRANT OPTION') THEN
    PERFORM rowhold.tie_counter(c);
    PERFORM rowhold.build_counter(c);
  ELSE
    PERFORM rowhold.renewed(c.home, 'serve');
  END IF;
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.index_numbers(c);
  END IF;
  IF EXISTS (SELECT FROM rowhold.trigger_statements(c) wanted, rowhold.family(c.target) member JOIN pg_class ON pg_class.oid = member
      WHERE relkind IN ('r', 'p') AND NOT EXISTS (
        SELECT FROM pg_trigger WHERE tgrelid = member AND tgname = wanted.name AND CAST(tgenabled AS text) IN ('O', 'A'))) THEN
    PERFORM rowhold.install_triggers(c);
  END IF;
END
$$;
CREATE FUNCTION rowhold.family(head regclass) RETURNS SETOF regclass
    LANGUAGE sql STABLE
    AS $$
  WITH RECURSIVE members (member) AS (
    SELECT CAST(head AS oid) UNION SELECT inhrelid FROM members JOIN pg_catalog.pg_inherits ON inhparent = member)
  SELECT member FROM members
$$;
CREATE FUNCTION rowhold.fill(template text, words jsonb) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT string_agg(CASE WHEN ((pieces.place % (2)::bigint) = 1) THEN pieces.piece ELSE COALESCE((fill.words ->> pieces.piece), 'NULL'::text) END, ''::text ORDER BY pieces.place) AS string_agg FROM string_to_table(fill.template, '@'::text) WITH ORDINALITY pieces(piece, place));
CREATE FUNCTION rowhold.fire_renewed(written oid, fired name, event text, operation text, place tid, new_row anyelement, old_row anyelement, OUT column_name text, OUT value text) RETURNS record
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counter := (SELECT rowhold.counter_with(pronamespace, proname) FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE tgrelid = written AND tgname = fired);
  routine text := rowhold.object_of(c, CASE event WHEN 'commit' THEN 'commit' WHEN 'chain' THEN 'enter' ELSE 'offer' END);
  changes_hands boolean;
BEGIN
  IF c.id IS NULL AND current_setting('transaction_isolation') <> 'read committed' THEN
    RAISE 'A counter of % has just been made or altered. Run the transaction again.', CAST(written AS regclass) USING ERRCODE = '40001';
  ELSIF c.id IS NULL OR written NOT IN (SELECT rowhold.family(c.target)) THEN
    RAISE 'The trigger % of % belongs to no counter of that table.', fired, CAST(written AS regclass)
      USING ERRCODE = '55000', HINT = 'Drop the trigger, and make a counter for the table.';
  END IF;
  PERFORM rowhold.build_counter(c);
  -- This call still has the rights of the counter's former owner.
  changes_hands := NOT (SELECT pg_has_role(relowner, current_user, 'USAGE') FROM pg_class WHERE oid = c.target);
  IF changes_hands THEN
    EXECUTE format('ALTER FUNCTION %s SECURITY DEFINER', routine);
  END IF;
  EXECUTE format('SELECT %s(%s)', routine, CASE event WHEN 'commit' THEN '$1, $4, $5' WHEN 'chain' THEN '$3, $5, $6' ELSE '$2, $3, $5, $6' END)
  INTO value USING written, event, operation, place, new_row, old_row;
  IF changes_hands THEN
    EXECUTE format('ALTER FUNCTION %s SECURITY INVOKER', routine);
  END IF;
  column_name := c.column_name;
END
$_$;
CREATE FUNCTION rowhold.format_reading_sql(c rowhold.counter, format text, value text, scopes text[], day text) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  escape text := 'regexp_replace(%s, ''([!-/:-@[-`{-~])'', repeat(chr(92), 3) || ''1'', ''g'')';
  year_part text := rowhold.year_part(c, format);
  piece record;
  shape text := '''^''';
  parts jsonb := '{}';
  groups integer := 0;
  year text;
BEGIN
  FOR piece IN SELECT * FROM rowhold.pieces(c, format) LOOP
    IF piece.width IS NULL AND piece.part IS NULL THEN
      shape := shape || ' || ' || format(escape, coalesce(quote_literal(piece.literal), scopes[piece.scope]));
    ELSE
      groups := groups + 1;
      shape := shape || ' || ' || quote_literal('([0-9]' || coalesce('{' || length(piece.pattern) || '}', '+') || ')');
      parts := jsonb_build_object(coalesce(piece.part, 'N'), format('m[%s]', groups)) || parts;
      IF piece.part = year_part AND year IS NULL THEN
        year := format(CASE WHEN length(piece.pattern) = 4 THEN 'CAST(m[%s] AS integer)'
          ELSE '(CAST(m[%s] AS integer) + 30) %% 100 + 1970' END, groups);
      END IF;
    END IF;
  END LOOP;
  IF c.first_month > 1 THEN
    year := year || CASE WHEN starts_with(year_part, 'FYE') THEN ' - 1' WHEN starts_with(year_part, 'FY') THEN ''
      ELSE format(' - CAST(CAST(%s AS integer) < %s AS integer)', parts ->> 'MM', c.first_month) END;
  END IF;
  parts := parts || jsonb_build_object('year', format('lpad(CAST(%s AS text), 4, ''0'')', year), 'value', value, 'shape', shape,
    'quarter', coalesce(parts ->> 'Q', format('CAST((CAST(%s AS integer) + 2) / 3 AS text)', parts ->> 'MM')));
  parts := parts || jsonb_build_object('period', CASE WHEN c.format IS NULL OR c.reset_period IS NULL THEN rowhold.period_sql(c, day)
    ELSE rowhold.fill('@year@' || CASE c.reset_period WHEN 'YEARLY' THEN '' WHEN 'QUARTERLY' THEN ' || ''-Q'' || @quarter@'
      WHEN 'MONTHLY' THEN ' || ''-'' || @MM@' WHEN 'WEEKLY' THEN ' || ''-W'' || @WW@'
      ELSE ' || ''-'' || @MM@ || ''-'' || @DD@' END, parts) END);
  RETURN rowhold.fill('SELECT @period@, CAST(@N@ AS bigint) FROM regexp_match(@value@, @shape@ || ''$'') m'
    ' WHERE length(@N@) <= 18', parts);
END
$_$;
CREATE FUNCTION rowhold.names_of(relation oid, column_number integer) RETURNS text[]
    LANGUAGE sql STABLE
    RETURN (pg_identify_object_as_address(('pg_class'::regclass)::oid, relation, column_number)).object_names;
CREATE FUNCTION rowhold.used_columns(c rowhold.counter) RETURNS integer[]
    LANGUAGE sql STABLE
    RETURN ARRAY(WITH named(number) AS (SELECT (rowhold.column_of((used_columns.c).target, name.name)).number AS number FROM unnest(((((used_columns.c).column_name || (used_columns.c).scopes) || (used_columns.c).sealed) || (used_columns.c).date_column)) name(name) UNION SELECT unnest(rowhold.columns_in(pg_statistic_ext.stxexprs)) AS unnest FROM pg_statistic_ext WHERE ((pg_statistic_ext.stxrelid = ((used_columns.c).target)::oid) AND (pg_statistic_ext.stxname = rowhold.object_name('when'::text, (used_columns.c).name)))) SELECT named.number FROM named WHERE (named.number IS NOT NULL) UNION SELECT unnest((rowhold.column_of((used_columns.c).target, (rowhold.names_of(((used_columns.c).target)::oid, named.number))[3])).inputs) AS unnest FROM named ORDER BY 1);
CREATE FUNCTION rowhold.generating_code(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN COALESCE((SELECT string_agg(format('new_row.%I := (SELECT %s FROM (SELECT (new_row).*) r);'::text, facts.name, facts.formula), ' '::text) AS string_agg FROM unnest(rowhold.used_columns(generating_code.c)) number(number), LATERAL rowhold.column_of((generating_code.c).target, (rowhold.names_of(((generating_code.c).target)::oid, number.number))[3]) facts(name, number, base_type, category, modifier, required, ignores_case, upper_case, formula, inputs) WHERE (facts.formula IS NOT NULL)), ''::text);
CREATE FUNCTION rowhold.give_counter(c rowhold.counter, new_owner regrole) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  part record;
BEGIN
  FOR part IN SELECT * FROM rowhold.objects_of(c.schema_name, c.name) WHERE owner <> new_owner LOOP
    EXECUTE format('ALTER %s %s OWNER TO %s', part.kind, part.object, new_owner);
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.guard_counter_tables(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
  guard record;
BEGIN
  FOR guard IN SELECT * FROM (VALUES
      ('counter', 'move', 'INSERT OR UPDATE', 'FOR EACH ROW WHEN (NOT has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION''))'),
      ('counter', 'keep', 'DELETE OR TRUNCATE', ''),
      ('voids', 'void', 'INSERT', 'FOR EACH ROW'),
      ('voids', 'keep', 'UPDATE OR DELETE OR TRUNCATE', ''),
      ('chain', 'keep', 'INSERT OR UPDATE OR DELETE OR TRUNCATE', 'WHEN (NOT has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION''))'))
    guards (part, event, operations, clauses) WHERE part <> 'chain' OR rowhold.has_chain(c)
  LOOP
    EXECUTE format('CREATE TRIGGER guard_%s BEFORE %s ON %s %s EXECUTE FUNCTION %s(%1$L)', guard.event, guard.operations,
      rowhold.object_of(c, guard.part), format(guard.clauses, rowhold.object_of(c, guard.part)), rowhold.object_of(c, 'guard'));
  END LOOP;
END
$_$;
CREATE FUNCTION rowhold.has_chain(c rowhold.counter) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN ((c).chronological OR (cardinality((c).sealed) > 0));
CREATE FUNCTION rowhold.has_one_spelling(c rowhold.counter) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN ((COALESCE(cardinality((c).earlier_formats), 0) = 0) AND (NOT (EXISTS (SELECT FROM rowhold.pieces(has_one_spelling.c, (has_one_spelling.c).format) pieces(literal, width, scope, part, pattern, shift_months) WHERE ((rowhold.scope_columns(has_one_spelling.c))[pieces.scope].ignores_case OR ((pieces.part IS NOT NULL) AND (NOT CASE WHEN ((has_one_spelling.c).reset_period IS NULL) THEN false WHEN ((has_one_spelling.c).reset_period = 'DAILY'::text) THEN true WHEN (((has_one_spelling.c).reset_period = 'WEEKLY'::text) OR starts_with(pieces.pattern, 'I'::text)) THEN (((has_one_spelling.c).reset_period = 'WEEKLY'::text) AND starts_with(pieces.pattern, 'I'::text)) WHEN ((has_one_spelling.c).reset_period = 'MONTHLY'::text) THEN (pieces.part <> 'DD'::text) ELSE (starts_with(pieces.part, 'F'::text) OR (starts_with(pieces.part, 'Y'::text) AND ((has_one_spelling.c).first_month = 1)) OR ((pieces.part = 'Q'::text) AND ((has_one_spelling.c).reset_period = 'QUARTERLY'::text))) END)))))));
CREATE FUNCTION rowhold.hold_counter(schema_name text, name text, id bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(id # CAST(rowhold.home(schema_name, name) AS bigint)), rowhold.learn_of_changes();
  RETURN coalesce(strpos(pg_get_functiondef(rowhold.definition(schema_name, name)), '{"id": ' || id || ',') > 0, false);
END
$$;
CREATE FUNCTION rowhold.is_plain_number(c rowhold.counter) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (((c).format IS NULL) AND ((rowhold.column_of((c).target, (c).column_name)).category = 'N'::"char"));
CREATE FUNCTION rowhold.scopes_sql(c rowhold.counter, source text) RETURNS text[]
    LANGUAGE sql STABLE
    RETURN ARRAY(SELECT rowhold.text_sql(rowhold.column_of((scopes_sql.c).target, scope.name), format('%s.%I'::text, scopes_sql.source, scope.name)) AS text_sql FROM unnest((scopes_sql.c).scopes) WITH ORDINALITY scope(name, place) WHERE ((scopes_sql.c).target IS NOT NULL) ORDER BY scope.place);
CREATE FUNCTION rowhold.reading_sql(c rowhold.counter, source text) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN rowhold.is_plain_number(c) THEN format('SELECT %s, CAST(%s.%I AS bigint)'::text, rowhold.period_sql(c, rowhold.day_sql(c, source)), source, (c).column_name) ELSE (SELECT (string_agg(rowhold.format_reading_sql(reading_sql.c, formats.each_format, format('CAST(%s.%I AS text)'::text, reading_sql.source, (reading_sql.c).column_name), rowhold.scopes_sql(reading_sql.c, reading_sql.source), rowhold.day_sql(reading_sql.c, reading_sql.source)), ' UNION ALL '::text ORDER BY formats.place) || ' LIMIT 1'::text) FROM unnest((COALESCE((reading_sql.c).format, '{N}'::text) || (reading_sql.c).earlier_formats)) WITH ORDINALITY formats(each_format, place)) END;
CREATE FUNCTION rowhold.scope_test_sql(c rowhold.counter, columns rowhold.column_facts[]) RETURNS text
    LANGUAGE sql STABLE
    RETURN (SELECT COALESCE(string_agg(format(CASE WHEN (rowhold.scope_columns(scope_test_sql.c))[i.i].ignores_case THEN 'pg_catalog.upper(pg_catalog.rtrim(r.%I)) = pg_catalog.upper(pg_catalog.rtrim(scopes[%s]))'::text ELSE 'r.%I OPERATOR(pg_catalog.=) CAST(scopes[%s] AS %s)'::text END, (scope_test_sql.columns)[i.i].name, i.i, rowhold.wide_type((scope_test_sql.columns)[i.i])), ' AND '::text), 'true'::text) AS "coalesce" FROM generate_subscripts(scope_test_sql.columns, 1) i(i));
CREATE FUNCTION rowhold.series_test_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN (rowhold.scope_test_sql(c, rowhold.scope_columns(c)) || CASE WHEN (((c).format IS NULL) AND ((c).reset_period IS NOT NULL)) THEN format(' AND r.%I OPERATOR(pg_catalog.>=) (day - %2$s) AND r.%1$I OPERATOR(pg_catalog.<=) (day + %2$s) AND %3$s = %4$s'::text, (c).date_column, CASE (c).reset_period WHEN 'YEARLY'::text THEN 368 WHEN 'QUARTERLY'::text THEN 94 WHEN 'MONTHLY'::text THEN 33 WHEN 'WEEKLY'::text THEN 9 ELSE 2 END, rowhold.period_sql(c, rowhold.day_sql(c, 'r'::text)), rowhold.period_sql(c, 'day'::text)) ELSE ''::text END);
CREATE FUNCTION rowhold.holding_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN CASE WHEN rowhold.has_one_spelling(c) THEN format('r.%I OPERATOR(pg_catalog.=) CAST(candidate AS %s) AND %s'::text, (c).column_name, rowhold.wide_type(rowhold.column_of((c).target, (c).column_name)), rowhold.series_test_sql(c)) ELSE format('%s = %s AND %s AND (SELECT found.p = period_key FROM (%s) found (p, n))'::text, rowhold.digits_sql(c, format('r.%I'::text, (c).column_name)), rowhold.digits_sql(c, 'candidate'::text), rowhold.scope_test_sql(c, rowhold.scope_columns(c)), rowhold.reading_sql(c, 'r'::text)) END;
CREATE FUNCTION rowhold.relation(schema_name text, name text) RETURNS regclass
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN (SELECT pg_class.oid FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE relname = CAST(name AS name) AND nspname = CAST(schema_name AS name));
END
$$;
CREATE FUNCTION rowhold.home(schema_name text, name text) RETURNS oid
    LANGUAGE sql STABLE
    RETURN rowhold.relation(schema_name, (rowhold.object_name('counter'::text, name))::text);
CREATE FUNCTION rowhold.index_numbers(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
  scopes text[] := ARRAY(SELECT name FROM unnest(rowhold.scope_columns(c)) WHERE NOT ignores_case);
  by_digits text := 'rowhold_numbers_' || c.origin || '_' || left(md5(rowhold.digits_sql(c, '')), 8);
BEGIN
  IF c.method <> 'MAX' AND NOT rowhold.has_one_spelling(c) THEN
    IF rowhold.relation(c.table_schema, by_digits) IS NULL THEN
      PERFORM rowhold.drop_indexes(c);
      EXECUTE format('CREATE INDEX %I ON %s (%s)', by_digits, c.target, concat_ws(', ',
        (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes) name), '(' || rowhold.digits_sql(c, quote_ident(c.column_name)) || ')'));
    END IF;
  ELSIF c.method <> 'MAX' AND NOT EXISTS (SELECT FROM pg_index, LATERAL (
        SELECT array_agg(CAST(attname AS text) ORDER BY place) AS names
        FROM unnest(CAST(indkey AS smallint[])) WITH ORDINALITY AS part (number, place)
        LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts) parts
      WHERE indrelid = c.target AND indisvalid AND (indpred IS NULL OR pg_get_expr(indpred, indrelid) = format('(%I IS NOT NULL)', c.column_name))
        AND pg_indexam_has_property((SELECT relam FROM pg_class WHERE oid = indexrelid), 'can_order')
        AND ((names[:cardinality(scopes)] @> scopes AND names[cardinality(scopes) + 1] = c.column_name)
          OR (indisunique AND names[1] = c.column_name AND (c.format IS NOT NULL OR names[2:] <@ scopes)))) THEN
    EXECUTE format('CREATE INDEX %I ON %s (%s) WHERE %I IS NOT NULL', 'rowhold_numbers_' || c.origin, c.target,
      (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes || c.column_name
        || CASE WHEN c.format IS NULL AND c.reset_period IS NOT NULL THEN c.date_column END) name), c.column_name);
  END IF;
END
$$;
CREATE FUNCTION rowhold.install_triggers(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
  command text;
BEGIN
  PERFORM rowhold.remove_triggers(c.schema_name, c.name);
  FOR command IN WITH wanted AS (SELECT * FROM rowhold.trigger_statements(c))
    SELECT format(statement, name, member, (SELECT count(*) FROM wanted WHERE per_row))
    FROM wanted, rowhold.family(c.target) member JOIN pg_class ON pg_class.oid = member
    WHERE relkind IN ('r', 'p') AND (member = c.target OR NOT (relispartition AND per_row))
  LOOP
    EXECUTE command;
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.keep_stored_values() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND NEW.last_value >= OLD.last_value
      AND (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period) THEN
    RETURN NULL;
  END IF;
  RAISE 'Only the owner of rowhold.counter_values may move a counter back.' USING ERRCODE = '42501';
END
$$;
CREATE FUNCTION rowhold.learn_of_changes() RETURNS oid
    LANGUAGE sql
    RETURN (pg_get_object_address('schema'::text, '{pg_catalog}'::text[], '{}'::text[])).objid;
CREATE FUNCTION rowhold.quick_link_code() RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN '
        noted := pg_catalog.set_config(''search_path'', ''pg_catalog, pg_temp'', true) || pg_catalog.set_config(@linking@, '''', true);
        day := @stored_day@;
        INSERT INTO @chain@ SELECT @origin@, scope_key, period_key, number, day,
          sha256(before.hash || CAST(@sealed_bytes@ AS bytea)), CASE WHEN @sealed@ THEN before.number END
        FROM (SELECT * FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = scope_key AND r.period = period_key
          ORDER BY r.number DESC LIMIT 1) before
        WHERE before.number < number AND (NOT @chronological@ OR day >= before.dated);
        IF NOT FOUND THEN
          value := @enter@(''INSERT'', stored, OLD);
        END IF;
'::text;
CREATE FUNCTION rowhold.link_words(c rowhold.counter, words jsonb) RETURNS jsonb
    LANGUAGE sql STABLE
    RETURN (SELECT jsonb_build_object('begin_link', rowhold.fill('stored := NEW; noted := set_config(@linking@, CAST(NEW.ctid AS text), true);'::text, link_words.words), 'linked_fields', string_agg(format(', numbered.%I'::text, linked.name), ''::text ORDER BY linked.name), 'linked_targets', string_agg(format(', stored.%I'::text, linked.name), ''::text ORDER BY linked.name), 'quick_link', rowhold.fill(rowhold.quick_link_code(), link_words.words)) AS jsonb_build_object FROM (SELECT DISTINCT unnest(array_remove((((link_words.c).column_name || (link_words.c).sealed) || (link_words.c).date_column), NULL::text)) AS unnest) linked(name));
CREATE FUNCTION rowhold.listing_sql(columns text[]) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT (('ARRAY['::text || string_agg((quote_ident(listed.name) || ' IS NULL'::text), ', '::text ORDER BY listed.place)) || ']'::text) FROM unnest(listing_sql.columns) WITH ORDINALITY listed(name, place) WHERE (listed.name IS NOT NULL));
CREATE FUNCTION rowhold.make_counter_tables(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  series text := 'counter_id bigint NOT NULL, scope text NOT NULL, period text NOT NULL';
BEGIN
  -- The free space lets an update stay on its page.
  EXECUTE format('CREATE TABLE %s (%s, last_value bigint NOT NULL, moved_by xid8, moved_from bigint,'
    ' CONSTRAINT %I PRIMARY KEY (counter_id, scope, period)) WITH (fillfactor = 50)',
    rowhold.object_of(c, 'counter'), series, rowhold.object_name('counterkey', c.name));
  EXECUTE format('CREATE TABLE %s (%s, first_number bigint NOT NULL, last_number bigint NOT NULL, kind text NOT NULL, reason text,'
    ' recorded_by text NOT NULL, recorded_at timestamptz NOT NULL, CONSTRAINT %I PRIMARY KEY (counter_id, scope, period, last_number))',
    rowhold.object_of(c, 'voids'), series, rowhold.object_name('voidskey', c.name));
  IF rowhold.has_chain(c) THEN
    -- The second key keeps a transaction with an old snapshot from forking the chain.
    EXECUTE format('CREATE TABLE %s (%s, number bigint NOT NULL, dated date, hash bytea, follows bigint,'
      ' CONSTRAINT %I PRIMARY KEY (counter_id, scope, period, number), CONSTRAINT %I UNIQUE (follows, scope, period))',
      rowhold.object_of(c, 'chain'), series, rowhold.object_name('chainkey', c.name), rowhold.object_name('chainfork', c.name));
  END IF;
  IF c.assign_on = 'ON_COMMIT' THEN
    -- A placeholder need only differ from those of the rows that are not yet committed.
    EXECUTE format('CREATE SEQUENCE %s AS integer CYCLE', rowhold.object_of(c, 'placeholder'));
  END IF;
END
$$;
CREATE FUNCTION rowhold.parent_of(c rowhold.counter) RETURNS regclass
    LANGUAGE sql STABLE
    RETURN CASE WHEN ((c).method = 'COLUMN'::text) THEN rowhold.relation((c).source_schema, (c).source_name) ELSE NULL::regclass END;
CREATE FUNCTION rowhold.may_draw(c rowhold.counter, role name) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (has_schema_privilege(role, (c).schema_name, 'USAGE'::text) AND COALESCE(CASE (c).method WHEN 'PROCEDURE'::text THEN true WHEN 'SEQUENCE'::text THEN has_sequence_privilege(role, (rowhold.relation(COALESCE((c).source_schema, (c).schema_name), COALESCE((c).source_name, (rowhold.object_name('sequence'::text, (c).name))::text)))::oid, 'USAGE, UPDATE'::text) WHEN 'COLUMN'::text THEN (has_table_privilege(role, (rowhold.parent_of(c))::oid, 'SELECT'::text) AND has_column_privilege(role, (rowhold.parent_of(c))::oid, (c).source_column, 'UPDATE'::text) AND (NOT row_security_active((rowhold.parent_of(c))::oid))) WHEN 'MAX'::text THEN (has_table_privilege(role, ((c).target)::oid, 'SELECT'::text) AND (NOT row_security_active(((c).target)::oid)) AND has_any_column_privilege(role, (rowhold.relation((c).schema_name, (rowhold.object_name('voids'::text, (c).name))::text))::oid, 'SELECT'::text)) ELSE (((c).locator IS NOT NULL) OR (has_table_privilege(role, ((c).home)::oid, 'SELECT'::text) AND has_table_privilege(role, ((c).home)::oid, 'INSERT'::text) AND has_column_privilege(role, ((c).home)::oid, 'last_value'::text, 'UPDATE'::text))) END, false));
CREATE FUNCTION rowhold.next_value(counter text, VARIADIC arguments text[] DEFAULT '{}'::text[]) RETURNS text
    LANGUAGE plpgsql
    SET "DateStyle" TO 'ISO'
    AS $_$
DECLARE
  path text[] := parse_ident(counter);
  name text := path[cardinality(path)];
  schema_name text;
  home regclass;
  value text;
BEGIN
  FOREACH schema_name IN ARRAY CASE cardinality(path) WHEN 1 THEN CAST(current_schemas(false) AS text[]) WHEN 2 THEN path[:1] ELSE '{}' END LOOP
    home := to_regclass(format('%I.%I', schema_name, rowhold.object_name('counter', name)));
    IF home IS NOT NULL THEN
      EXECUTE format('SELECT %I.%I($1, $2)', schema_name, rowhold.object_name('next', name)) INTO value USING home, arguments;
      RETURN value;
    END IF;
  END LOOP;
  RAISE 'There is no counter %. Check its spelling and schema.', counter USING ERRCODE = '42704';
END
$_$;
CREATE FUNCTION rowhold.unstored_draws(home oid) RETURNS jsonb
    LANGUAGE sql STABLE
    RETURN (COALESCE(NULLIF(current_setting(('rowhold.max_'::text || (home)::text), true), ''::text), '{}'::text))::jsonb;
CREATE FUNCTION rowhold.note_unstored_draw(home oid, series text, number numeric) RETURNS text
    LANGUAGE sql
    RETURN set_config(('rowhold.max_'::text || (home)::text), ((rowhold.unstored_draws(home) || jsonb_build_object(series, number)))::text, true);
CREATE FUNCTION rowhold.objects_of(schema_name text, name text) RETURNS TABLE(kind text, object text, owner regrole)
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
  WITH own (space, names) AS (
    SELECT oid, ARRAY(SELECT rowhold.object_name(part, name) FROM unnest(ARRAY['for', 'uses', 'when', 'source', 'counter', 'voids',
      'chain', 'sequence', 'placeholder', 'definition', 'step', 'holds', 'draw', 'next', 'serve', 'trigger', 'offer', 'take',
      'commit', 'link', 'enter', 'current', 'guard']) part)
    FROM pg_namespace WHERE nspname = schema_name)
  SELECT 'STATISTICS', format('%I.%I', schema_name, stxname), stxowner FROM own, pg_statistic_ext
  WHERE stxnamespace = space AND stxname = ANY (names)
  UNION ALL SELECT CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END, format('%I.%I', schema_name, relname), relowner
  FROM own, pg_class WHERE relnamespace = space AND relname = ANY (names) AND relkind IN ('r', 'S')
  UNION ALL SELECT 'FUNCTION', CAST(CAST(oid AS regprocedure) AS text), proowner FROM own, pg_proc
  WHERE pronamespace = space AND proname = ANY (names)
$$;
CREATE FUNCTION rowhold.parent_key(c rowhold.counter) RETURNS rowhold.column_facts[]
    LANGUAGE sql STABLE
    RETURN ARRAY(SELECT rowhold.column_of((pg_constraint.conrelid)::regclass, (rowhold.names_of(pg_constraint.conrelid, (part.number)::integer))[3]) AS column_of FROM pg_constraint, LATERAL unnest(pg_constraint.conkey) WITH ORDINALITY part(number, place) WHERE ((pg_constraint.conrelid = (rowhold.parent_of(parent_key.c))::oid) AND (pg_constraint.contype = 'p'::"char") AND (cardinality((parent_key.c).scopes) > 0)) ORDER BY part.place);
CREATE FUNCTION rowhold.parent_words(c rowhold.counter) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  parent text := format('%I.%I', c.source_schema, c.source_name);
  key rowhold.column_facts[] := rowhold.parent_key(c);
  kept integer := (SELECT attnum FROM pg_attribute WHERE attrelid = rowhold.parent_of(c) AND attname = c.source_column);
BEGIN
  RETURN jsonb_build_object('parent', parent, 'parent_text', format('CAST(%L AS text)', parent), 'kept', quote_ident(c.source_column),
    'kept_number', format('CASE WHEN CAST(r.%1$I AS bigint) >= %2$s THEN CAST(r.%1$I AS bigint) ELSE %3$s END',
      c.source_column, c.start_with, c.start_with - c.increment_by),
    'parent_test', CASE WHEN cardinality(key) = cardinality(c.scopes) THEN rowhold.scope_test_sql(c, key) ELSE 'false' END,
    'source', format('CAST(%L AS regclass)', parent), 'source_exists', format('to_regclass(%L) IS NOT NULL', parent),
    -- While the column is missing, each draw looks for it again.
    'same_source', CASE WHEN kept IS NULL THEN 'false'
      ELSE rowhold.same_names_sql(c, 'source', rowhold.parent_of(c), kept || ARRAY(SELECT number FROM unnest(key))) END);
END
$_$;
CREATE FUNCTION rowhold.placeholder_room(facts rowhold.column_facts) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((facts).base_type = 'int2'::text) THEN (32767)::numeric WHEN (((facts).base_type = 'numeric'::text) AND ((facts).modifier > 0)) THEN LEAST((((10)::numeric ^ (((facts).modifier >> 16))::numeric) - (1)::numeric), ((1 << 30))::numeric) ELSE ((1 << 30))::numeric END;
CREATE FUNCTION rowhold.queue_time(zoned boolean) RETURNS timestamp without time zone
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET lock_timeout TO '0'
    AS $$
DECLARE
  latest regclass := CASE WHEN zoned THEN CAST('rowhold.queue_instant' AS regclass) ELSE 'rowhold.queue_reading' END;
  reading timestamp := CASE WHEN zoned THEN clock_timestamp() AT TIME ZONE 'UTC' ELSE CAST(clock_timestamp() AS timestamp) END;
  micros bigint := extract(epoch FROM reading - timestamp '2000-01-01') * 1000000;
  following bigint;
BEGIN
  BEGIN
    PERFORM pg_advisory_xact_lock(1919907688, 1953066341);
    following := nextval(latest);
    micros := CASE WHEN following < micros THEN setval(latest, micros) ELSE following END;
    -- This frees the lock at once. A sequence keeps its value.
    RAISE SQLSTATE 'RHUND';
  EXCEPTION WHEN SQLSTATE 'RHUND' THEN
    RETURN timestamp '2000-01-01' + make_interval(days => CAST(micros / 86400000000 AS integer), secs => micros % 86400000000 / 1e6);
  END;
END
$$;
CREATE FUNCTION rowhold.quick_commit_code() RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN '
    IF TG_ARGV[0] = ''commit'' AND coalesce(current_setting(@numbered@, true), '''') = '''' AND NOT row_security_active(TG_RELID)
        AND currtid2(@table_text@, NEW.ctid) = NEW.ctid AND @new_condition@ THEN
      @quick_arguments@
      period_key := @period@;
      scope_key := @scope_key@;
      @queue@
      @begin_link@
      noted := set_config(''search_path'', @search_path@, true);
      WITH moved AS (
        UPDATE @counter@ r SET last_value = r.last_value + @increment@
        WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key AND r.last_value <= @maximum@ - @increment@ AND @quick_test@
        RETURNING r.last_value, pg_catalog.set_config(@numbered@, period_key || '' '' || scope_key, true))
      UPDATE ONLY @table@ numbered SET @column@ = @moved_value@ FROM moved
      WHERE numbered.ctid = NEW.ctid
        AND NOT EXISTS (SELECT 1 FROM @table@ r WHERE r.@column@ OPERATOR(pg_catalog.=) @moved_value@ AND @series_test@ OFFSET 0)
      RETURNING CASE WHEN numbered.@column@ OPERATOR(pg_catalog.=) @moved_value@ THEN @moved_print@ END, moved.last_value @linked_fields@
      INTO value, number @linked_targets@;
      IF value IS NOT NULL THEN
        @note_draw@
        @quick_link@
        RETURN NULL;
      END IF;
      noted := pg_catalog.set_config(''search_path'', ''pg_catalog, pg_temp'', true) || pg_catalog.set_config(@linking@, '''', true);
      IF FOUND THEN
        RAISE ''A trigger keeps the counter % from a new row of %.'', @name@, @table_text@ USING ERRCODE = ''42501'';
      ELSIF current_setting(@numbered@, true) <> '''' THEN
        UPDATE @counter@ r SET last_value = r.last_value - @increment@
        WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key;
      END IF;
    END IF;
'::text;
CREATE FUNCTION rowhold.quick_next_code() RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN '
  IF coalesce(current_setting(@moved@, true), '''') = '''' AND has_table_privilege(@target@, ''SELECT'') AND NOT row_security_active(@target@) THEN
    noted := set_config(@moved@, ''on'', true);
    period_key := @period@;
    scope_key := @scope_key@;
    @queue@
    UPDATE @counter@ moved SET last_value = moved.last_value + @increment@
    WHERE moved.counter_id = @id@ AND moved.scope = scope_key AND moved.period = period_key
      AND moved.last_value <= @maximum@ - @increment@ AND @quick_test@
    RETURNING @moved_print@, EXISTS (SELECT 1 FROM @table@ r
      WHERE r.@column@ OPERATOR(pg_catalog.=) @moved_value@ AND @series_test@)
    INTO value, held;
    IF held THEN
      RAISE ''The counter % has come to %, which % holds already. Run RESYNC COUNTER.'', @name@, value, @table_text@ USING ERRCODE = ''23505'';
    END IF;
  END IF;
'::text;
CREATE FUNCTION rowhold.raise_counter(c rowhold.counter, query text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  words jsonb := rowhold.counter_words(c) || jsonb_build_object('found',
    format('(SELECT rowhold.scope_values(scope) AS scopes, period, last_value AS highest FROM (%s) given) found', query));
BEGIN
  IF c.method IN ('ROW', 'AUTONOMOUS') THEN
    EXECUTE rowhold.fill('INSERT INTO @counter@ SELECT @id@, @scope_key@, period, max(highest) FROM @found@ GROUP BY 2, 3', words);
  ELSIF c.method = 'COLUMN' THEN
    EXECUTE rowhold.fill('UPDATE @parent@ r SET @kept@ = found.highest FROM (SELECT max(scopes) AS scopes, max(highest) AS highest FROM @found@'
      ' GROUP BY @scope_key@ || period) found WHERE @parent_test@ AND @kept_number@ < found.highest', words || rowhold.parent_words(c));
  ELSIF c.method = 'SEQUENCE' THEN
    EXECUTE rowhold.fill('SELECT setval(@sequence_text@, highest) FROM @found@, ', words) || rowhold.sequence_of(c) || ' WHERE last_value <= highest';
  END IF;
END
$$;
CREATE FUNCTION rowhold.record_code() RETURNS TABLE(part text, head text, body text)
    LANGUAGE sql IMMUTABLE
    AS $_$
VALUES
-- A row as the chain has it. The number is NULL unless the row is in a series.
('link', '(stored anyelement, OUT scopes text[], OUT scope_key text, OUT period_key text, OUT number bigint,'
  ' OUT day date, OUT bytes bytea)', $code$
#variable_conflict use_variable
BEGIN
  scopes := @stored_scopes@;
  scope_key := @scope_key@;
  day := @stored_day@;
  bytes := @sealed_bytes@;
  @stored_reading@ INTO period_key, number;
  IF scope_key IS NULL OR period_key IS NULL OR number < @start@ THEN
    number := NULL;
  END IF;
END
$code$),

-- CHRONOLOGICAL and SEALED. The chain has a link for each numbered row.
('enter', '(operation text, new_row anyelement, old_row anyelement) RETURNS text', $code$
DECLARE
  was record;
  link record;
  before record;
  after date;
  last bigint;
BEGIN
  IF operation = 'TRUNCATE' AND NOT @sealed@ THEN
    DELETE FROM @chain@;
    RETURN NULL;
  ELSIF operation = 'TRUNCATE' THEN
    IF EXISTS (SELECT 1 FROM @chain@) THEN
      RAISE 'The counter % has sealed rows of %, so they can''t be deleted.', @name@, @table_text@ USING ERRCODE = '23514';
    END IF;
    RETURN NULL;
  END IF;
  link := @link@(new_row);
  IF operation <> 'INSERT' AND NOT @old_unnumbered@ THEN
    was := @link@(old_row);
    IF (was.scope_key, was.period_key, was.number, was.bytes) IS NOT DISTINCT FROM (link.scope_key, link.period_key, link.number, link.bytes) THEN
      IF was.day IS NOT DISTINCT FROM link.day OR NOT @chronological@ THEN
        RETURN NULL;
      END IF;
      operation := 'REDATE';
    ELSIF was.number IS NOT NULL AND @sealed@ THEN
      RAISE 'The counter % has sealed the row % of %, so it can''t be deleted, nor its number or a sealed column changed.',
        @name@, old_row.@column@, @table_text@ USING ERRCODE = '23514', HINT = 'Correct it with a new row, such as a credit note.';
    ELSIF was.number IS NOT NULL THEN
      DELETE FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = was.scope_key AND r.period = was.period_key AND r.number = was.number;
    END IF;
  END IF;
  IF link.number IS NULL THEN
    RETURN NULL;
  END IF;
  -- A commit that has just numbered the row holds its series.
  IF current_setting(@numbered@, true) IS DISTINCT FROM link.period_key || ' ' || link.scope_key THEN
    last := @step@(NULL, NULL, link.scopes, link.scope_key, link.period_key, link.day, 0);
  END IF;
  SELECT r.number, r.dated, r.hash INTO before FROM @chain@ r
  WHERE r.counter_id = @origin@ AND r.scope = link.scope_key AND r.period = link.period_key ORDER BY r.number DESC LIMIT 1;
  IF before.number >= link.number THEN
    IF @sealed@ AND operation <> 'REDATE' THEN
      RAISE 'The counter % has sealed its series up to the number %, so % comes too late.', @name@, before.number, new_row.@column@
        USING ERRCODE = '23514', HINT = 'Store rows in the order of their numbers. After an import, run RESYNC COUNTER.';
    END IF;
    SELECT r.dated INTO after FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number > link.number ORDER BY r.number LIMIT 1;
    SELECT r.number, r.dated, r.hash INTO before FROM @chain@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.number < link.number ORDER BY r.number DESC LIMIT 1;
  END IF;
  IF @sealed@ AND EXISTS (SELECT 1 FROM @voids@ r WHERE r.counter_id = @origin@ AND r.scope = link.scope_key
      AND r.period = link.period_key AND r.last_number = link.number AND r.kind = 'void') THEN
    RAISE 'The counter % has the number % on record as void, so no row can be sealed with it.', @name@, link.number
      USING ERRCODE = '23514', HINT = 'Let the row draw a new number.';
  ELSIF @chronological@ AND link.day IS NULL THEN
    RAISE 'The counter % takes its date from %, which is NULL. Give it a value.', @name@, @date_text@ USING ERRCODE = '23502';
  ELSIF @chronological@ AND (link.day < before.dated OR link.day > after) THEN
    RAISE 'The counter % is CHRONOLOGICAL, and the row % is dated %, while the one % it is dated %.', @name@, new_row.@column@,
      link.day, CASE WHEN link.day < before.dated THEN 'before' ELSE 'after' END,
      CASE WHEN link.day < before.dated THEN before.dated ELSE after END USING ERRCODE = '23514';
  ELSIF NOT @sealed@ THEN
    INSERT INTO @chain@ VALUES (@origin@, link.scope_key, link.period_key, link.number, link.day)
    ON CONFLICT (counter_id, scope, period, number) DO UPDATE SET dated = excluded.dated;
  ELSIF operation = 'REDATE' THEN
    UPDATE @chain@ r SET dated = link.day
    WHERE r.counter_id = @origin@ AND r.scope = link.scope_key AND r.period = link.period_key AND r.number = link.number;
  ELSE
    INSERT INTO @chain@ VALUES (@origin@, link.scope_key, link.period_key, link.number, link.day,
      sha256(coalesce(before.hash, decode(repeat('00', 32), 'hex')) || link.bytes), coalesce(before.number, -1));
  END IF;
  RETURN NULL;
END
$code$),

-- Runs as the caller. A grant on the counter's tables lets a role draw and record, and no more.
('guard', '() RETURNS trigger SET search_path = pg_catalog, pg_temp', $code$
BEGIN
  IF TG_ARGV[0] = 'gap' THEN
    RAISE 'SET CONSTRAINTS has made the counter % number the new rows of %, so deleting one would leave a gap.', @name@, TG_TABLE_NAME
      USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
  ELSIF has_table_privilege(TG_RELID, 'UPDATE WITH GRANT OPTION') THEN
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'void' THEN
    NEW.recorded_by := current_user;
    NEW.recorded_at := now();
    RETURN NEW;
  ELSIF TG_ARGV[0] = 'move' THEN
    -- A transaction may give back what it has drawn itself.
    NEW.moved_from := CASE WHEN TG_OP = 'INSERT' THEN @before_start@
      WHEN OLD.moved_by = pg_current_xact_id() THEN OLD.moved_from ELSE OLD.last_value END;
    NEW.moved_by := pg_current_xact_id();
    IF NEW.last_value >= NEW.moved_from
        AND (TG_OP = 'INSERT' OR (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period)) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE 'Only the owner of the counter % may move it back or change its records.', @name@
    USING ERRCODE = '42501', HINT = 'To give up a committed number, use VOID VALUE.';
END
$code$)
$_$;
CREATE FUNCTION rowhold.remove_counter(schema_name text, name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := rowhold.counter_named(schema_name, name);
  part record;
BEGIN
  PERFORM rowhold.remove_triggers(schema_name, name);
  PERFORM rowhold.drop_indexes(c);
  FOR part IN SELECT * FROM rowhold.objects_of(schema_name, name) LOOP
    EXECUTE format('DROP %s %s', part.kind, part.object);
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.remove_triggers(schema_name text, name text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
  command text;
BEGIN
  FOR command IN SELECT format('DROP TRIGGER %I ON %s', tgname, CAST(tgrelid AS regclass))
    FROM pg_proc JOIN pg_namespace space ON space.oid = pronamespace
    JOIN pg_depend ON refclassid = 'pg_proc'::regclass AND refobjid = pg_proc.oid AND classid = 'pg_trigger'::regclass
    JOIN pg_trigger ON pg_trigger.oid = objid
    WHERE nspname = schema_name AND proname IN (rowhold.object_name('trigger', name), rowhold.object_name('guard', name))
      AND tgparentid = 0 AND starts_with(ltrim(tgname, '~'), 'rowhold_')
  LOOP
    EXECUTE command;
  END LOOP;
END
$$;
CREATE FUNCTION rowhold.renewed(home regclass, part text) RETURNS text
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counter := rowhold.counter_at(home);
BEGIN
  EXECUTE format('SELECT %s($1, ''renew'', NULL, NULL, NULL, NULL)', rowhold.object_of(c, 'serve')) USING home;
  RETURN rowhold.object_of(c, part);
END
$_$;
CREATE FUNCTION rowhold.replace_counter(fields jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := rowhold.resolve_counter(fields);
BEGIN
  c.search_path := (rowhold.counter_named(c.schema_name, c.name)).search_path;
  PERFORM rowhold.remove_triggers(c.schema_name, c.name);
  IF EXISTS (SELECT FROM rowhold.objects_of(c.schema_name, c.name) WHERE object = rowhold.object_of(c, 'source')) THEN
    EXECUTE format('DROP STATISTICS %s', rowhold.object_of(c, 'source'));
  END IF;
  PERFORM rowhold.store_definition(c);
  PERFORM rowhold.build_counter(rowhold.counter_named(c.schema_name, c.name));
END
$$;
CREATE FUNCTION rowhold.require_all_rows(counter text, target regclass) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', counter
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(target) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', counter, target
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy.';
  END IF;
END
$$;
CREATE FUNCTION rowhold.require_triggers(written regclass, known bigint) RETURNS void
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  broken text;
BEGIN
  IF NOT rowhold.triggers_work(written, known) THEN
    SELECT c.name INTO broken FROM rowhold.counters_of(written) c WHERE c.assign_on IS NOT NULL AND NOT rowhold.triggers_work(written, c.origin);
    IF FOUND THEN
      RAISE 'A trigger of the counter % is disabled or missing, so this row would get no number. Enable it, or have the table''s owner run RESYNC COUNTER.',
        broken USING ERRCODE = '55000';
    END IF;
  END IF;
END
$$;
CREATE FUNCTION rowhold.resolve_counter(fields jsonb) RETURNS rowhold.counter
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counter := jsonb_populate_record(CAST(NULL AS rowhold.counter), fields);
BEGIN
  c.schema_name := coalesce(c.schema_name, current_schema());
  c.search_path := coalesce(c.search_path, nullif(current_setting('search_path'), '""'));
  IF c.table_name IS NOT NULL THEN
    c.target := concat_ws('.', quote_ident(c.table_schema), quote_ident(c.table_name));
    c.table_schema := (rowhold.names_of(c.target, 0))[1];
  END IF;
  IF c.source_name IS NOT NULL AND c.source_schema IS NULL THEN
    c.source_schema := (rowhold.names_of(CAST(quote_ident(c.source_name) AS regclass), 0))[1];
  END IF;
  RETURN c;
END
$$;
CREATE FUNCTION rowhold.row_code() RETURNS TABLE(part text, head text, body text)
    LANGUAGE sql IMMUTABLE
    AS $_$
VALUES
('trigger', '() RETURNS trigger SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  known boolean := TG_TABLE_NAME = @table_name@ AND TG_TABLE_SCHEMA = @table_schema@ AND @source_exists@ AND @same_schema@;
  scopes text[];
  day date;
  scope_key text;
  period_key text;
  turn bigint;
  number bigint;
  stored record;
  value text;
  noted text;
  renewed record;
BEGIN
  -- No function is called by its name before the schema is known to have its own.
  IF known THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF known THEN
    @quick_commit@
  ELSIF pg_partition_root(TG_RELID) = to_regclass(@table_text@) AND @source_exists@ AND @same_schema@ THEN
    known := @current@(@target@, @source@, true);
  END IF;
  IF NOT known THEN
    IF TG_RELID IN (WITH RECURSIVE family (member) AS (
        SELECT CAST(to_regclass(@table_text@) AS oid) UNION SELECT inhrelid FROM family JOIN pg_inherits ON inhparent = member) TABLE family)
        AND @in_own_schema@ THEN
      known := @current@(TG_RELID, NULL, true);
    END IF;
  END IF;
  IF NOT known THEN
    renewed := rowhold.fire_renewed(TG_RELID, TG_NAME, TG_ARGV[0], TG_OP, CASE WHEN TG_ARGV[0] = 'commit' THEN NEW.ctid END, NEW, OLD);
    IF TG_WHEN = 'BEFORE' AND TG_LEVEL = 'ROW' THEN
      RETURN jsonb_populate_record(NEW, jsonb_build_object(renewed.column_name, renewed.value));
    END IF;
  ELSIF TG_ARGV[0] = 'placeholder' THEN
    NEW.@column@ := @placeholder@;
  ELSIF TG_ARGV[0] = 'chain' THEN
    value := @enter@(TG_OP, NEW, OLD);
  ELSIF TG_ARGV[0] = 'commit' THEN
    value := @commit@(TG_RELID, NEW.ctid, NEW);
  ELSE
    NEW.@column@ := @offer_to@(TG_ARGV[0], TG_OP, NEW, OLD);
  END IF;
  RETURN NEW;
END
$code$),

('when', '(stored anyelement) RETURNS boolean', $code$
#variable_conflict use_column
BEGIN
  RETURN (SELECT @condition@ FROM (SELECT ($1).*) r) IS TRUE;
END
$code$),

-- What a row is stored with. ASSIGN ON INSERT takes two steps, since ON CONFLICT or a trigger may still
-- drop the row. This one locks the series and offers the next value. An offer is the operation, the
-- value, the statement's time, the day and the scope's values.
('offer', '(event text, operation text, new_row anyelement, old_row anyelement) RETURNS text', $code$
#variable_conflict use_column
DECLARE
  offer text[] := nullif(current_setting(@offer@, true), '');
  given boolean := NOT @new_unnumbered@;
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF event = 'placeholder' THEN
    RETURN @placeholder@;
  ELSIF offer IS NOT NULL THEN
    value := new_row.@column@;
    IF offer[1] <> operation AND rtrim(offer[2]) = rtrim(value) AND offer[3] = CAST(extract(epoch FROM statement_timestamp()) AS text) THEN
      -- An UPDATE has moved its row to another partition, or ON CONFLICT has copied what was offered.
      IF operation = 'INSERT' THEN
        RETURN value;
      END IF;
      given := false;
    END IF;
    noted := set_config(@offer@, '', true);
  END IF;
  IF given OR (event = 'upsert' AND @new_unnumbered@) THEN
    RETURN new_row.@column@;
  ELSIF operation = 'UPDATE' AND (event <> 'number' OR NOT @old_unnumbered@) THEN
    RETURN old_row.@column@;
  END IF;
  @generate@
  IF @conditional@ THEN
    IF NOT @when@(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  scopes := @new_scopes@;
  day := @new_day@;
  @require_day@
  value := @draw@(scopes, day, false, true);
  noted := set_config(@offer@, CAST(ARRAY[operation, value, CAST(extract(epoch FROM statement_timestamp()) AS text),
    CAST(day - DATE '2000-01-01' AS text)] || scopes AS text), true);
  RETURN value;
END
$code$),

-- The second step moves the counter. It is the WHEN of an AFTER trigger, which the server evaluates as
-- soon as the row is stored. The trigger itself would wait for the statement's end, so this gives false.
-- Anyone may call it, since it moves the counter only on to a number that a row holds.
('take', '(written oid, place tid) RETURNS boolean SECURITY DEFINER SET search_path = pg_catalog, pg_temp'
  ' SET enable_seqscan = off SET jit = off', $code$
#variable_conflict use_variable
DECLARE
  offer text[] := current_setting(@offer@);
  noted text := set_config(@offer@, '', true);
  offered_day date := DATE '2000-01-01' + CAST(offer[4] AS integer);
  value text;
  scopes text[];
  day date;
BEGIN
  IF NOT (@current@(@target@, @source@, true) OR @current@(written, NULL, true)) THEN
    RAISE 'The counter % has just been altered. Run the transaction again.', @name@ USING ERRCODE = '40001';
  ELSIF written = @target@ THEN
    SELECT r.@column@, @row_scopes@, @row_day@ INTO value, scopes, day FROM ONLY @table@ r WHERE r.ctid = place;
  ELSIF pg_partition_root(written) = @target@ OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = written AND tgname = @number_trigger@
      AND written IN (SELECT inhrelid FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE pg_has_role(relowner, current_user, 'USAGE'))) THEN
    EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', @row_fields_text@, CAST(written AS regclass))
    INTO value, scopes, day USING place;
  END IF;
  IF scopes IS NULL AND row_security_active(@target@) THEN
    SELECT offer[2], offer[5:], offered_day INTO value, scopes, day;
  END IF;
  IF (@same_value@ AND scopes = offer[5:] AND day IS NOT DISTINCT FROM offered_day) IS NOT TRUE THEN
    value := NULL;
  ELSIF @method@ IN ('ROW', 'COLUMN') THEN
    value := CASE WHEN @draw@(scopes, day, true, false) = offer[2] THEN offer[2] END;
  ELSE
    value := offer[2];
  END IF;
  IF value IS NULL THEN
    RAISE 'A trigger has changed a row of % after the counter % had numbered it.', @table_text@, @name@
      USING ERRCODE = '55000', HINT = 'Triggers run in the order of their names. Let that one''s start with an ASCII letter.';
  END IF;
  @note_draw@
  RETURN false;
END
$code$),

-- ASSIGN ON COMMIT. The row may have been updated or deleted since the event, so it is followed.
('commit', '(written oid, place tid, new_row anyelement) RETURNS text', $code$
#variable_conflict use_column
<<own>>
DECLARE
  at tid := place;
  waits boolean;
  scopes text[];
  day date;
  value text;
  noted text;
BEGIN
  IF @conditional@ THEN
    IF NOT @when@(new_row) THEN
      RETURN NULL;
    END IF;
  END IF;
  FOR attempt IN 1 .. 2 LOOP
    IF written = @target@ THEN
      SELECT @row_unnumbered@ AND @condition@, @row_scopes@, @row_day@ INTO waits, scopes, day
      FROM ONLY @table@ r WHERE r.ctid = own.at;
    ELSE
      EXECUTE format('SELECT %s FROM ONLY %s r WHERE r.ctid = $1', @waiting_fields_text@, CAST(written AS regclass))
      INTO waits, scopes, day USING at;
    END IF;
    EXIT WHEN scopes IS NOT NULL;
    at := currtid2(CAST(CAST(written AS regclass) AS text), at);
  END LOOP;
  IF waits THEN
    @require_day@
    value := @draw@(scopes, day, true, true);
    new_row.@column@ := value;
    @note_draw@
    noted := set_config(@numbered@, '.', true);
    IF written = @target@ THEN
      noted := set_config('search_path', @search_path@, true);
      UPDATE ONLY @table@ r SET @column@ = new_row.@column@ WHERE r.ctid = own.at
      RETURNING r.@column@ OPERATOR(pg_catalog.=) new_row.@column@ INTO waits;
    ELSE
      value := format('UPDATE ONLY %s r SET %I = $1 WHERE r.ctid = $2 RETURNING r.%2$I OPERATOR(pg_catalog.=) $1',
        CAST(written AS regclass), @column_text@);
      noted := set_config('search_path', @search_path@, true);
      EXECUTE value INTO waits USING new_row.@column@, at;
    END IF;
    noted := pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    IF waits THEN
      RETURN NULL;
    END IF;
  ELSIF scopes IS NOT NULL OR NOT row_security_active(written) THEN
    RETURN NULL;
  END IF;
  RAISE 'A trigger or a row policy keeps the counter % from a new row of %.', @name@, @table_text@
    USING ERRCODE = '42501', HINT = 'Let the table''s owner read and update the rows that are inserted.';
END
$code$)
$_$;
CREATE FUNCTION rowhold.same_names_sql(c rowhold.counter, part text, relation regclass, columns integer[]) RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    RETURN concat_ws(' AND '::text, (SELECT string_agg(format('(pg_identify_object_as_address(''pg_class''::regclass, to_regclass(%L), %s)).object_names[3] = %L'::text, same_names_sql.relation, used.number, (rowhold.names_of((same_names_sql.relation)::oid, used.number))[3]), ' AND '::text) AS string_agg FROM (SELECT DISTINCT unnest(same_names_sql.columns) AS unnest ORDER BY (unnest(same_names_sql.columns))) used(number)), (SELECT format('EXISTS (SELECT FROM pg_statistic_ext WHERE stxrelid = to_regclass(%L) AND stxname = %L AND stxnamespace = to_regnamespace(%L))'::text, same_names_sql.relation, pg_statistic_ext.stxname, quote_ident((same_names_sql.c).schema_name)) AS format FROM pg_statistic_ext WHERE ((pg_statistic_ext.stxrelid = (same_names_sql.relation)::oid) AND (pg_statistic_ext.stxname = rowhold.object_name(same_names_sql.part, (same_names_sql.c).name))) LIMIT 1));
CREATE FUNCTION rowhold.same_types_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    RETURN (SELECT string_agg(format('(SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = to_regclass(%L) AND attname = %L) = %L'::text, (same_types_sql.c).target, pg_attribute.attname, pg_type.typname), ' AND '::text ORDER BY pg_attribute.attnum) AS string_agg FROM (pg_attribute JOIN pg_type ON ((pg_type.oid = pg_attribute.atttypid))) WHERE ((pg_attribute.attrelid = ((same_types_sql.c).target)::oid) AND (pg_attribute.attnum = ANY (rowhold.used_columns(same_types_sql.c)))));
CREATE FUNCTION rowhold.scope_values(scope_key text) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    RETURN ARRAY(SELECT translate(part.part, (chr(1) || chr(2)), (chr(92) || ','::text)) AS translate FROM unnest(regexp_split_to_array(replace(replace(scope_values.scope_key, repeat(chr(92), 2), chr(1)), (chr(92) || ','::text), chr(2)), ','::text)) part(part));
CREATE FUNCTION rowhold.sealed_bytes_sql(c rowhold.counter) RETURNS text
    LANGUAGE sql STABLE
    RETURN (SELECT string_agg(format('coalesce(int4send(octet_length(%1$s)) || %1$s, int4send(-1))'::text, format('convert_to(%s, ''UTF8'')'::text, rowhold.text_sql(rowhold.column_of((sealed_bytes_sql.c).target, field.name), ('stored.'::text || quote_ident(field.name))))), ' || '::text ORDER BY field.place) AS string_agg FROM unnest(((sealed_bytes_sql.c).column_name || (sealed_bytes_sql.c).sealed)) WITH ORDINALITY field(name, place) WHERE (cardinality((sealed_bytes_sql.c).sealed) > 0));
CREATE FUNCTION rowhold.step_code(c rowhold.counter) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((c).method = ANY (ARRAY['ROW'::text, 'AUTONOMOUS'::text])) THEN '
  hash := hashtext(CAST(CAST(@home@ AS oid) AS text) || '' '' || period_key || '' '' || scope_key);
  @recall_place@
  IF earlier IS NOT NULL AND span = 0 THEN
    SELECT r.last_value INTO number FROM @counter@ r
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (@id@, scope_key, period_key)
    FOR NO KEY UPDATE;
  ELSIF earlier IS NOT NULL THEN
    UPDATE @counter@ r SET last_value = r.last_value + span
    WHERE r.ctid = earlier AND (r.counter_id, r.scope, r.period) IS NOT DISTINCT FROM (@id@, scope_key, period_key)
      AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  IF number IS NULL AND span = 0 THEN
    SELECT r.last_value, r.ctid INTO number, place FROM @counter@ r
    WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE;
  ELSIF number IS NULL THEN
    UPDATE @counter@ r SET last_value = r.last_value + span
    WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key AND r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  -- ALTER and DROP delete the rows, so only a series'' first draw need hold the definition.
  IF number IS NULL THEN
    @hold@
    INSERT INTO @counter@ AS r VALUES (@id@, scope_key, period_key, @before_start@ + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = r.last_value + span WHERE r.last_value <= highest
    RETURNING r.last_value, r.ctid INTO number, place;
  END IF;
  @remember_place@
'::text WHEN ((c).method = 'COLUMN'::text) THEN '
  @hold@
  -- Several counters may share the row.
  hash := hashtext(@parent_text@ || CAST(scopes AS text));
  @recall_place@
  path := current_setting(''search_path'');
  IF path = ''pg_catalog, pg_temp'' THEN
    noted := set_config(''search_path'', @search_path@, true);
  END IF;
  -- A role that may read only some columns may not read ctid.
  IF NOT pg_catalog.has_table_privilege(@parent_text@, ''SELECT'') THEN
    WITH moved AS (UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE @parent_test@ RETURNING r.@kept@)
    SELECT pg_catalog.max(moved.@kept@), pg_catalog.count(*) INTO number, parents FROM moved;
  ELSIF span = 0 THEN
    SELECT @kept_number@ INTO number FROM @parent@ r WHERE r.ctid = earlier AND (@parent_test@) IS TRUE FOR NO KEY UPDATE;
    IF NOT FOUND THEN
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents
      FROM (SELECT @kept_number@ AS kept, r.ctid FROM @parent@ r WHERE @parent_test@ FOR NO KEY UPDATE) locked;
    END IF;
  ELSE
    UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE r.ctid = earlier AND (@parent_test@) IS TRUE
    RETURNING r.@kept@, r.ctid INTO number, place;
    IF NOT FOUND THEN
      WITH moved AS (
        UPDATE @parent@ r SET @kept@ = @kept_number@ + span WHERE @parent_test@ RETURNING r.@kept@ AS kept, r.ctid)
      SELECT pg_catalog.max(kept), pg_catalog.max(ctid), pg_catalog.count(*) INTO number, place, parents FROM moved;
    END IF;
  END IF;
  noted := pg_catalog.set_config(''search_path'', path, true);
  IF parents <> 1 AND id IS NOT NULL THEN
    RETURN NULL;
  ELSIF parents <> 1 THEN
    RAISE ''The counter % needs one row of % to keep its value in, and found %.'', @name@, @parent_text@, parents
      USING ERRCODE = CASE parents WHEN 0 THEN ''23503'' ELSE ''21000'' END;
  END IF;
  @remember_place@
'::text WHEN ((c).method = 'MAX'::text) THEN '
  IF current_setting(''transaction_isolation'') NOT IN (''read committed'', ''read uncommitted'') THEN
    RAISE ''The counter % must see the latest rows, and at this isolation level it can''''t.'', @name@
      USING ERRCODE = ''0A000'', HINT = ''Use READ COMMITTED.'';
  ELSIF row_security_active(@target@) THEN
    RAISE ''The counter % must see every row of %, and a row policy may hide some.'', @name@, @table_text@
      USING ERRCODE = ''42501'', HINT = ''Use a role that bypasses the policy, or the method ROW.'';
  END IF;
  @hold@
  PERFORM pg_advisory_xact_lock(hashtextextended(period_key || '' '' || scope_key, CAST(@home@ AS bigint)));
  -- What the transaction has drawn and perhaps not stored. A session never forgets a setting''s name,
  -- so all series share one.
  setting := ''rowhold.max_'' || CAST(CAST(@home@ AS oid) AS text);
  drawn := coalesce(nullif(current_setting(setting, true), ''''), ''{}'');
  number := greatest((@highest_stored@), CAST(drawn ->> (period_key || '' '' || scope_key) AS bigint),
    (SELECT max(r.last_number) FROM @voids@ r WHERE r.counter_id = @origin@ AND r.scope = scope_key AND r.period = period_key));
  number := CASE WHEN number >= @start@ THEN number ELSE @before_start@ END + span;
  IF span > 0 THEN
    noted := set_config(setting, CAST(drawn || jsonb_build_object(period_key || '' '' || scope_key, number) AS text), true);
  END IF;
'::text WHEN ((c).method = 'SEQUENCE'::text) THEN '
  @hold@
  number := nextval(@sequence_text@);
'::text ELSE ''::text END;
CREATE FUNCTION rowhold.step_parts(words jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    RETURN jsonb_build_object('hold', rowhold.fill('PERFORM pg_advisory_xact_lock_shared(@id@ # CAST(@home@ AS bigint)),
    pg_get_object_address(''schema'', ''{pg_catalog}'', ''{}'');
  IF CAST(@definition@() ->> ''id'' AS bigint) <> @id@ THEN
    IF id IS NOT NULL THEN
      RETURN NULL;
    END IF;
    RAISE ''The counter % has just been altered. Run the transaction again.'', @name@ USING ERRCODE = ''40001'';
  END IF;'::text, words), 'queue', rowhold.fill('turn := hashtextextended(period_key || '' '' || scope_key, CAST(@home@ AS bigint));
  IF NOT pg_try_advisory_xact_lock(turn) THEN
    PERFORM pg_advisory_xact_lock(turn) WHERE NOT EXISTS (SELECT 1 FROM @counter@ r
      WHERE r.counter_id = @id@ AND r.scope = scope_key AND r.period = period_key FOR NO KEY UPDATE SKIP LOCKED);
  END IF;'::text, words), 'recall_place', 'setting := ''rowhold.places_'' || CAST(hash & 127 AS text);
  places := coalesce(current_setting(setting, true), '''');
  earlier := CAST(nullif(split_part(split_part(places, ''#'' || CAST(hash AS text) || ''='', 2), '' '', 1), '''') AS tid);', 'remember_place', 'IF place IS NOT NULL THEN
    noted := set_config(setting, rpad(concat(''#'', hash, ''='', place), 32)
      || left(replace(places, rpad(concat(''#'', hash, ''='', earlier), 32), ''''), 63 * 32), true);
  END IF;');
CREATE FUNCTION rowhold.store_definition(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
  fields jsonb := jsonb_strip_nulls((to_jsonb(c) - '{home,target,schema_name,table_schema}'::text[])
    || jsonb_build_object('source_schema', nullif(c.source_schema, c.schema_name)));
BEGIN
  EXECUTE format('CREATE OR REPLACE FUNCTION %s() RETURNS jsonb LANGUAGE sql STABLE AS %L', rowhold.object_of(c, 'definition'),
    'SELECT CAST($json$' || replace(CAST(fields AS text), '$', chr(92) || 'u0024') || '$json$ AS pg_catalog.jsonb)');
  EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO PUBLIC', rowhold.object_of(c, 'definition'));
  IF to_regclass(rowhold.object_of(c, 'sequence')) IS NULL THEN
    IF c.method = 'SEQUENCE' AND c.source_name IS NULL THEN
      -- A MAXVALUE would fail a whole cache for the sake of its last numbers.
      EXECUTE format('CREATE SEQUENCE %s MINVALUE 0 START %s INCREMENT %s', rowhold.object_of(c, 'sequence'), c.start_with, c.increment_by);
    END IF;
  ELSIF c.method <> 'SEQUENCE' OR c.source_name IS NOT NULL THEN
    EXECUTE format('DROP SEQUENCE %s', rowhold.object_of(c, 'sequence'));
  END IF;
  IF c.method = 'MAX' THEN
    EXECUTE format('GRANT SELECT (counter_id, scope, period, last_number) ON %s TO PUBLIC', rowhold.object_of(c, 'voids'));
  END IF;
  PERFORM rowhold.tie_counter(c);
END
$_$;
CREATE FUNCTION rowhold.table_words(c rowhold.counter, same_source text) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  facts rowhold.column_facts := rowhold.column_of(c.target, c.column_name);
  table_name text := format('%I.%I', c.table_schema, c.table_name);
  same_table text := rowhold.same_names_sql(c, 'for', c.target, rowhold.used_columns(c));
  row_fields text := rowhold.array_sql(rowhold.scopes_sql(c, 'r')) || ', ' || rowhold.day_sql(c, 'r');
  in_own_schema text := format('EXISTS (SELECT FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid'
    ' WHERE tgrelid = TG_RELID AND tgname = TG_NAME AND pronamespace = to_regnamespace(%L))', quote_ident(c.schema_name));
  condition text := '(' || coalesce(c.assign_when, 'true') || ')';
BEGIN
  RETURN jsonb_build_object(
    'table', table_name, 'table_text', quote_literal(table_name), 'target', format('CAST(%L AS regclass)', table_name),
    'column', quote_ident(c.column_name), 'column_text', quote_literal(c.column_name), 'column_number', facts.number,
    'date_text', quote_literal(c.date_column),
    -- The column may have been widened since.
    'require_room', CASE WHEN facts.category = 'S' AND facts.modifier > 0 THEN format('IF length(rtrim(value)) > %s THEN'
      ' IF length(rtrim(value)) + 4 > nullif((rowhold.column_of(%L, %L)).modifier, -1) THEN RAISE USING ERRCODE = ''22001'', MESSAGE = %L; END IF; END IF;',
      facts.modifier - 4, table_name, c.column_name,
      format('The next value of the counter %s is too long for the column %s. Widen the column.', c.name, c.column_name)) ELSE '' END,
    'same_names', concat_ws(' AND ', same_table, rowhold.same_types_sql(c), same_source),
    'same_source', CASE c.method WHEN 'MAX' THEN same_table ELSE same_source END,
    -- Writing a table runs its owner's code, which must gain no rights by that.
    'same_owner', format('(SELECT pg_has_role(relowner, current_user, ''USAGE'') FROM pg_class WHERE oid = to_regclass(%L))', table_name),
    'table_name', quote_literal(c.table_name), 'table_schema', quote_literal(c.table_schema),
    'table_exists', format('to_regclass(%L) IS NOT NULL', table_name),
    'in_own_schema', in_own_schema, 'same_schema', CASE WHEN c.schema_name = c.table_schema THEN 'true' ELSE in_own_schema END,
    'holding', rowhold.holding_sql(c),
    'moved_value', format('CAST(%s AS %s)', CASE WHEN c.format IS NULL THEN 'moved.last_value' ELSE rowhold.print_sql(c, 'moved.last_value') END, rowhold.wide_type(facts)),
    'series_test', rowhold.series_test_sql(c),
    'highest_stored', CASE WHEN rowhold.is_plain_number(c)
      THEN format('SELECT CAST(max(r.%I) AS bigint) FROM %s r WHERE %s', c.column_name, table_name, rowhold.series_test_sql(c))
      ELSE format('SELECT max(n) FROM %s r, LATERAL (%s) found (p, n) WHERE %s AND found.p = period_key',
        table_name, rowhold.reading_sql(c, 'r'), rowhold.series_test_sql(c)) END)
  || jsonb_build_object(
    'number_trigger', quote_literal('~rowhold_' || c.origin || '_number'), 'numbered', quote_literal('rowhold.numbered_' || c.origin),
    'placeholder', CASE WHEN facts.required THEN format('-1 - nextval(%L) %% %s', rowhold.object_of(c, 'placeholder'), rowhold.placeholder_room(facts)) END,
    'conditional', c.assign_when IS NOT NULL, 'condition', condition, 'generate', rowhold.generating_code(c),
    'new_unnumbered', rowhold.unnumbered_sql(c, 'new_row'), 'old_unnumbered', rowhold.unnumbered_sql(c, 'old_row'),
    'row_unnumbered', rowhold.unnumbered_sql(c, 'r'),
    'new_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'new_row')), 'new_day', rowhold.day_sql(c, 'new_row'),
    'row_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'r')), 'row_day', rowhold.day_sql(c, 'r'),
    'row_fields_text', quote_literal(format('r.%I, %s', c.column_name, row_fields)),
    'waiting_fields_text', quote_literal(format('%s AND %s, %s', rowhold.unnumbered_sql(c, 'r'), condition, row_fields)),
    'same_value', CASE WHEN facts.category = 'N' THEN 'CAST(value AS numeric) = CAST(offer[2] AS numeric)'
      ELSE 'rtrim(value) = rtrim(offer[2])' END,
    'require_day', CASE WHEN c.date_column IS NOT NULL AND c.format IS NULL THEN format(
      'IF day IS NULL THEN RAISE USING ERRCODE = ''23502'', MESSAGE = %L; END IF;',
      format('The counter %s takes its period from %s, which is NULL. Give it a value.', c.name, c.date_column)) ELSE '' END,
    'new_condition', CASE WHEN c.assign_when IS NULL THEN 'true' ELSE rowhold.object_of(c, 'when') || '(NEW)' END,
    'quick_arguments', concat_ws(' ',
      CASE WHEN cardinality(c.scopes) > 0 THEN format('scopes := %s;', rowhold.array_sql(rowhold.scopes_sql(c, 'NEW'))) END,
      CASE WHEN rowhold.takes_date(c) THEN format('day := %s;', CASE WHEN c.date_column IS NULL
        THEN format('CAST(now() AT TIME ZONE %L AS date)', c.time_zone) ELSE rowhold.day_sql(c, 'NEW') END) END),
    'quick_test', CASE WHEN rowhold.takes_date(c) THEN 'day BETWEEN ''1971-01-01'' AND ''2068-12-31''' ELSE 'true' END,
    'stored_scopes', rowhold.array_sql(rowhold.scopes_sql(c, 'stored')), 'stored_day', rowhold.day_sql(c, 'stored'),
    'stored_reading', rowhold.reading_sql(c, 'stored'), 'sealed_bytes', rowhold.sealed_bytes_sql(c),
    'sealed', cardinality(c.sealed) > 0, 'chronological', c.chronological);
END
$$;
CREATE FUNCTION rowhold.tie(c rowhold.counter, part text, relation regclass, expression text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF expression IS NOT NULL AND NOT EXISTS (SELECT FROM pg_statistic_ext
      WHERE stxname = rowhold.object_name(part, c.name) AND stxnamespace = to_regnamespace(quote_ident(c.schema_name))) THEN
    EXECUTE format('CREATE STATISTICS %s ON (%s) FROM %s', rowhold.object_of(c, part), expression, relation);
    EXECUTE format('ALTER STATISTICS %s SET STATISTICS 0', rowhold.object_of(c, part));
  END IF;
END
$$;
CREATE FUNCTION rowhold.tie_counter(c rowhold.counter) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF c.target IS NOT NULL THEN
    PERFORM rowhold.tie(c, 'for', c.target, rowhold.listing_sql(ARRAY[c.column_name]));
    PERFORM rowhold.tie(c, 'uses', c.target, rowhold.listing_sql(c.scopes || c.sealed || c.date_column));
    PERFORM rowhold.tie(c, 'when', c.target, '(' || c.assign_when || ') IS TRUE');
  END IF;
  PERFORM rowhold.tie(c, 'source', attrelid, rowhold.listing_sql(ARRAY[c.source_column]))
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
  WHERE attrelid = rowhold.parent_of(c) AND attname = c.source_column AND pg_has_role(relowner, 'USAGE');
END
$$;
CREATE FUNCTION rowhold.trigger_statements(c rowhold.counter) RETURNS TABLE(name text, statement text, per_row boolean)
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
  WITH words (words, facts) AS (
    SELECT jsonb_build_object('column', quote_ident(c.column_name),
      'new_unnumbered', rowhold.unnumbered_sql(c, 'NEW'), 'old_unnumbered', rowhold.unnumbered_sql(c, 'OLD'),
      'offered', format('length(current_setting(%L, true)) > 0', 'rowhold.offer_' || c.origin),
      'numbered', format('current_setting(%L, true) <> ''''', 'rowhold.numbered_' || c.origin),
      'linking', format('current_setting(%L, true) = CAST(OLD.ctid AS text) AND has_table_privilege(%L::regclass, ''UPDATE WITH GRANT OPTION'')',
        'rowhold.linking_' || c.origin, rowhold.object_of(c, 'counter')),
      'take', rowhold.object_of(c, 'take'), 'or_update', CASE WHEN c.assign_when IS NULL THEN '' ELSE 'OR UPDATE' END),
      rowhold.column_of(c.target, c.column_name))
  SELECT replace(name, '*', 'rowhold_' || c.origin || '_'),
    format('CREATE %s TRIGGER %%1$I %s ON %%2$s %s EXECUTE FUNCTION %s(%L, %%3$s)', CASE event WHEN 'commit' THEN 'CONSTRAINT' END,
      replace(rowhold.fill(moment, words), '%', '%%'),
      coalesce(CASE event WHEN 'commit' THEN 'INITIALLY DEFERRED ' ELSE '' END
        || 'FOR EACH ROW WHEN (' || replace(rowhold.fill(test, words), '%', '%%') || ')', ''),
      replace(rowhold.object_of(c, CASE WHEN event IN ('stored', 'gap') THEN 'guard' ELSE 'trigger' END), '%', '%%'), event),
    test IS NOT NULL
  FROM words, LATERAL (VALUES
    ('~*number', 'number', 'BEFORE INSERT @or_update@', '@new_unnumbered@ OR @offered@', c.assign_on = 'ON_INSERT'),
    ('*stored', 'stored', 'AFTER INSERT @or_update@', 'CASE WHEN @offered@ THEN @take@(NEW.tableoid, NEW.ctid) END', c.assign_on = 'ON_INSERT'),
    ('~*upsert', 'upsert', 'BEFORE UPDATE OF @column@', '@offered@', c.assign_on = 'ON_INSERT' AND c.assign_when IS NULL),
    ('~*placeholder', 'placeholder', 'BEFORE INSERT', CASE WHEN c.start_with = 0 THEN 'NEW.@column@ IS NULL'
      WHEN (facts).required THEN '(NEW.@column@ <> 0) IS NOT TRUE' ELSE 'NEW.@column@ = 0' END,
      ((facts).required OR c.start_with > 0) AND c.assign_on = 'ON_COMMIT' AND (facts).category = 'N'),
    ('*commit', 'commit', 'AFTER INSERT @or_update@', '@new_unnumbered@', c.assign_on = 'ON_COMMIT'),
    ('~*keep', 'keep', 'BEFORE UPDATE OF @column@', '@new_unnumbered@', c.assign_on = 'ON_COMMIT'),
    -- SET CONSTRAINTS makes the server number rows before the commit, which no trigger can prevent.
    ('*gap', 'gap', 'AFTER DELETE', '@numbered@ AND age(OLD.xmin) <= 0 AND NOT @old_unnumbered@', c.assign_on = 'ON_COMMIT'),
    ('*link', 'chain', 'AFTER INSERT', 'NOT @new_unnumbered@', rowhold.has_chain(c)),
    ('*relink', 'chain', 'AFTER UPDATE', 'CASE WHEN @old_unnumbered@ THEN NOT @new_unnumbered@ AND (@linking@) IS NOT TRUE ELSE true END', rowhold.has_chain(c)),
    ('*unlink', 'chain', 'AFTER DELETE', 'NOT @old_unnumbered@', rowhold.has_chain(c)),
    ('*truncate', 'chain', 'BEFORE TRUNCATE', NULL, rowhold.has_chain(c))) triggers (name, event, moment, test, needed)
  WHERE needed AND c.target IS NOT NULL
$_$;
CREATE FUNCTION rowhold.triggers_known_to_work(written regclass, origin bigint) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    AS $$
BEGIN
  RETURN pg_partition_root(written) IS NULL AND current_setting('transaction_isolation') = 'read committed' AND rowhold.triggers_work(written, origin);
END
$$;
CREATE FUNCTION rowhold.triggers_work(target regclass, origin bigint) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
  members oid[] := ARRAY[target];
BEGIN
  IF pg_partition_root(target) IS NOT NULL THEN
    members := ARRAY(SELECT relid FROM pg_partition_tree(target));
  END IF;
  RETURN coalesce(count(*) = cardinality(members) * max(CAST(split_part(encode(tgargs, 'escape'), chr(92) || '000', 2) AS integer)), false)
  FROM pg_trigger WHERE tgrelid = ANY (members) AND starts_with(ltrim(tgname, '~'), 'rowhold_' || origin || '_') AND tgtype & 1 = 1
    AND CAST(tgenabled AS text) IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END);
END
$$;
CREATE FUNCTION rowhold.unnumbered_sql(c rowhold.counter, source text) RETURNS text
    LANGUAGE sql STABLE
    RETURN format(CASE WHEN ((rowhold.column_of((c).target, (c).column_name)).category <> 'N'::"char") THEN '(%s IS NULL)'::text WHEN (((c).method <> 'PROCEDURE'::text) AND (((c).start_with > 0) OR ("left"(COALESCE((c).format, '{N'::text), 2) <> '{N'::text))) THEN CASE (c).assign_on WHEN 'ON_COMMIT'::text THEN '((%s > 0) IS NOT TRUE)'::text ELSE '((%s <> 0) IS NOT TRUE)'::text END ELSE CASE (c).assign_on WHEN 'ON_COMMIT'::text THEN '((%s >= 0) IS NOT TRUE)'::text ELSE '(%s IS NULL)'::text END END, format('%s.%I'::text, source, (c).column_name));
CREATE FUNCTION rowhold.year_part(c rowhold.counter, format text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT pieces.part FROM rowhold.pieces(year_part.c, year_part.format) pieces(literal, width, scope, part, pattern, shift_months), LATERAL array_position(ARRAY['FY'::text, 'FYE'::text, 'YYYY'::text, 'FY:2'::text, 'FYE:2'::text, 'YY'::text], pieces.part) rank(rank) WHERE ((rank.rank IS NOT NULL) AND (starts_with(pieces.pattern, 'I'::text) = ((year_part.c).reset_period = 'WEEKLY'::text)) AND (starts_with(pieces.part, 'F'::text) OR ((year_part.c).first_month = 1) OR (strpos(year_part.format, '{MM}'::text) > 0))) ORDER BY rank.rank LIMIT 1);
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.customer (
    id integer NOT NULL,
    name character varying(20) NOT NULL,
    code character(4),
    credit numeric(12,2),
    since date,
    last_order integer DEFAULT 0 NOT NULL
);
COMMENT ON COLUMN public.customer.name IS 'Rowhold: NOT_CASESPECIFIC';
COMMENT ON COLUMN public.customer.code IS 'Rowhold: UPPERCASE';
ALTER TABLE public.customer ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.customer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.invoice (
    id integer NOT NULL,
    issued date NOT NULL,
    code character varying(20)
);
CREATE TABLE public.job (
    queued timestamp(6) without time zone DEFAULT rowhold.queue_time(false) NOT NULL,
    task character varying(20)
);
ALTER TABLE ONLY public.job REPLICA IDENTITY FULL;
CREATE TABLE public.price (
    id integer NOT NULL,
    amount numeric,
    sold date,
    code character(3),
    CONSTRAINT price_code_check CHECK ((char_length(ltrim(rtrim((code)::text))) > 1))
);
COMMENT ON COLUMN public.price.sold IS 'Rowhold: FORMAT=DD/MM/YYYY';
CREATE TABLE public.price_change (
    id integer,
    doubled integer
);
ALTER TABLE ONLY public.price_change REPLICA IDENTITY FULL;
CREATE TABLE public.purchase (
    customer integer NOT NULL,
    num integer NOT NULL
);
CREATE TABLE public.receipt (
    id integer NOT NULL,
    num bigint
);
CREATE TABLE public.reminder (
    id integer NOT NULL,
    sent integer NOT NULL
);
CREATE TABLE public.rowhold_chain_vouchers (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    number bigint NOT NULL,
    dated date,
    hash bytea,
    follows bigint
);
CREATE TABLE public.rowhold_counter_by_itself (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_by_max (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_by_rule (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_by_sequence (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_invoices (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_purchases (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_receipts (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_counter_vouchers (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL,
    moved_by xid8,
    moved_from bigint
)
WITH (fillfactor='50');
CREATE TABLE public.rowhold_job (
    job character varying(200) NOT NULL,
    key_columns text NOT NULL,
    query_hash character varying(36) NOT NULL,
    rows_total bigint NOT NULL
);
CREATE TABLE public.rowhold_job_part (
    job character varying(200) NOT NULL,
    part integer NOT NULL,
    place text,
    last_key text NOT NULL
);
CREATE TABLE public.rowhold_job_run (
    job character varying(200) NOT NULL,
    run bigint NOT NULL,
    state character varying(8) NOT NULL,
    started timestamp(6) with time zone NOT NULL,
    updated timestamp(6) with time zone NOT NULL,
    rows_done bigint NOT NULL,
    rows_skipped bigint NOT NULL,
    error text
);
CREATE SEQUENCE public.rowhold_placeholder_receipts
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE;
CREATE SEQUENCE public.rowhold_sequence_by_sequence
    START WITH 1
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.rowhold_voids_by_itself (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_by_max (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_by_rule (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_by_sequence (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_invoices (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_purchases (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_receipts (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rowhold_voids_vouchers (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    first_number bigint NOT NULL,
    last_number bigint NOT NULL,
    kind text NOT NULL,
    reason text,
    recorded_by text NOT NULL,
    recorded_at timestamp with time zone NOT NULL
);
CREATE VIEW public.shown_price AS
 SELECT (upper((price.code)::text))::character(2) AS code,
    (round(round((div((price.amount * '100000000000000000'::numeric), (3)::numeric) * 0.00000000000000001), 16), 2))::numeric(187,2) AS third,
    price.amount,
    price.sold
   FROM public.price;
COMMENT ON VIEW public.shown_price IS 'Rowhold: COLUMN_TRAITS=3 FORMAT DD/MM/YYYY';
CREATE VIEW public.solvent AS
 SELECT customer.name
   FROM public.customer
  WHERE (customer.credit > (0)::numeric);
COMMENT ON VIEW public.solvent IS 'Rowhold: CASE_BLIND_COLUMNS=0';
CREATE TABLE public.ticket (
    highest integer,
    sequenced integer,
    autonomous integer,
    ruled integer
);
ALTER TABLE ONLY public.ticket REPLICA IDENTITY FULL;
CREATE TABLE public.voucher (
    id integer NOT NULL,
    issued date NOT NULL,
    status character varying(8),
    total numeric(8,2),
    code character varying(20)
);
CREATE TABLE rowhold.counter_values (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL
)
WITH (fillfactor='50');
CREATE VIEW rowhold.counters AS
 SELECT all_counters.id,
    all_counters.schema_name,
    all_counters.name,
    all_counters.home,
    all_counters.table_schema,
    all_counters.table_name,
    all_counters.column_name,
    array_to_string(all_counters.scopes, ','::text) AS scopes,
    all_counters.method,
    all_counters.source_schema,
    all_counters.source_name,
    all_counters.source_column,
    all_counters.locator,
    all_counters.cache_size,
    all_counters.start_with,
    all_counters.increment_by,
    all_counters.max_value,
    all_counters.format,
    all_counters.reset_period,
    all_counters.first_month,
    all_counters.date_column,
    all_counters.time_zone,
    all_counters.assign_on,
    all_counters.assign_when,
    all_counters.chronological,
    array_to_string(all_counters.sealed, ','::text) AS sealed
   FROM rowhold.all_counters() all_counters(id, origin, schema_name, name, home, target, table_schema, table_name, column_name, scopes, labels, method, source_schema, source_name, source_column, locator, cache_size, start_with, increment_by, max_value, format, earlier_formats, reset_period, first_month, date_column, time_zone, assign_on, assign_when, chronological, sealed, search_path);
CREATE TABLE rowhold.environment (
    only_row boolean DEFAULT true NOT NULL,
    format_version integer NOT NULL,
    maximum_timeout_millis bigint,
    default_timeout_millis bigint,
    maximum_row_locks bigint,
    CONSTRAINT environment_only_row_check CHECK (only_row)
);
CREATE VIEW rowhold.procedures AS
 SELECT procedures.name,
    procedures.schema_name,
    procedures.source
   FROM ( SELECT (space.nspname)::text AS schema_name,
            replace(split_part(pg_proc.prosrc, '$name$'::text, 2), '$ '::text, '$'::text) AS name,
            replace(split_part(pg_proc.prosrc, '$source$'::text, 2), '$ '::text, '$'::text) AS source,
            pg_proc.proname
           FROM (pg_proc
             JOIN pg_namespace space ON ((space.oid = pg_proc.pronamespace)))
          WHERE (starts_with((pg_proc.proname)::text, 'rowhold_procedure_'::text) AND (pg_proc.pronargs = 0))) procedures;
CREATE SEQUENCE rowhold.queue_instant
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE SEQUENCE rowhold.queue_reading
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
INSERT INTO public.customer OVERRIDING SYSTEM VALUE VALUES (1, 'Ångström', 'AB12', 1234567890.12, '2030-02-28', 1);
INSERT INTO public.invoice VALUES (1, '2030-12-31', 'INV-2030-0001');
INSERT INTO public.invoice VALUES (2, '2031-01-01', 'INV-2031-0001');
INSERT INTO public.invoice VALUES (3, '2031-01-02', 'INV-2031-0002');
INSERT INTO public.job VALUES ('2020-01-02 03:04:05', 'print');
INSERT INTO public.job VALUES ('2020-01-02 03:04:06', 'archive');
INSERT INTO public.price VALUES (1, 1.50, '2031-02-01', 'abc');
INSERT INTO public.purchase VALUES (1, 1);
INSERT INTO public.receipt VALUES (1, 100);
INSERT INTO public.reminder VALUES (2, 0);
INSERT INTO public.reminder VALUES (3, 0);
INSERT INTO public.reminder VALUES (1, 1);
INSERT INTO public.rowhold_chain_vouchers VALUES (2326171414460920304, '', '2030', 1, '2031-03-01', '\x3644c7f6dac5cb7ff05f972612b7ea10c1af7cefc713519c77ca51cc27cea936', -1);
INSERT INTO public.rowhold_chain_vouchers VALUES (2326171414460920304, '', '2030', 50, '2031-03-02', '\x90e93d4c71dbf71581d2a9b0f2c5b204533f3c5655e47e8bbf972d157a878626', 1);
INSERT INTO public.rowhold_counter_by_itself VALUES (5095942671656782865, '', '', 1, NULL, NULL);
INSERT INTO public.rowhold_counter_invoices VALUES (6704839991875968586, '', '2030', 1, NULL, NULL);
INSERT INTO public.rowhold_counter_invoices VALUES (6704839991875968586, '', '2031', 2, NULL, NULL);
INSERT INTO public.rowhold_counter_receipts VALUES (7249752324439622741, '', '', 100, NULL, NULL);
INSERT INTO public.rowhold_counter_vouchers VALUES (8405130199117348081, '', '2030', 50, NULL, NULL);
INSERT INTO public.rowhold_job VALUES ('reminders', '{id}', 'aeb9128b-212e-341c-9c39-65ca834b6223', 3);
INSERT INTO public.rowhold_job_part VALUES ('reminders', 2, '{1}', '{2}');
INSERT INTO public.rowhold_job_part VALUES ('reminders', 3, '{2}', '{3}');
INSERT INTO public.rowhold_job_run VALUES ('reminders', 4878080441331702866, 'stopped', '2026-12-31 13:35:26.863202+00', '2026-12-31 13:35:27.878028+00', 1, 0, NULL);
INSERT INTO public.rowhold_voids_vouchers VALUES (2326171414460920304, '', '2030', 2, 49, 'restart', NULL, 'postgres', '2026-12-31 13:35:19.854858+00');
INSERT INTO public.ticket VALUES (1, 1, 1, 2);
INSERT INTO public.voucher VALUES (1, '2031-03-01', 'posted', 10.00, 'V2030-1');
INSERT INTO public.voucher VALUES (2, '2031-03-02', 'posted', 20.00, '2030-31/050');
INSERT INTO public.voucher VALUES (3, '2031-03-03', 'draft', 30.00, NULL);
INSERT INTO rowhold.environment VALUES (true, 2, 70000, 7000, NULL);
SELECT pg_catalog.setval('public.customer_id_seq', 1, true);
SELECT pg_catalog.setval('public.rowhold_placeholder_receipts', 1, false);
SELECT pg_catalog.setval('public.rowhold_sequence_by_sequence', 1, true);
SELECT pg_catalog.setval('rowhold.queue_instant', 1, false);
SELECT pg_catalog.setval('rowhold.queue_reading', 1, false);
ALTER TABLE ONLY public.customer
    ADD CONSTRAINT customer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_code_key UNIQUE (code);
ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.price
    ADD CONSTRAINT price_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.purchase
    ADD CONSTRAINT purchase_pkey PRIMARY KEY (customer, num);
ALTER TABLE ONLY public.receipt
    ADD CONSTRAINT receipt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reminder
    ADD CONSTRAINT reminder_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rowhold_chain_vouchers
    ADD CONSTRAINT rowhold_chainfork_vouchers UNIQUE (follows, scope, period);
ALTER TABLE ONLY public.rowhold_chain_vouchers
    ADD CONSTRAINT rowhold_chainkey_vouchers PRIMARY KEY (counter_id, scope, period, number);
ALTER TABLE ONLY public.rowhold_counter_by_itself
    ADD CONSTRAINT rowhold_counterkey_by_itself PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_by_max
    ADD CONSTRAINT rowhold_counterkey_by_max PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_by_rule
    ADD CONSTRAINT rowhold_counterkey_by_rule PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_by_sequence
    ADD CONSTRAINT rowhold_counterkey_by_sequence PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_invoices
    ADD CONSTRAINT rowhold_counterkey_invoices PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_purchases
    ADD CONSTRAINT rowhold_counterkey_purchases PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_receipts
    ADD CONSTRAINT rowhold_counterkey_receipts PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_counter_vouchers
    ADD CONSTRAINT rowhold_counterkey_vouchers PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY public.rowhold_job_part
    ADD CONSTRAINT rowhold_job_part_pkey PRIMARY KEY (job, part);
ALTER TABLE ONLY public.rowhold_job
    ADD CONSTRAINT rowhold_job_pkey PRIMARY KEY (job);
ALTER TABLE ONLY public.rowhold_job_run
    ADD CONSTRAINT rowhold_job_run_pkey PRIMARY KEY (job, run);
ALTER TABLE ONLY public.rowhold_voids_by_itself
    ADD CONSTRAINT rowhold_voidskey_by_itself PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_by_max
    ADD CONSTRAINT rowhold_voidskey_by_max PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_by_rule
    ADD CONSTRAINT rowhold_voidskey_by_rule PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_by_sequence
    ADD CONSTRAINT rowhold_voidskey_by_sequence PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_invoices
    ADD CONSTRAINT rowhold_voidskey_invoices PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_purchases
    ADD CONSTRAINT rowhold_voidskey_purchases PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_receipts
    ADD CONSTRAINT rowhold_voidskey_receipts PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.rowhold_voids_vouchers
    ADD CONSTRAINT rowhold_voidskey_vouchers PRIMARY KEY (counter_id, scope, period, last_number);
ALTER TABLE ONLY public.voucher
    ADD CONSTRAINT voucher_pkey PRIMARY KEY (id);
ALTER TABLE ONLY rowhold.counter_values
    ADD CONSTRAINT counter_values_pkey PRIMARY KEY (counter_id, scope, period);
ALTER TABLE ONLY rowhold.environment
    ADD CONSTRAINT environment_pkey PRIMARY KEY (only_row);
CREATE INDEX job_queued_idx ON public.job USING btree (queued);
CREATE INDEX rowhold_numbers_2326171414460920304_e609aa5f ON public.voucher USING btree (((COALESCE("substring"((code)::text, '^[0-9]{4}\-[0-9]{2}\/([0-9]{1,18})$'::text), "substring"((code)::text, '^V[0-9]{4}\-([0-9]{1,18})$'::text)))::bigint));
CREATE INDEX rowhold_numbers_5095942671656782865 ON public.ticket USING btree (autonomous) WHERE (autonomous IS NOT NULL);
CREATE INDEX rowhold_numbers_721171108021496171 ON public.ticket USING btree (ruled) WHERE (ruled IS NOT NULL);
CREATE INDEX rowhold_numbers_7249752324439622741 ON public.receipt USING btree (num) WHERE (num IS NOT NULL);
CREATE INDEX rowhold_numbers_8186624379786294989 ON public.ticket USING btree (sequenced) WHERE (sequenced IS NOT NULL);
CREATE STATISTICS public.rowhold_for_by_itself ON (ARRAY[autonomous IS NULL]) FROM public.ticket;
ALTER STATISTICS public.rowhold_for_by_itself SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_by_max ON (ARRAY[highest IS NULL]) FROM public.ticket;
ALTER STATISTICS public.rowhold_for_by_max SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_by_rule ON (ARRAY[ruled IS NULL]) FROM public.ticket;
ALTER STATISTICS public.rowhold_for_by_rule SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_by_sequence ON (ARRAY[sequenced IS NULL]) FROM public.ticket;
ALTER STATISTICS public.rowhold_for_by_sequence SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_invoices ON (ARRAY[code IS NULL]) FROM public.invoice;
ALTER STATISTICS public.rowhold_for_invoices SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_purchases ON (ARRAY[num IS NULL]) FROM public.purchase;
ALTER STATISTICS public.rowhold_for_purchases SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_receipts ON (ARRAY[num IS NULL]) FROM public.receipt;
ALTER STATISTICS public.rowhold_for_receipts SET STATISTICS 0;
CREATE STATISTICS public.rowhold_for_vouchers ON (ARRAY[code IS NULL]) FROM public.voucher;
ALTER STATISTICS public.rowhold_for_vouchers SET STATISTICS 0;
CREATE STATISTICS public.rowhold_source_purchases ON (ARRAY[last_order IS NULL]) FROM public.customer;
ALTER STATISTICS public.rowhold_source_purchases SET STATISTICS 0;
CREATE STATISTICS public.rowhold_uses_invoices ON (ARRAY[issued IS NULL]) FROM public.invoice;
ALTER STATISTICS public.rowhold_uses_invoices SET STATISTICS 0;
CREATE STATISTICS public.rowhold_uses_purchases ON (ARRAY[customer IS NULL]) FROM public.purchase;
ALTER STATISTICS public.rowhold_uses_purchases SET STATISTICS 0;
CREATE STATISTICS public.rowhold_uses_vouchers ON (ARRAY[issued IS NULL, total IS NULL, issued IS NULL]) FROM public.voucher;
ALTER STATISTICS public.rowhold_uses_vouchers SET STATISTICS 0;
CREATE STATISTICS public.rowhold_when_vouchers ON ((status::text = 'posted'::text) IS TRUE) FROM public.voucher;
ALTER STATISTICS public.rowhold_when_vouchers SET STATISTICS 0;
CREATE TRIGGER "32767.000000001" AFTER INSERT ON public.price FOR EACH ROW EXECUTE FUNCTION public.trigger_rowhold_priced();
COMMENT ON TRIGGER "32767.000000001" ON public.price IS 'priced
SET SESSION MODE ANSI;
DATABASE "public";
CREATE TRIGGER priced AFTER INSERT ON price REFERENCING NEW AS n FOR EACH ROW (INSERT INTO price_change VALUES (n.id, twice(n.amount));)';
CREATE TRIGGER guard_keep BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.rowhold_chain_vouchers FOR EACH STATEMENT WHEN ((NOT has_table_privilege(('public.rowhold_chain_vouchers'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_vouchers('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_by_itself FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_itself('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_by_max FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_max('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_by_rule FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_rule('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_by_sequence FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_sequence('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_invoices FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_invoices('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_purchases FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_purchases('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_receipts FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_receipts('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR TRUNCATE ON public.rowhold_counter_vouchers FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_vouchers('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_by_itself FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_itself('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_by_max FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_max('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_by_rule FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_rule('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_by_sequence FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_by_sequence('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_invoices FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_invoices('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_purchases FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_purchases('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_receipts FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_receipts('keep');
CREATE TRIGGER guard_keep BEFORE DELETE OR UPDATE OR TRUNCATE ON public.rowhold_voids_vouchers FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_guard_vouchers('keep');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_by_itself FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_by_itself'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_by_itself('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_by_max FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_by_max'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_by_max('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_by_rule FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_by_rule'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_by_rule('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_by_sequence FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_by_sequence'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_by_sequence('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_invoices FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_invoices'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_invoices('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_purchases FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_purchases'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_purchases('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_receipts FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_receipts'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_receipts('move');
CREATE TRIGGER guard_move BEFORE INSERT OR UPDATE ON public.rowhold_counter_vouchers FOR EACH ROW WHEN ((NOT has_table_privilege(('public.rowhold_counter_vouchers'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text))) EXECUTE FUNCTION public.rowhold_guard_vouchers('move');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_by_itself FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_by_itself('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_by_max FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_by_max('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_by_rule FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_by_rule('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_by_sequence FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_by_sequence('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_invoices FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_invoices('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_purchases FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_purchases('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_receipts FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_receipts('void');
CREATE TRIGGER guard_void BEFORE INSERT ON public.rowhold_voids_vouchers FOR EACH ROW EXECUTE FUNCTION public.rowhold_guard_vouchers('void');
CREATE TRIGGER rowhold_2326171414460920304_link AFTER INSERT ON public.voucher FOR EACH ROW WHEN ((NOT (new.code IS NULL))) EXECUTE FUNCTION public.rowhold_trigger_vouchers('chain', '5');
CREATE TRIGGER rowhold_2326171414460920304_relink AFTER UPDATE ON public.voucher FOR EACH ROW WHEN (
        CASE
            WHEN (old.code IS NULL) THEN ((NOT (new.code IS NULL)) AND (((current_setting('rowhold.linking_2326171414460920304'::text, true) = (old.ctid)::text) AND has_table_privilege(('public.rowhold_counter_vouchers'::regclass)::oid, 'UPDATE WITH GRANT OPTION'::text)) IS NOT TRUE))
            ELSE true
        END) EXECUTE FUNCTION public.rowhold_trigger_vouchers('chain', '5');
CREATE TRIGGER rowhold_2326171414460920304_stored AFTER INSERT OR UPDATE ON public.voucher FOR EACH ROW WHEN (
        CASE
            WHEN (length(current_setting('rowhold.offer_2326171414460920304'::text, true)) > 0) THEN public.rowhold_take_vouchers(new.tableoid, new.ctid)
            ELSE NULL::boolean
        END) EXECUTE FUNCTION public.rowhold_guard_vouchers('stored', '5');
CREATE TRIGGER rowhold_2326171414460920304_truncate BEFORE TRUNCATE ON public.voucher FOR EACH STATEMENT EXECUTE FUNCTION public.rowhold_trigger_vouchers('chain', '5');
CREATE TRIGGER rowhold_2326171414460920304_unlink AFTER DELETE ON public.voucher FOR EACH ROW WHEN ((NOT (old.code IS NULL))) EXECUTE FUNCTION public.rowhold_trigger_vouchers('chain', '5');
CREATE TRIGGER rowhold_6704839991875968586_stored AFTER INSERT ON public.invoice FOR EACH ROW WHEN (
        CASE
            WHEN (length(current_setting('rowhold.offer_6704839991875968586'::text, true)) > 0) THEN public.rowhold_take_invoices(new.tableoid, new.ctid)
            ELSE NULL::boolean
        END) EXECUTE FUNCTION public.rowhold_guard_invoices('stored', '3');
CREATE CONSTRAINT TRIGGER rowhold_7249752324439622741_commit AFTER INSERT ON public.receipt DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.num > 0) IS NOT TRUE)) EXECUTE FUNCTION public.rowhold_trigger_receipts('commit', '4');
CREATE TRIGGER rowhold_7249752324439622741_gap AFTER DELETE ON public.receipt FOR EACH ROW WHEN (((current_setting('rowhold.numbered_7249752324439622741'::text, true) <> ''::text) AND (age(old.xmin) <= 0) AND (NOT ((old.num > 0) IS NOT TRUE)))) EXECUTE FUNCTION public.rowhold_guard_receipts('gap', '4');
CREATE TRIGGER rowhold_queue AFTER INSERT ON public.job FOR EACH STATEMENT EXECUTE FUNCTION rowhold.announce_rows();
CREATE TRIGGER "~rowhold_2326171414460920304_number" BEFORE INSERT OR UPDATE ON public.voucher FOR EACH ROW WHEN (((new.code IS NULL) OR (length(current_setting('rowhold.offer_2326171414460920304'::text, true)) > 0))) EXECUTE FUNCTION public.rowhold_trigger_vouchers('number', '5');
CREATE TRIGGER "~rowhold_6704839991875968586_number" BEFORE INSERT ON public.invoice FOR EACH ROW WHEN (((new.code IS NULL) OR (length(current_setting('rowhold.offer_6704839991875968586'::text, true)) > 0))) EXECUTE FUNCTION public.rowhold_trigger_invoices('number', '3');
CREATE TRIGGER "~rowhold_6704839991875968586_upsert" BEFORE UPDATE OF code ON public.invoice FOR EACH ROW WHEN ((length(current_setting('rowhold.offer_6704839991875968586'::text, true)) > 0)) EXECUTE FUNCTION public.rowhold_trigger_invoices('upsert', '3');
CREATE TRIGGER "~rowhold_7249752324439622741_keep" BEFORE UPDATE OF num ON public.receipt FOR EACH ROW WHEN (((new.num > 0) IS NOT TRUE)) EXECUTE FUNCTION public.rowhold_trigger_receipts('keep', '4');
CREATE TRIGGER "~rowhold_7249752324439622741_placeholder" BEFORE INSERT ON public.receipt FOR EACH ROW WHEN ((new.num = 0)) EXECUTE FUNCTION public.rowhold_trigger_receipts('placeholder', '4');
CREATE TRIGGER keep_values AFTER DELETE OR UPDATE ON rowhold.counter_values FOR EACH ROW WHEN (((old.counter_id <> 0) AND (NOT has_table_privilege(old.tableoid, 'UPDATE WITH GRANT OPTION'::text)))) EXECUTE FUNCTION rowhold.keep_stored_values();
ALTER TABLE ONLY public.purchase
    ADD CONSTRAINT purchase_customer_fkey FOREIGN KEY (customer) REFERENCES public.customer(id);
GRANT USAGE ON SCHEMA rowhold TO PUBLIC;
GRANT SELECT(counter_id) ON TABLE public.rowhold_voids_by_max TO PUBLIC;
GRANT SELECT(scope) ON TABLE public.rowhold_voids_by_max TO PUBLIC;
GRANT SELECT(period) ON TABLE public.rowhold_voids_by_max TO PUBLIC;
GRANT SELECT(last_number) ON TABLE public.rowhold_voids_by_max TO PUBLIC;
GRANT SELECT ON TABLE rowhold.counters TO PUBLIC;
GRANT SELECT ON TABLE rowhold.environment TO PUBLIC;
GRANT SELECT ON TABLE rowhold.procedures TO PUBLIC;
