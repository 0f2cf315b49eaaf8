package io.rowhold.agreement.values;

import java.util.List;
import java.util.stream.Stream;

/** The sorts of value that forms are made of. Each has a letter, and columns with edge values. */
enum Sort {
  /** A small integer, for places and counts. */
  COUNT('n', "0; 1; 2; 3; -1; -2; 5; 12", column("n", "INTEGER", "2; -1; 0; 7; 1; NULL; 3; -4")),
  INTEGER(
      'i',
      "0; 1; -7; 300; 2147483647; 3000000000",
      column("s", "SMALLINT", "3; -32768; 32767; 0; NULL; 2; -1; 100"),
      column("i", "INTEGER", "7; -2147483648; 2147483647; 1; 0; NULL; -15; 1310131"),
      column(
          "b",
          "BIGINT",
          "10; -9223372036854775807; 9007199254740993; 3000000000; 42; 0; NULL; -5")),
  DECIMAL(
      'd',
      "2.50; 0.005; -0.5; 100.; 1.19; 0.000",
      column("d", "DECIMAL(6,2)", "2.50; -9999.99; 0.05; 0.00; 1.00; NULL; -0.25; 12.35"),
      column(
          "e", "DECIMAL(18,4)", "-0.1250; 0.5; NULL; -2.5; 99999999999999.9999; 1; 0.0005; 1234.5"),
      column("w", "DECIMAL(5,0)", "5; -99999; 0; NULL; 10; 1; 25; -3"),
      column(
          "u",
          "NUMBER",
          "1.50; 100; 0.000000012; -3.0; NULL; 123456789012345678901234.5; 0; 2.125")),
  FLOAT(
      'f',
      "0.1e0; 1e20; -2.5e0; 1e-5; 0e0",
      column("f", "FLOAT", "0.125e0; 1234567890123456e0; -2.675e0; 1e23; 0e0; NULL; 1e-7; 100e0"),
      column("r", "REAL", "0.1e0; 16777217e0; NULL; -1.5e0; 1e10; 0e0; 2.5e0; 1234567e0")),
  TEXT(
      't',
      "'a'; ' ab '; ''; 'A'; 'a😀'; '%'; 'b,c'; 'a '",
      column("t", "VARCHAR(9) CASESPECIFIC", "'a'; ''; 'A'; ' aB '; 'a😀b'; NULL; 'a,b,,c'; 'a_%'"),
      column("v", "VARCHAR(5) NOT CASESPECIFIC", "'a '; NULL; 'a'; 'Ab'; 'ß中'; 'aaa'; 'B'; ''"),
      column("c", "CHAR(3) CASESPECIFIC", "'a'; ''; NULL; ' a'; 'A'; 'abc'; '😀'; 'b'"),
      column("k", "CHAR(5) CASESPECIFIC", "'a'; 'x'; 'ab'; NULL; ''; 'abc'; 'a b'; 'B'")),
  /** Text that ANSI mode reads as a number. */
  NUMERAL(
      'm',
      "'12'; ' -3 '; '007'",
      column("m", "VARCHAR(9)", "'5'; '-12'; ' 7 '; NULL; '0'; '+3'; '0100'; '99'")),
  /** Text that Teradata reads as a number. */
  AMOUNT(
      'a',
      "'$1,200.50'; '45-'; ''; '1.5'; '1-2-3'",
      column(
          "a",
          "VARCHAR(12)",
          "'$12,500.00'; '45- '; '  '; '-  55'; '.5'; NULL; '1.234E 02'; '12-34'")),
  DATE(
      'D',
      "DATE '2031-01-31'; DATE '2000-02-29'; DATE '1969-12-31'",
      column(
          "day1",
          "DATE",
          "DATE '2029-12-31'; DATE '2030-01-01'; NULL; DATE '1999-02-28'; DATE '2032-02-29'; DATE '2031-03-30'; DATE '1900-01-01'; DATE '2031-10-26'")),
  TIME(
      'T',
      "TIME '00:00:00'; TIME '23:59:59.5'",
      column(
          "clock",
          "TIME(3)",
          "TIME '10:00:00'; TIME '23:59:59.999'; TIME '00:00:00.5'; NULL; TIME '12:30:45.25'; TIME '00:00:00'; TIME '01:02:03'; TIME '13:00:00'")),
  TIMESTAMP(
      'S',
      "TIMESTAMP '2031-01-31 00:00:00'; TIMESTAMP '1999-12-31 23:59:59.5'",
      column(
          "fine",
          "TIMESTAMP(6)",
          "TIMESTAMP '2030-12-31 23:59:59.7'; TIMESTAMP '1969-07-20 20:17:40.5'; NULL; TIMESTAMP '2032-02-29 12:00:00.000001'; TIMESTAMP '2030-01-01 00:00:00'; TIMESTAMP '2031-03-29 12:30:00'; TIMESTAMP '1999-01-01 01:02:03.125'; TIMESTAMP '2031-06-15 13:00:00'"),
      column(
          "brief",
          "TIMESTAMP(0)",
          "TIMESTAMP '2031-01-01 00:00:00'; NULL; TIMESTAMP '2031-01-28 05:54:53'; TIMESTAMP '2000-02-29 23:59:59'; TIMESTAMP '2030-01-01 00:00:00'; TIMESTAMP '2031-04-01 00:00:01'; TIMESTAMP '1998-12-31 12:00:00'; TIMESTAMP '2031-06-15 12:00:00'")),
  INSTANT(
      'Z',
      "TIMESTAMP '2031-03-29 12:00:00+01:00'",
      column(
          "instant",
          "TIMESTAMP(6) WITH TIME ZONE",
          "TIMESTAMP '2030-12-31 23:30:00-02:00'; NULL; TIMESTAMP '2031-03-29 12:00:00+00:00'; TIMESTAMP '2031-01-31 10:00:00.5+05:30'; TIMESTAMP '1999-06-01 00:00:00.5+00:00'; TIMESTAMP '2030-01-01 00:00:00+00:00'; TIMESTAMP '2031-10-25 10:00:00+02:00'; TIMESTAMP '2031-06-15 12:00:00-08:00'")),
  MONTHS(
      'M',
      "INTERVAL '14' MONTH; INTERVAL '-1' YEAR; INTERVAL '-1-02' YEAR TO MONTH; INTERVAL '1' MONTH",
      column(
          "term",
          "INTERVAL YEAR TO MONTH",
          "INTERVAL '1-02' YEAR TO MONTH; INTERVAL '-3' MONTH; NULL; INTERVAL '0' YEAR; INTERVAL '25' MONTH; INTERVAL '1' YEAR; INTERVAL '-13' MONTH; INTERVAL '1' MONTH")),
  SECONDS(
      'X',
      "INTERVAL '1' DAY; INTERVAL '26' HOUR; INTERVAL '-1 02:30' DAY TO MINUTE; INTERVAL '6.5' SECOND; INTERVAL '5:30' MINUTE TO SECOND; INTERVAL '90' MINUTE",
      column(
          "span",
          "INTERVAL DAY TO SECOND",
          "INTERVAL '3 04:05:06.5' DAY TO SECOND; INTERVAL '-26' HOUR; INTERVAL '0' DAY; NULL; INTERVAL '1' DAY; INTERVAL '-0.25' SECOND; INTERVAL '100' MINUTE; INTERVAL '-2' DAY"),
      column(
          "hours",
          "INTERVAL HOUR",
          "INTERVAL '30' HOUR; INTERVAL '1' DAY; NULL; INTERVAL '-5' HOUR; INTERVAL '0' HOUR; INTERVAL '150' MINUTE; INTERVAL '1' HOUR; INTERVAL '-48' HOUR")),
  BOOLEAN(
      'b',
      "TRUE; FALSE",
      column("flag", "BOOLEAN", "TRUE; FALSE; NULL; TRUE; FALSE; TRUE; NULL; FALSE")),
  BYTES(
      'B',
      "'0102'XB",
      column(
          "bytes",
          "VARBINARY(9)",
          "'010203'XB; NULL; 'FF'XB; '0102'XB; '00'XB; '41'XB; '0A0B0C0D'XB; '01'XB"));

  static final int ROWS = 8;

  record Column(String name, String type, List<String> values) {}

  final char letter;
  final List<String> literals;
  final List<Column> columns;

  Sort(char letter, String literals, Column... columns) {
    this.letter = letter;
    this.literals = List.of(literals.split("; "));
    this.columns = List.of(columns);
  }

  static Sort of(char letter) {
    return Stream.of(values()).filter(sort -> sort.letter == letter).findFirst().orElseThrow();
  }

  static List<Column> allColumns() {
    return Stream.of(values()).flatMap(sort -> sort.columns.stream()).toList();
  }

  private static Column column(String name, String type, String values) {
    return new Column(name, type, List.of(values.split("; ")));
  }
}
