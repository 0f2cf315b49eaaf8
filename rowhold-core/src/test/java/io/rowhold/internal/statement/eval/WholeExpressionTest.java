package io.rowhold.internal.statement.eval;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WholeExpressionTest {
  private static final long SEED = Long.getLong("rowhold.seed", 1);
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "-1",
          "7",
          "2147483647",
          "-2147483648",
          "3000000000",
          "9223372036854775807",
          "-9223372036854775808");

  private final Random random = new Random(SEED);

  @Test
  void theShortCutGivesTheEvaluatorsAnswerOrNone() throws SQLException {
    int answers = 0;
    for (int i = 0; i < 5000; i++) {
      String text =
          random.nextBoolean()
              ? arithmetic(3)
              : arithmetic(1)
                  + pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= "))
                  + arithmetic(1);
      Expression expression = Parser.expression(text);
      WholeExpression whole = WholeExpression.of(expression, new Variable[0]);
      Object answer = whole == null ? null : whole.compute();
      if (answer != null) {
        assertThat(answer)
            .as("seed %d: %s", SEED, text)
            .isEqualTo(
                Evaluator.compile(expression).orElseThrow().compute(new Object[0], new Object[0]));
        answers++;
      }
    }
    assertThat(answers).isGreaterThan(1000);
  }

  private String arithmetic(int depth) {
    return depth == 0
        ? pick(NUMBERS)
        : "("
            + arithmetic(random.nextInt(depth))
            + pick(List.of(" + ", " - ", " * ", " / ", " MOD "))
            + arithmetic(random.nextInt(depth))
            + ")";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
