package io.rowhold.internal.h2;

import static io.rowhold.internal.h2.Client.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.support.value.Values;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.h2.jdbc.JdbcException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest extends WithThreeClients {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INSERT INTO part VALUES (1, 'pin', 0)         | DUPLICATE_KEY    | public.part already has a row with (id) = (1)
          UPDATE part SET name = 'nut' WHERE id = 1     | DUPLICATE_KEY    | (name) = ('nut')
          UPDATE part SET qty = NULL                    | NULL_NOT_ALLOWED | qty
          UPDATE part SET name = 'a very long name'     | STRING_TOO_LONG  | name
          UPDATE part SET qty = 3000000000              | NUMERIC_OVERFLOW | qty
          INSERT INTO price VALUES (1000)               | NUMERIC_OVERFLOW | amount
          INSERT INTO price VALUES (0)                  | CHECK_VIOLATED   | positive
          SELECT qty / (id - 1) FROM part               | DIVISION_BY_ZERO | zero
          SELECT CAST(name AS INTEGER) FROM part        | INVALID_VALUE    | bolt
          SELECT (SELECT id FROM part)                  | SEVERAL_ROWS     | more than one row
          SELECT weight FROM part                       | NO_SUCH_COLUMN   | weight
          SELECT * FROM missing                         | NO_SUCH_OBJECT   | missing
          CREATE TABLE part (n INTEGER)                 | OBJECT_EXISTS    | part
          SELECT FROM WHERE                             | SYNTAX_ERROR     | Not understood
          """)
  void anErrorNamesItsObjectAndKeepsTheSqlInItsCause(String sql, Condition condition, String words)
      throws SQLException {
    a.run("CREATE TABLE price (amount DECIMAL(5,2) CONSTRAINT positive CHECK (amount > 0))");
    SQLException error = assertFails(condition, () -> a.run(sql));
    assertThat(error.getMessage()).contains(words).doesNotContain(sql);
    assertThat(error.getCause()).isInstanceOf(JdbcException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 7 / 2                                      | 3
          SELECT n FROM (VALUES NULL, 1) t (n) ORDER BY n   | 1; null
          SELECT CONCAT('[', CAST('a' AS CHAR(3)) , ']')    | [a]
          SELECT CAST(1.25 AS DECIMAL) * 80                 | 100
          SELECT TIMESTAMP WITH TIME ZONE '2024-01-01 12:00:00+02' | 2024-01-01T10:00Z
          """)
  void expressionsGiveTheAnswersOfPostgres(String sql, String expected) throws SQLException {
    assertThat(a.rows(sql)).isEqualTo(expected);
  }

  @Test
  void aParameterKeepsItsTypeBesideAnInteger() throws SQLException {
    Expression three = new Expression.Literal(3, DataType.INTEGER);
    for (DataType type : List.of(DataType.DECIMAL, DataType.decimal(5, 1))) {
      Expression product =
          new Expression.Binary(Operator.MULTIPLY, three, new Expression.Parameter(0, type));
      assertThat(evaluate(product, new BigDecimal("1.5"))).isEqualTo(new BigDecimal("4.5"));
    }
  }

  @Test
  void valuesOfEveryKindComeBackAsTheyWent() throws SQLException {
    for (Object value :
        List.of(
            true,
            7,
            7L,
            new BigDecimal("1.50"),
            1.5f,
            1.5,
            "text ",
            new byte[] {1, 0},
            LocalDate.of(1500, 2, 28),
            LocalTime.of(1, 2, 3, 456_789_000),
            LocalDateTime.of(2024, 3, 31, 2, 30, 0, 1000),
            OffsetDateTime.of(2024, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC),
            new UUID(1, 2))) {
      assertThat(evaluate(new Expression.Parameter(0, Values.typeOf(value)), value))
          .isEqualTo(value);
    }
  }

  @Test
  void anInsertReturnsTheColumnsThatTheEngineFilledIn() throws SQLException {
    a.run("CREATE TABLE ticket (id BIGINT GENERATED ALWAYS AS IDENTITY, code CHAR(3) DEFAULT 'a')");
    Query defaults = Query.of(new Query.Values(List.of(List.of())));
    List<String> rows = new ArrayList<>();
    a.statements()
        .prepare(new DataStatement.Insert(List.of(), a.table("ticket").name(), List.of(), defaults))
        .writeReturning(
            Client.NO_VALUES,
            List.of(Name.exact("id"), Name.exact("code")),
            row -> rows.add(Client.print(row)));
    assertThat(rows).containsExactly("1|a  ");
    assertThat(a.transactions().hasChanges()).isTrue();
    assertThat(a.rows("SELECT id FROM FINAL TABLE (INSERT INTO ticket DEFAULT VALUES)"))
        .isEqualTo("2");
  }

  private Object evaluate(Expression expression, Object value) throws SQLException {
    Query query = Query.of(Query.Select.of(List.of(Query.Single.of(expression)), List.of(), null));
    List<Object> results = new ArrayList<>();
    a.statements()
        .prepare(DataStatement.Select.of(query))
        .query(new Object[] {value}, row -> results.add(row[0]));
    return results.get(0);
  }
}
