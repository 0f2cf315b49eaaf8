package io.rowhold.internal.sql.render;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.And;
import io.rowhold.internal.sql.tree.Expression.Between;
import io.rowhold.internal.sql.tree.Expression.Binary;
import io.rowhold.internal.sql.tree.Expression.Case;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.InList;
import io.rowhold.internal.sql.tree.Expression.IsNull;
import io.rowhold.internal.sql.tree.Expression.Like;
import io.rowhold.internal.sql.tree.Expression.Literal;
import io.rowhold.internal.sql.tree.Expression.Negate;
import io.rowhold.internal.sql.tree.Expression.Not;
import io.rowhold.internal.sql.tree.Expression.Or;
import io.rowhold.internal.sql.tree.Expression.Parameter;
import io.rowhold.internal.sql.tree.Expression.Reference;
import io.rowhold.internal.sql.tree.Expression.When;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SqlWriterTest {
  /** Writes subtraction with an operator that binds loosely, as a dialect is free to. */
  private static final Dialect LOOSE =
      new Dialect() {
        @Override
        public boolean write(Expression expression, SqlWriter out) {
          if (expression instanceof Binary binary && binary.operator() == Operator.SUBTRACT) {
            out.expression(binary.left()).text(" OR ").expression(binary.right());
            return true;
          } else if (expression instanceof Negate) {
            out.text("CHECKED").standard(expression);
            return true;
          }
          return false;
        }
      };

  @Test
  void whatADialectWritesIsKeptTogether() throws SQLException {
    Expression tree = Parser.expression("1 - 2 + -(3 - 4)");
    assertThat(new SqlWriter(LOOSE).expression(tree).toSql().text())
        .isEqualTo("((1 OR 2) + (CHECKED(-(3 OR 4))))");
  }

  @Test
  void parametersAreListedInTheOrderOfTheText() {
    Parameter limit = new Parameter(0, DataType.INTEGER);
    Parameter offset = new Parameter(1, DataType.INTEGER);
    Query query =
        new Query(List.of(), new Query.Values(List.of(List.of(offset))), List.of(), limit, offset);
    assertThat(new SqlWriter(Dialect.STANDARD).query(query).toSql())
        .isEqualTo(
            new Sql(
                "VALUES (?) OFFSET (?) ROWS FETCH FIRST (?) ROWS ONLY",
                List.of(offset, offset, limit)));
  }

  @Test
  void aFunctionNameThatIsNoPlainWordStaysInQuotes() throws SQLException {
    Expression call = Parser.expression("\"f(); --\"(1)");
    assertThat(new SqlWriter(Dialect.STANDARD).expression(call).toSql().text())
        .isEqualTo("\"f(); --\"(1)");
  }

  @Test
  void anyExpressionIsReadBackAsTheSameTree() throws SQLException {
    Random random = new Random(20310131);
    for (int round = 0; round < 1000; round++) {
      Expression tree = generate(random, 4);
      String sql = new SqlWriter(Dialect.STANDARD).expression(tree).toSql().text();
      assertThat(Parser.expression(sql)).as(sql).isEqualTo(tree);
    }
  }

  private static Expression generate(Random random, int depth) {
    Supplier<Expression> child = () -> generate(random, depth - 1);
    return switch (random.nextInt(depth == 0 ? 3 : 16)) {
      case 0 -> new Literal(random.nextInt(5) - 2, DataType.INTEGER);
      case 1 -> new Literal("'--\\", DataType.TEXT);
      case 2 -> Reference.to(Name.exact("Select \""));
      case 3 -> new Negate(new Cast(child.get(), DataType.DATE));
      case 4 -> new Not(child.get());
      case 5 -> new And(List.of(child.get(), child.get()));
      case 6 -> new Or(List.of(child.get(), child.get()));
      case 7 -> new IsNull(child.get());
      case 8 -> new Between(child.get(), child.get(), child.get());
      case 9 -> new Like(child.get(), child.get(), child.get());
      case 10 -> new InList(child.get(), List.of(child.get()));
      case 11 -> new Case(child.get(), List.of(new When(child.get(), child.get())), null);
      default ->
          new Binary(
              Operator.values()[random.nextInt(Operator.OVERLAPS.ordinal())],
              child.get(),
              child.get());
    };
  }
}
