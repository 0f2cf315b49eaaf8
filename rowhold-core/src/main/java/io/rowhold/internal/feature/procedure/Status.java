package io.rowhold.internal.feature.procedure;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQLCODE, SQLSTATE, ACTIVITY_COUNT and the diagnostics area of one run. */
final class Status {
  private static final String SUCCESS = "00000";

  private final Variable code;
  private final Variable state;
  private final Variable count;
  private final Deque<Raised> handling = new ArrayDeque<>();
  private @Nullable Raised last;

  Status(Frame frame) {
    code = frame.declare(Name.unquoted("SQLCODE"), DataType.of(DataType.Kind.SMALLINT), 0);
    state = frame.declare(Name.unquoted("SQLSTATE"), DataType.TEXT, SUCCESS);
    count = frame.declare(Name.unquoted("ACTIVITY_COUNT"), DataType.BIGINT, 0L);
  }

  void succeeded(long rows) {
    last = null;
    code.set(0);
    state.set(SUCCESS);
    count.set(rows);
  }

  void raised(Raised condition, long rows) {
    last = condition;
    code.set(condition.error().getErrorCode());
    state.set(condition.state());
    count.set(rows);
  }

  @Nullable Object rowCount() {
    return count.value();
  }

  /** In a handler its condition stays at hand, so a ROLLBACK may come before GET DIAGNOSTICS. */
  List<Raised> conditions() {
    return Stream.iterate(last == null ? handling.peek() : last, Objects::nonNull, Raised::earlier)
        .toList();
  }

  /** The condition of the handler that is running, if one is. */
  @Nullable Raised handled() {
    return handling.peek();
  }

  Action.@Nullable Jump handle(Raised condition, Action handler) throws SQLException {
    handling.push(condition);
    try {
      Action.Jump jump = handler.run();
      succeeded(0);
      return jump;
    } finally {
      handling.pop();
    }
  }
}
