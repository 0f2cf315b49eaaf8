package io.rowhold.internal.statement.plan;

import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.statement.bind.BoundStatement;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.bind.Usage;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT of one row whose only draw is a whole value, so that the engine can make the draw as
 * part of it. Others then wait for the counter for one round trip less.
 *
 * @param cell the input whose value the row gets: the draw, or the one that chooses between a given
 *     number and the draw
 */
public record InlineDraw(Input.Drawn draw, int cell) {
  /** Null unless nothing else in the statement needs the number. */
  static @Nullable InlineDraw of(BoundStatement bound, Usage usage) {
    List<Input> inputs = usage.inputs();
    if (!(bound.tree() instanceof DataStatement.Insert insert
            && insert.onConflict() == null
            && insert.rows().body() instanceof Query.Values values
            && values.rows().size() == 1
            && insert.rows().equals(Query.of(values)))
        || inputs.stream()
                .filter(input -> input instanceof Input.Drawn || input instanceof Input.LastDrawn)
                .count()
            != 1) {
      return null;
    }
    int place =
        IntStream.range(0, inputs.size())
            .filter(i -> inputs.get(i) instanceof Input.Drawn)
            .findFirst()
            .orElse(-1);
    if (place < 0) {
      return null;
    }
    boolean assigned = place + 1 < inputs.size() && inputs.get(place + 1) instanceof Input.Either;
    int cell = assigned ? place + 1 : place;
    boolean alone =
        inputs.subList(cell + 1, inputs.size()).stream()
                .allMatch(Input.FromVariable.class::isInstance)
            && Nodes.find(insert, Expression.Parameter.class).stream()
                    .filter(each -> each.index() == place || each.index() == cell)
                    .count()
                == 1
            && values.rows().get(0).stream()
                .anyMatch(
                    value -> value instanceof Expression.Parameter each && each.index() == cell);
    return alone ? new InlineDraw((Input.Drawn) inputs.get(place), cell) : null;
  }

  /**
   * The statement with a call in the place of the number. The call takes the cell's value as text,
   * and gives text.
   */
  BoundStatement calling(BoundStatement bound, List<String> call) {
    Expression text =
        new Expression.Opaque(call, List.of(new Expression.Parameter(cell, DataType.TEXT)));
    DataStatement tree =
        (DataStatement)
            Nodes.rewrite(
                bound.tree(),
                node ->
                    node instanceof Expression.Parameter each && each.index() == cell
                        ? each.type().isText() ? text : new Expression.Cast(text, each.type())
                        : null);
    return new BoundStatement(tree, bound.columns(), bound.target());
  }
}
