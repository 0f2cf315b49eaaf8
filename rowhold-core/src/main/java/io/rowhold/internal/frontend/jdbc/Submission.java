package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A text of SQL, which may hold several statements, with the values of its {@code ?}.
 *
 * @param outputs takes what a CALL gives for each {@code ?}; null to get that as a row
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and each use copies the values.
record Submission(
    List<ParsedStatement> statements,
    @Nullable Object[] values,
    @Nullable List<Name> keys,
    @Nullable Map<Integer, Variable> outputs) {
  Submission(
      List<ParsedStatement> statements, @Nullable Object[] values, @Nullable List<Name> keys) {
    this(statements, values, keys, null);
  }

  Submission givingTo(Map<Integer, Variable> places) {
    return new Submission(statements, values, keys, places);
  }

  Submission withValues(@Nullable Object[] others) {
    return new Submission(statements, others, keys, outputs);
  }

  /** Each statement gets the values of its own {@code ?}. */
  List<Request> requests(Consumer<SQLWarning> warnings) {
    List<Request> requests = new ArrayList<>(statements.size());
    int start = 0;
    for (ParsedStatement parsed : statements) {
      int end = Math.min(start + parsed.placeholderCount(), values.length);
      Arguments arguments = Arguments.positional(Arrays.copyOfRange(values, start, end));
      Map<Integer, Variable> places = outputs;
      if (places != null) {
        int first = start;
        arguments =
            arguments.withOutputs(
                index -> places.computeIfAbsent(first + index, unused -> Variable.untyped(null)));
      }
      Request request = Request.of(parsed, arguments, warnings);
      requests.add(keys == null ? request : request.withGeneratedKeys(keys));
      start = end;
    }
    return requests;
  }

  /** Refuses before it runs what is sure to give no rows. */
  void requireRows() throws SQLException {
    Statement first = statements.isEmpty() ? null : statements.get(0).statement();
    boolean writes =
        first instanceof DataStatement
            ? !(first instanceof DataStatement.Select)
            : first instanceof Definition
                || first instanceof TransactionStatement
                || first instanceof CursorStatement.Write;
    if (first == null || (writes && !first.givesRows())) {
      throw Misuse.wrongCall(
          "The statement gives no rows, so executeQuery did not run it. Use executeUpdate or"
              + " execute.");
    }
  }

  /** Whether it is sure to give rows. */
  boolean isQuery() {
    for (ParsedStatement parsed : statements) {
      if (parsed.statement() instanceof DataStatement.Select select && select.into().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  static SQLException misplacedQuery() {
    return Misuse.wrongCall(
        "The statement is a query, so it was not run as an update. Use executeQuery or execute.");
  }
}
