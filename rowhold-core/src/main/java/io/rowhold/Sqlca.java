package io.rowhold;

import io.rowhold.internal.frontend.execsql.Completion;
import io.rowhold.internal.frontend.execsql.ThreadSession;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.NoData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How the latest EXEC SQL statement of this thread ended. A {@code .jsql} file knows it as {@code
 * sqlca}.
 */
public final class Sqlca {
  private static final ThreadLocal<Sqlca> OWN = ThreadLocal.withInitial(Sqlca::new);
  private static final int NO_DATA = 100;

  /** 0, 100 for no data, a warning's number, or an error's number with a minus sign. */
  public int sqlcode;

  /** Five characters, which are 00000 after a success. */
  public String sqlstate = "00000";

  /** The message, which is empty after a success. */
  public String sqlerrm = "";

  /** Element 2 is the number of rows that the statement stored or changed. */
  public final int[] sqlerrd = new int[6];

  /**
   * Element 6 is 'W' if an error rolled the transaction back, and element 0 after that or any
   * warning. The rest are spaces.
   */
  public final char[] sqlwarn = " ".repeat(11).toCharArray();

  /** The error first, and then the warnings, without those that have been explained. */
  private final Deque<SQLException> conditions = new ArrayDeque<>();

  private Sqlca() {}

  /** Returns this thread's. */
  public static Sqlca sqlca() {
    return OWN.get();
  }

  /** Returns the status as an exception. That of an error is the one that JDBC would throw. */
  public SQLException exception() {
    SQLException first = conditions.peekFirst();
    return sqlcode == NO_DATA || first == null
        ? new SQLException(sqlerrm, sqlstate, sqlcode == NO_DATA ? Condition.NO_DATA.number() : 0)
        : first;
  }

  /**
   * SQLEXPLAIN: returns the message, and moves on to the statement's next warning. After the last,
   * the code is 0.
   */
  public String explain() {
    String message = sqlerrm;
    if (sqlcode != NO_DATA) {
      conditions.pollFirst();
    }
    describeFirst();
    return message;
  }

  /**
   * WHENEVER's STOP: prints the status, rolls this thread's session back, and ends the program with
   * exit code 1.
   */
  public void stop() {
    System.err.println("Stopped at " + this);
    ThreadSession.end();
    Runtime.getRuntime().exit(1);
  }

  /**
   * Returns the status in words, such as {@code SQLCODE 100, SQLSTATE 02000: The statement found no
   * row.}
   */
  @Override
  public String toString() {
    return "SQLCODE "
        + sqlcode
        + ", SQLSTATE "
        + sqlstate
        + (sqlerrm.isEmpty() ? "" : ": " + sqlerrm);
  }

  void report(Completion completion) {
    conditions.clear();
    if (completion.error() != null) {
      conditions.add(completion.error());
    }
    conditions.addAll(completion.warnings());
    describeFirst();
    if (completion.noData()) {
      describe(NO_DATA, Condition.NO_DATA.sqlState(), NoData.MESSAGE);
    }
    sqlerrd[2] = (int) Math.min(completion.rows(), Integer.MAX_VALUE);
    sqlwarn[6] = completion.rolledBack() ? 'W' : ' ';
    sqlwarn[0] = completion.rolledBack() || !completion.warnings().isEmpty() ? 'W' : ' ';
  }

  private void describeFirst() {
    SQLException first = conditions.peekFirst();
    if (first == null) {
      describe(0, "00000", "");
    } else {
      // An error with no number must not read as a success.
      int number =
          first.getErrorCode() > 0 ? first.getErrorCode() : Condition.ENGINE_ERROR.number();
      describe(
          first instanceof SQLWarning ? number : -number,
          String.valueOf(first.getSQLState()),
          String.valueOf(first.getMessage()));
    }
  }

  private void describe(int code, String state, String message) {
    sqlcode = code;
    sqlstate = state;
    sqlerrm = message;
  }
}
