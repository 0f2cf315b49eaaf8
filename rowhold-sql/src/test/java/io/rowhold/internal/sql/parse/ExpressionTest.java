package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class ExpressionTest {
  private static String rendered(String expression) throws SQLException {
    return Trees.rendered("SELECT " + expression).substring("SELECT ".length());
  }

  @Table(
      """
      a + b * c - d
        a + (b * c) - d
      a - (b - c)
      a / b * c
        (a / b) * c
      a || b + c || d
        a || (b + c) || d
      a MOD 2 + 2 ** 3 * 4
        (a % 2) + (POWER(2, 3) * 4)
      a=-1 AND b<>-c AND d^=+2 AND e!=3
        (a = (-1)) AND (b <> (-c)) AND (d <> 2) AND (e <> 3)
      - -1
        -(-1)
      -1::text
        -CAST(1 AS VARCHAR)
      a OR b AND NOT c = d OR e
        a OR (b AND (NOT (c = d))) OR e
      a NOT BETWEEN 1 AND 2 AND b
        (NOT (a BETWEEN 1 AND 2)) AND b
      a = b IS NOT NULL
        NOT ((a = b) IS NULL)
      a NOTNULL
        NOT (a IS NULL)
      a IS NOT DISTINCT FROM b + 1
        NOT (a IS DISTINCT FROM (b + 1))
      a NOT LIKE 'x' || b ESCAPE '!'
        NOT (a LIKE ('x' || b) ESCAPE '!')
      (a, b) IN ((1, 2), ROW(3, 4))
        (a, b) IN ((1, 2), (3, 4))
      """)
  void operatorsBindAsInStandardSql(String sql, String expected) throws SQLException {
    assertThat(rendered(sql)).isEqualTo(expected);
  }

  @Table(
      """
      ((SELECT 1) + 1)
        (SELECT 1) + 1
      ((SELECT 1) UNION (SELECT 2))
        (SELECT 1 UNION SELECT 2)
      (((SELECT 1)) UNION SELECT 2)
        (SELECT 1 UNION SELECT 2)
      ABS((SELECT 1))
      a IN ((SELECT 1))
        a IN (SELECT 1)
      a IN ((SELECT 1), 2)
      a = SOME (SELECT 1)
        a IN (SELECT 1)
      a > ALL (SELECT 1)
      EXISTS ((SELECT 1))
        EXISTS (SELECT 1)
      """)
  void parenthesesAroundQueriesAreToldApart(String sql, String expected) throws SQLException {
    assertThat(rendered(sql)).isEqualTo(expected);
  }

  @Table(
      """
      CASE a WHEN 1 THEN 'x' ELSE NULL END
      coalesce(a, s.f(), left(b, 1))
        COALESCE(a, s.f(), LEFT(b, 1))
      COUNT(*) FILTER (WHERE a) OVER (PARTITION BY b ORDER BY c DESC ROWS 2 PRECEDING)
      STRING_AGG(DISTINCT a, ',' ORDER BY a NULLS LAST)
      extract(year from d)
        EXTRACT(YEAR FROM d)
      CURRENT_DATE, CURRENT_TIME, CURRENT_DATETIME, CURRENT_TIMESTAMP(3), CURRENT_USER
        CURRENT_DATE, LOCALTIME, LOCALTIMESTAMP, CURRENT_TIMESTAMP(3), CURRENT_USER
      NEXT VALUE FOR s.n('N', d), n.nextval, s.n.CURRVAL
        NEXT VALUE FOR s.n('N', d), NEXT VALUE FOR n, CURRENT VALUE FOR s.n
      :from, :order.number, t.end
      top, next AS value, current, position, date, key, mod
      """)
  void callsAndNamesAreRead(String sql, String expected) throws SQLException {
    assertThat(rendered(sql)).isEqualTo(expected);
  }

  @Table(
      """
      a->>'b'||c
        (a ->> 'b') || c
      2 ^ 3 * 4
        (2 ^ 3) * 4
      a ?? 'key', a ??| b, ~ a
      a[1][2]
        (a)[1][2]
      a = ANY (?), a = ANY ((ARRAY[b, c])), ARRAY(SELECT 1)
      TRIM(LEADING '0' FROM a), SUBSTRING(a FROM 1 FOR 2), POSITION('a' IN b)
      d + interval '1' day
        d + INTERVAL '1' DAY
      a AT TIME ZONE 'UTC', a ILIKE b, a IS NOT TRUE
      """)
  void syntaxThatOnlyEnginesKnowPassesThrough(String sql, String expected) throws SQLException {
    assertThat(rendered(sql)).isEqualTo(expected);
  }

  @Table(
      """
      -2147483648
        Integer -2147483648 INTEGER
      2147483648
        Long 2147483648 BIGINT
      9223372036854775808
        BigDecimal 9223372036854775808 DECIMAL(19,0)
      0.030
        BigDecimal 0.030 DECIMAL(3,3)
      1e3
        Double 1000.0 DOUBLE PRECISION
      'it''s; -- fine'
        String it's; -- fine VARCHAR
      E'a\\'\\x41\\101\\\\'
        String a'AA\\ VARCHAR
      $tag$a'$$b$tag$
        String a'$$b VARCHAR
      U&'caf\\00e9'
        String café VARCHAR
      DATE '2031-01-31'
        LocalDate 2031-01-31 DATE
      TIME '10:00:00.5'
        LocalTime 10:00:00.500 TIME
      TIMESTAMP '2031-01-31 10:00:00'
        LocalDateTime 2031-01-31T10:00 TIMESTAMP
      TIMESTAMP WITH TIME ZONE '2031-01-31 10:00:00+02'
        OffsetDateTime 2031-01-31T10:00+02:00 TIMESTAMP WITH TIME ZONE
      """)
  void aConstantHasTheClassOfItsType(String sql, String expected) throws SQLException {
    var literal = (Expression.Literal) Parser.expression(sql);
    Object value = literal.value();
    assertThat(value.getClass().getSimpleName() + " " + value + " " + literal.type())
        .isEqualTo(expected);
    assertThat(rendered(sql)).isNotEmpty();
  }

  @Table(
      """
      DATE '2031-02-30'
        CAST('2031-02-30' AS DATE)
      X'0aFF', '0aff'XB
        X'0aff', X'0aff'
      5.
        CAST(5 AS DECIMAL(1,0))
      a::byteint, a::datetime, a::number(5), a::float
        CAST(a AS SMALLINT), CAST(a AS TIMESTAMP), CAST(a AS DECIMAL(5,0)), CAST(a AS DOUBLE PRECISION)
      a::char, a::clob(2M), a::varbyte(4), a::timestamptz(3)
        CAST(a AS CHAR(1)), CAST(a AS VARCHAR), CAST(a AS VARBINARY(4)),
        CAST(a AS TIMESTAMP(3) WITH TIME ZONE)
      a::jsonb, a::int[], a::time with time zone
        CAST(a AS JSONB), CAST(a AS INT[]), CAST(a AS TIME WITH TIME ZONE)
      """)
  void typesTakeTheirStandardNames(String sql, String expected) throws SQLException {
    assertThat(rendered(sql)).isEqualTo(expected);
  }

  @Table(
      """
      ((qty >= 0) AND (price > (0)::numeric))
        ((qty >= 0) AND (price > CAST(0 AS DECIMAL)))
      (kind = ANY (ARRAY[1, 2]))
        (kind IN (1, 2))
      ((s)::text <> ALL ((ARRAY['a'::character varying])::text[]))
        (NOT (CAST(s AS VARCHAR) IN (CAST(CAST('a' AS VARCHAR) AS VARCHAR))))
      (name ~~ 'a%'::text)
        (name LIKE CAST('a%' AS VARCHAR))
      "qty" IN(1, 2)
        (qty IN (1, 2))
      """)
  void checksAreReadAsEnginesPrintThem(String sql, String expected) throws SQLException {
    assertThat(Trees.outline(Parser.expression(sql))).isEqualTo(expected);
  }

  @Test
  void onlyModeWordsKeepTheirCase() throws SQLException {
    assertThat(Trees.render(Parser.expression("Größe.\"A \"\"b\"\"\"")))
        .isEqualTo("\"größe\".\"A \"\"b\"\"\"");
  }

  @Test
  void placeholdersAreNumberedInTheOrderOfTheText() throws SQLException {
    ParsedStatement parsed = Parser.statement("SELECT TOP ? '?', ? /* ? */ FROM t");
    Query query = ((DataStatement.Select) parsed.statement()).query();
    assertThat(parsed.placeholderCount()).isEqualTo(2);
    assertThat(query.limit()).isEqualTo(new Expression.Placeholder(0));
    assertThat(((Query.Select) query.body()).items().get(1))
        .isEqualTo(new Query.Single(new Expression.Placeholder(1), null, "?"));
  }

  @Test
  void anUnreservedKeywordIsAlwaysAName() throws SQLException {
    List<String> reserved = new ArrayList<>();
    for (int type = 1; SqlToken.isKeyword(type); type++) {
      String word = Tokenizer.VOCABULARY.getSymbolicName(type);
      if (Trees.parse("CREATE TABLE t (" + word + " INTEGER)") instanceof NativeStatement) {
        reserved.add(word);
      } else {
        // After a value, these two are PostgreSQL's short IS NULL and IS NOT NULL.
        String as = word.equals("ISNULL") || word.equals("NOTNULL") ? "AS " : "";
        String sql =
            ("SELECT @, 1 " + as + "@ FROM @, t WHERE @ = 1 AND (@) > @.@ ORDER BY @")
                .replace("@", word);
        assertThat(Trees.rendered(sql))
            .isEqualTo(
                "SELECT @, 1 AS @ FROM @, t WHERE (@ = 1) AND (@ > @.@) ORDER BY @"
                    .replace("@", word.toLowerCase(Locale.ROOT)));
      }
    }
    // The lexer lists the reserved words first, in the order of the alphabet.
    assertThat(reserved).isSorted().startsWith("ALL").endsWith("WITH");
  }
}
