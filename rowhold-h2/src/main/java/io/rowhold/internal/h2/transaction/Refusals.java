package io.rowhold.internal.h2.transaction;

import io.rowhold.internal.h2.store.H2Privates;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.CommandInterface;
import org.h2.command.dml.SetTypes;

/**
 * What H2 offers that would take a transaction, or the database, out of Rowhold's hands. Whatever
 * else tries to commit, such as SCRIPT or a Java function, {@link EmbeddedTransactions} stops.
 */
public final class Refusals {
  private static final Set<Integer> CONTROLS =
      Set.of(
          CommandInterface.BEGIN,
          CommandInterface.COMMIT,
          CommandInterface.ROLLBACK,
          CommandInterface.SAVEPOINT,
          CommandInterface.ROLLBACK_TO_SAVEPOINT,
          CommandInterface.PREPARE_COMMIT,
          CommandInterface.COMMIT_TRANSACTION,
          CommandInterface.ROLLBACK_TRANSACTION,
          CommandInterface.SET_AUTOCOMMIT_TRUE,
          CommandInterface.SET_AUTOCOMMIT_FALSE,
          CommandInterface.SHUTDOWN,
          CommandInterface.SHUTDOWN_IMMEDIATELY,
          CommandInterface.SHUTDOWN_COMPACT,
          CommandInterface.SHUTDOWN_DEFRAG);

  /** With these H2 would save, reuse space or read rows at times of its own choosing. */
  private static final Set<Integer> OWN_SETTINGS =
      Set.of(SetTypes.WRITE_DELAY, SetTypes.RETENTION_TIME, SetTypes.LAZY_QUERY_EXECUTION);

  private static final String ABORT_SESSION = "abort_session";

  private Refusals() {}

  public static void check(Command command) throws SQLException {
    int type = command.getCommandType();
    if (!(command instanceof CommandContainer single) || CONTROLS.contains(type)) {
      throw Condition.NOT_SUPPORTED.error(
          "The embedded engine takes native statements one at a time, and none that controls the"
              + " transaction or stops the database. Use COMMIT, ROLLBACK, SAVEPOINT or STOP DBE.");
    }
    if (type == CommandInterface.RUNSCRIPT || type == CommandInterface.EXECUTE_IMMEDIATELY) {
      throw Condition.NOT_SUPPORTED.error(
          "H2's RUNSCRIPT and EXECUTE IMMEDIATE would commit outside the transaction. Send the"
              + " statements themselves, or use 'rowhold run FILE'.");
    }
    if (type == CommandInterface.BACKUP) {
      throw Condition.NOT_SUPPORTED.error(
          "H2's BACKUP would copy damage unnoticed. Use 'rowhold env backup'.");
    }
    OptionalInt setting = H2Privates.settingOf(single);
    if (setting.isPresent() && OWN_SETTINGS.contains(setting.getAsInt())) {
      throw Condition.NOT_SUPPORTED.error(
          "Rowhold's guarantees rest on the embedded engine's "
              + SetTypes.getTypeName(setting.getAsInt())
              + ". Leave it as it is.");
    }
  }

  /** ABORT_SESSION ends another connection's transaction, even in the middle of its commit. */
  public static void checkCalls(String sql) throws SQLException {
    // The search only spares most statements the lexer.
    if (!sql.toLowerCase(Locale.ROOT).contains(ABORT_SESSION)) {
      return;
    }
    List<EngineToken> tokens = EngineToken.allOf(sql).orElse(List.of());
    for (int i = 1; i < tokens.size(); i++) {
      Name name = tokens.get(i - 1).name();
      if (name != null
          && name.text().equalsIgnoreCase(ABORT_SESSION)
          && tokens.get(i).text().equals("(")) {
        throw Condition.NOT_SUPPORTED.error(
            "H2's ABORT_SESSION could leave half a transaction. Close or abort that connection instead.");
      }
    }
  }
}
