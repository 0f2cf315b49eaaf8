package io.rowhold.internal.postgres.pipeline;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a transaction needs where the server passes its work on to other servers. */
public interface Relay {
  /**
   * The commands that must be in force before a statement. Each is sent when it changes, or after
   * it was undone.
   */
  List<String> settings();

  /** Fails for a program's own text that the other servers would get wrong. */
  void admit(String text) throws SQLException;

  /** A command that fails unless the other servers show all commits that have been made. */
  String check();

  /** For how long that holds within a transaction. */
  Duration checkInterval();

  /**
   * Hears of an error or a warning, which may say that another server has lost its part of the
   * transaction.
   */
  void hear(SQLException report);

  /** Whether this error of the driver says that another server is lost. */
  boolean isLoss(SQLException error);

  /** Whether another server has raised this error of the driver. */
  boolean hasPassedOn(SQLException error);

  /** Such an error, once translated, with the names that the program knows. */
  SQLException inProgramsNames(SQLException error);

  /** A command that fails unless the transaction may commit. */
  String beforeCommit() throws SQLException;

  /** Why that command or the commit has failed, if one of its warnings tells. */
  Optional<SQLException> failureIn(@Nullable SQLWarning warnings);

  /** Hears of a commit that has been made, and of its warnings. */
  void committed(@Nullable SQLWarning warnings);

  /**
   * A query for another connection, which ends the waits that a backend has on other servers, and
   * tells whether it had any.
   */
  String cancellation(int backend);

  /** Whether a commit that failed with this error may have taken effect. */
  boolean leavesInDoubt(SQLException error);
}
