package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.ConnectContext;
import io.rowhold.internal.sql.grammar.SqlParser.ConnectionStatementContext;
import io.rowhold.internal.sql.grammar.SqlParser.DefaultTimeoutContext;
import io.rowhold.internal.sql.grammar.SqlParser.DisconnectContext;
import io.rowhold.internal.sql.grammar.SqlParser.MaximumRowLocksContext;
import io.rowhold.internal.sql.grammar.SqlParser.MaximumTimeoutContext;
import io.rowhold.internal.sql.grammar.SqlParser.PasswordContext;
import io.rowhold.internal.sql.grammar.SqlParser.SetConnectionContext;
import io.rowhold.internal.sql.grammar.SqlParser.SetCursorRulesContext;
import io.rowhold.internal.sql.grammar.SqlParser.SetMultiTransactionContext;
import io.rowhold.internal.sql.grammar.SqlParser.StartEnvironmentContext;
import io.rowhold.internal.sql.grammar.SqlParser.StartModeContext;
import io.rowhold.internal.sql.tree.ConnectionStatement;
import io.rowhold.internal.sql.tree.ConnectionStatement.Connect;
import io.rowhold.internal.sql.tree.ConnectionStatement.Disconnect;
import io.rowhold.internal.sql.tree.ConnectionStatement.DisconnectAll;
import io.rowhold.internal.sql.tree.ConnectionStatement.RowLockLimit;
import io.rowhold.internal.sql.tree.ConnectionStatement.SetConnection;
import io.rowhold.internal.sql.tree.ConnectionStatement.SetCursorRules;
import io.rowhold.internal.sql.tree.ConnectionStatement.SetMultiTransaction;
import io.rowhold.internal.sql.tree.ConnectionStatement.Start;
import io.rowhold.internal.sql.tree.ConnectionStatement.StartMode;
import io.rowhold.internal.sql.tree.ConnectionStatement.Stop;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements about environments, connections and the session. */
final class ConnectionBuilder {
  private ConnectionBuilder() {}

  static ConnectionStatement statement(ConnectionStatementContext statement) {
    if (statement instanceof ConnectContext connect) {
      return new Connect(
          LiteralBuilder.simpleValue(connect.locator),
          LiteralBuilder.optionalValue(connect.name),
          LiteralBuilder.optionalValue(connect.user),
          connect.password() == null ? null : password(connect.password()),
          connect.DEFAULT() != null);
    } else if (statement instanceof StartEnvironmentContext start) {
      return start(start);
    } else if (statement instanceof SetConnectionContext set) {
      return new SetConnection(LiteralBuilder.simpleValue(set.simpleValue()));
    } else if (statement instanceof DisconnectContext disconnect) {
      return disconnect.ALL() == null
          ? new Disconnect(LiteralBuilder.optionalValue(disconnect.simpleValue()))
          : new DisconnectAll();
    } else if (statement instanceof SetMultiTransactionContext set) {
      return new SetMultiTransaction(set.ON() != null);
    } else if (statement instanceof SetCursorRulesContext set) {
      return new SetCursorRules(Clauses.constant(CursorRules.class, set.stop));
    } else if (statement instanceof SqlParser.SetModeContext set) {
      return new ConnectionStatement.SetMode(sessionMode(set.identifier()));
    }
    return new Stop();
  }

  private static SessionMode sessionMode(SqlParser.IdentifierContext word) {
    return Arrays.stream(SessionMode.values())
        .filter(mode -> mode.name().equalsIgnoreCase(word.getText()))
        .findAny()
        .orElseThrow(() -> Refusal.syntax(word.start, "a session mode is ANSI or TERADATA"));
  }

  private static Expression password(PasswordContext password) {
    return password.variable() == null
        ? LiteralBuilder.constant(password.start)
        : LiteralBuilder.variable(password.variable());
  }

  private static Start start(StartEnvironmentContext start) {
    return new Start(
        LiteralBuilder.simpleValue(start.locator),
        LiteralBuilder.optionalValue(start.name),
        mode(start.startMode()),
        Clauses.once(
            options(start, MaximumTimeoutContext.class),
            option -> TransactionBuilder.timeout(option.duration(), option.stop)),
        Clauses.once(
            options(start, DefaultTimeoutContext.class),
            option -> TransactionBuilder.timeout(option.duration(), option.stop)),
        Clauses.once(
            options(start, MaximumRowLocksContext.class),
            option -> new RowLockLimit(LiteralBuilder.optionalValue(option.simpleValue()))));
  }

  private static StartMode mode(@Nullable StartModeContext mode) {
    if (mode == null) {
      return StartMode.EXISTING;
    }
    return mode.NEW() != null && mode.LOG() == null ? StartMode.NEW : StartMode.NEWLOG;
  }

  private static <T> List<T> options(StartEnvironmentContext start, Class<T> kind) {
    return start.startOption().stream()
        .map(option -> option.getChild(0))
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
