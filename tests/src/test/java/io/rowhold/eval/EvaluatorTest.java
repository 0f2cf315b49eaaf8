package io.rowhold.eval;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import io.rowhold.internal.statement.eval.Unsure;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

class EvaluatorTest {
  private static final long SEED = Long.getLong("rowhold.seed", 1);
  private static final int EXPRESSIONS = Integer.getInteger("rowhold.expressions", 500);
  private static final String ERROR = "error";
  private static final String UNSURE = "left to the engine";

  private static final List<String> ROWS =
      List.of(
          "(1, 3, 7, -2, 10, 2.50, -0.125, 'a', 'a ', DATE '2029-12-31', 'a')",
          "(2, -32768, -2147483648, -1, -9223372036854775807, -9999.99, 0.500, '', NULL, DATE '2030-01-01', '')",
          "(3, 32767, 2147483647, NULL, 9223372036854775807, 0.05, NULL, 'A', 'a', NULL, NULL)",
          "(4, 0, 1, 0, 3000000000, 0.00, -2.500, 'é', 'é', DATE '1999-02-28', ' é')",
          "(5, 2, 2, 1, 42, 1.00, 1.000, ' aB\t ', '007', DATE '2032-02-29', 'a\t')",
          "(6, 1, 4, 9, 0, 1.00, 1.000, 'ß😀a', 'aaa', DATE '9999-12-31', 'A')");

  @OnBothEngines
  void whatTheEvaluatorComputesIsWhatTheEngineGives(Environments environments) throws SQLException {
    SessionRuntime session = environments.closeLater(new SessionRuntime(SessionOptions.DEFAULTS));
    session.connect(environments.locator(), null, new Properties(), false);
    run(
        session,
        "CREATE TABLE sample (n INTEGER, s SMALLINT, i INTEGER, j INTEGER, b BIGINT, d DECIMAL(6,2), e DECIMAL(12,3), t VARCHAR(5), u VARCHAR(5), day DATE, c CHAR(3))");
    run(session, "INSERT INTO sample VALUES " + String.join(", ", ROWS));
    RandomExpressions expressions = new RandomExpressions(SEED);
    int compared = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
      String text = expressions.next();
      for (int n = 1; n <= ROWS.size(); n++) {
        Rows sample = run(session, "SELECT * FROM sample WHERE n = " + n);
        Optional<Computation> computation =
            Evaluator.compileForUsualValues(
                Parser.expression(text), column -> column(column, sample.columns()));
        Object computed =
            computation.isEmpty()
                ? UNSURE
                : outcome(() -> computation.get().compute(sample.next(), new Object[0]));
        if (!UNSURE.equals(computed)) {
          String query = "SELECT " + text + " FROM sample WHERE n = " + n;
          assertThat(computed)
              .as("seed %d: %s", SEED, query)
              .isEqualTo(outcome(() -> run(session, query).next()[0]));
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(2 * EXPRESSIONS);
  }

  private static Computation column(Expression.Reference name, List<ResultColumn> columns) {
    int index = columns.stream().map(ResultColumn::label).toList().indexOf(name.last().folded());
    return Computation.column(index, columns.get(index).type());
  }

  /** Which of two faults in one expression is met first is the engine's choice. */
  private static Object outcome(Work<Object> work) {
    try {
      Object value = work.run();
      return value instanceof Number number
          ? Conversions.decimal(number).stripTrailingZeros()
          : value;
    } catch (Unsure e) {
      return UNSURE;
    } catch (SQLException e) {
      assertThat(Condition.of(e))
          .as(e.getMessage())
          .isIn(Condition.NUMERIC_OVERFLOW, Condition.DIVISION_BY_ZERO);
      return ERROR;
    }
  }

  private static Rows run(SessionRuntime session, String sql) throws SQLException {
    return session
        .execute(Request.of(SessionRuntime.parse(sql).get(0), Arguments.NONE, warning -> {}))
        .rows();
  }
}
