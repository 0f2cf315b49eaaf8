package io.rowhold.internal.feature.counter.definition;

import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.RowSource;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The condition of ASSIGN ... WHEN, which is stored as the engine's SQL and evaluated for each row.
 */
public final class AssignCondition {
  private AssignCondition() {}

  /** Refuses what is not a function of the row. It needs no database. */
  static void check(CounterDefinition counter, Expression condition) throws SQLException {
    for (Class<?> kind :
        List.of(
            Query.class,
            Expression.NextValue.class,
            Expression.Aggregate.class,
            Expression.Now.class)) {
      DefinitionRules.refuseIf(
          !Nodes.find(condition, kind).isEmpty(),
          counter,
          "needs a WHEN that depends on its row alone. Leave out subqueries, draws, aggregates and the clock.");
    }
  }

  /**
   * The condition with the meaning that it has in this session, and with bare column names. Null if
   * there is none.
   */
  public static @Nullable String bind(
      CounterStatement.Create create, Dictionary dictionary, OwnSchema sql) throws SQLException {
    Expression condition = create.condition();
    CounterStatement.TableColumn target = create.target();
    if (condition == null || target == null) {
      return null;
    }
    CounterDefinition counter = DefinitionRules.of(create, null);
    Table table = dictionary.table(target.table());
    Binding binding = new Binding(dictionary, Arguments.NONE);
    Expression bound = RowSource.of(table).as(table.name().name(), binding).expression(condition);
    DefinitionRules.refuseIf(
        !binding.usage().inputs().isEmpty(),
        counter,
        "needs a WHEN that depends on its row alone. Write values in the place of variables.");
    Expression bare =
        (Expression)
            Nodes.rewrite(
                bound,
                node -> {
                  Name column =
                      node instanceof Expression.Reference reference
                          ? RowSource.columnOf(reference)
                          : null;
                  return column == null ? null : Expression.Reference.to(column);
                });
    String text = sql.writer().expression(bare).toSql().text();
    // The engine says now what it would otherwise say at the first INSERT.
    sql.list(
        sql.writer()
            .text("SELECT 1 FROM ")
            .name(table.name())
            .text(" WHERE (" + text + ") FETCH FIRST 1 ROW ONLY")
            .toSql()
            .text());
    return text;
  }
}
