package io.rowhold.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.postgresql.util.PGInterval;
import org.postgresql.util.PGobject;

/**
 * One of PostgreSQL's types.
 *
 * @param literals values as the server reads them, usual and odd
 * @param values what a program might store in it
 */
record ServerType(String name, List<String> literals, List<Object> values) {
  static final List<String> DEFINITIONS =
      List.of(
          "CREATE TYPE mood AS ENUM ('calm', 'cross')",
          "CREATE TYPE pair AS (n integer, word text)",
          "CREATE DOMAIN positive AS integer CHECK (VALUE > 0)",
          "SELECT lo_from_bytea(4711, 'hello')");

  private static final List<Object> WHOLE = List.of(7, -3, (short) 12, 70_000, 5_000_000_000L);
  private static final List<Object> NUMBERS =
      List.of(
          7,
          new BigDecimal("2.345"),
          new BigDecimal("-0.005"),
          new BigDecimal("1E+3"),
          new BigDecimal("123456789.5"),
          0.1 + 0.2,
          1e20,
          -0.0,
          2.5f,
          Double.NaN);
  private static final List<Object> TEXTS =
      List.of("", "abc", "ab      ", "far too long", "é😀", "a\0b", "it's \\");
  private static final List<Object> MOMENTS =
      List.of(
          Timestamp.valueOf("2031-03-30 02:30:00.123456"),
          Timestamp.valueOf("2031-01-01 23:59:59.9999996"),
          Timestamp.valueOf("1500-02-20 10:00:00"),
          LocalDateTime.parse("2031-10-26T02:30:00.125"),
          LocalDateTime.MAX,
          OffsetDateTime.parse("2031-01-01T12:00:00.5+05:30"));

  static final List<ServerType> ALL =
      List.of(
          of("boolean", "t|f", List.of(true, false)),
          of("smallint", "0|1|-32768", WHOLE),
          of("integer", "0|1|300|2147483647", WHOLE),
          of("bigint", "1|-9223372036854775808", WHOLE),
          of("positive", "1|99", WHOLE),
          of("numeric", "0|2.750|1e30|0.000000001|NaN|-Infinity", NUMBERS),
          of("numeric(6,2)", "0|2.75|-9999.99|NaN", NUMBERS),
          of("numeric(3,-2)", "0|1200", NUMBERS),
          of("real", "1|-7.9|1e-20|3.4e38|NaN", NUMBERS),
          of("double precision", "1|-0|0.30000000000000004|1e23|Infinity", NUMBERS),
          of("money", "1.5|-1234.56", NUMBERS),
          of("char(5)", "a|12|t", TEXTS),
          of("varchar(5)", "|a  |2.5|yes", TEXTS),
          of("text", "|é😀|2031-01-31|42", TEXTS),
          of("name", "abc", TEXTS),
          of("\"char\"", "a|1", TEXTS),
          of("bytea", "|\\x00ff|abc", List.of(new byte[0], new byte[] {0, -1, 92})),
          of(
              "date",
              "2031-01-31|0044-03-15 BC|1582-10-10|infinity",
              List.of(
                  Date.valueOf("2031-02-28"),
                  Date.valueOf("1500-01-01"),
                  LocalDate.of(2032, 2, 29))),
          of(
              "time",
              "00:00|12:30:01.123456|24:00",
              List.of(Time.valueOf("01:02:03"), LocalTime.NOON)),
          of("timetz", "12:30+05:30|00:00:01.5-08", List.of(Time.valueOf("01:02:03"))),
          of("timestamp", "2031-03-30 02:30|0001-01-01 00:00:00.000001 BC|-infinity", MOMENTS),
          of("timestamp(2)", "2031-01-31 12:00:00.25", MOMENTS),
          of("timestamptz", "2031-10-26 00:30+00|1850-01-01 12:00:00.5+03|infinity", MOMENTS),
          of("interval", "1 day 02:00|-3 years 0.5 s", List.of(new PGInterval(0, 1, 2, 3, 4, 5.5))),
          of("uuid", "123e4567-e89b-12d3-a456-426614174000", List.of(new UUID(1, 2))),
          withObjects("json", "{\"a\":  1}|[]|null"),
          withObjects("jsonb", "{\"b\": 1, \"a\": [2.0]}|1"),
          withObjects("xml", "<a>1</a>"),
          withObjects("inet", "192.0.2.1|192.0.2.0/24"),
          withObjects("macaddr", "08:00:2b:01:02:03"),
          withObjects("point", "(1,2.5)"),
          withObjects("box", "(1,1),(0,0)"),
          withObjects("int4range", "[1,5)|empty"),
          withObjects("tsvector", "a fat cat"),
          withObjects("varbit", "|1|0101"),
          withObjects("mood", "calm|cross"),
          withObjects("pair", "(1,\"a b\")|(,)"),
          of("bit", "0|1", List.of(true)),
          of("oid", "4711|1", WHOLE),
          of("integer[]", "{}|{1,NULL,3}|{{1,2},{3,4}}|[2:3]={5,6}", List.of(new int[] {4, 5})),
          of("float8[]", "{1,1e23}", List.of(new double[] {0.5})),
          of("text[]", "{a,\"b c\",NULL}", List.of((Object) new String[] {"x", "y z"})));

  /** Values of all these types, which suit few columns. */
  static final List<Object> ANY_VALUES =
      Stream.concat(ALL.stream().flatMap(type -> type.values().stream()), Stream.of(Map.of(), 'c'))
          .toList();

  private static ServerType of(String name, String literals, List<Object> values) {
    return new ServerType(name, List.of(literals.split("\\|", -1)), values);
  }

  private static ServerType withObjects(String name, String literals) {
    return of(
        name,
        literals,
        Stream.of((literals + "|<{").split("\\|", -1)).map(text -> object(name, text)).toList());
  }

  private static Object object(String type, String text) {
    PGobject object = new PGobject();
    object.setType(type);
    try {
      object.setValue(text);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return object;
  }
}
