package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.procedure.store.StoredProcedure;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a translation asks the engine. The answers are kept, since it may begin again. */
public final class Inquiries {
  private final Workplace place;
  private final Map<Object, Object> answers = new HashMap<>();

  Inquiries(Workplace place) {
    this.place = place;
  }

  /**
   * The types of a bound query's columns, as the interpreter would be told them. It reads no row.
   */
  public static List<ResultColumn> describe(Query bound, Connection connection)
      throws SQLException {
    Query.Select all =
        Query.Select.of(
            List.of(new Query.Star(List.of())),
            List.of(new Source.Derived(overOneParameter(bound), null, List.of())),
            null);
    try (Spool empty = new Spool()) {
      connection
          .engine()
          .statements()
          .prepare(
              DataStatement.Select.of(new Query(List.of(), all, List.of(), Terms.literal(0), null)))
          .query(new Object[1], empty);
      return empty.columns();
    }
  }

  private static Query overOneParameter(Query bound) {
    return (Query)
        Nodes.rewrite(
            bound,
            node ->
                node instanceof Expression.Parameter parameter
                    ? new Expression.Parameter(0, parameter.type())
                    : null);
  }

  List<ResultColumn> columns(Query bound) throws SQLException {

    return remembered(overOneParameter(bound), () -> describe(bound, place.connection()));
  }

  SideEffects ofWrite(Table table, SideEffects.Event event, Set<Name> columns) throws SQLException {
    return remembered(
        List.of(table.name(), event, columns), () -> catalog().ofWrite(table, event, columns));
  }

  SideEffects ofRead(Table table) throws SQLException {
    return remembered(List.of(table.name(), "read"), () -> catalog().ofRead(table));
  }

  SideEffects ofFunction(QualifiedName function) throws SQLException {
    return remembered(List.of(function, "call"), () -> catalog().ofFunction(function));
  }

  boolean actsAtCommit(Table table) throws SQLException {
    return remembered(List.of(table.name(), "commit"), () -> place.engine().actsAtCommit(table));
  }

  /** The same run for each pass, so that what one pass learns of its levels holds in the next. */
  Invocation callee(State at, StoredProcedure procedure) throws SQLException {
    return remembered(
        List.of(at.in(), at.place()),
        () -> new Invocation(at.in().run().callee(procedure), at.in(), at.place()));
  }

  private Catalog catalog() {
    return place.connection().engine().catalog();
  }

  @SuppressWarnings("unchecked") // Each kind of question has one type of answer.
  private <T> T remembered(Object question, Work<T> ask) throws SQLException {
    Object answer = answers.get(question);
    if (answer == null) {
      answer = ask.run();
      answers.put(question, answer);
    }
    return (T) answer;
  }
}
