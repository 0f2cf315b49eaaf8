package io.rowhold;

import io.rowhold.internal.frontend.execsql.Completion;
import io.rowhold.internal.frontend.execsql.CursorText;
import io.rowhold.internal.frontend.execsql.Execution;
import io.rowhold.internal.frontend.execsql.HostValues;
import io.rowhold.internal.frontend.execsql.Member;
import io.rowhold.internal.frontend.execsql.ThreadSession;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.SessionMode;
import java.lang.invoke.MethodType;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One run of an {@code EXEC SQL} statement. The precompiler writes the calls to this class, and
 * what it wrote keeps working in every later release. For Java that is written by hand there is
 * {@link Session}.
 */
public final class ExecSql {
  private final Class<?> file;
  private final HostValues values = new HostValues();
  private SessionMode mode = SessionMode.ANSI;
  private boolean hasContext;
  private @Nullable AutoCloseable context;
  private @Nullable CursorText cursor;

  /**
   * Starts a statement of the file that declares this class. Each file has its own cursors and
   * prepared statements.
   */
  public ExecSql(Class<?> file) {
    this.file = file;
  }

  /** Says that the file was precompiled with TRANSACT(BTET). */
  public ExecSql btet() {
    mode = SessionMode.TERADATA;
    return this;
  }

  /**
   * Runs on a {@link Session} or a Rowhold JDBC connection, and not on the thread's own session.
   */
  public ExecSql on(@Nullable AutoCloseable session) {
    hasContext = true;
    context = session;
    return this;
  }

  /** Gives an OPEN its cursor's DECLARE, and says whether the file writes through that cursor. */
  public ExecSql cursor(String declaration, boolean written) {
    cursor = new CursorText(declaration, written);
    return this;
  }

  /** Gives a host variable's value. */
  public ExecSql in(String name, @Nullable Object value) {
    values.give(name, value);
    return this;
  }

  /** Lets the statement assign a host variable. */
  public ExecSql out(String name, Class<?> type) {
    values.expect(name, type);
    return this;
  }

  /** Runs the statement, and tells {@link Sqlca} how it ended. */
  public void run(String statement) {
    Completion completion;
    try {
      completion = new Execution(session(), mode, values).run(file.getName(), statement, cursor);
    } catch (SQLException e) {
      completion = Completion.failed(e);
    }
    Sqlca.sqlca().report(completion);
  }

  /** Returns what the statement assigned to a host variable, or else the value that it has. */
  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // The result has the type that out was given, and is null only if T allows it.
  public <T extends @Nullable Object> T value(String name, T present) {
    return (T) values.result(name, present);
  }

  /**
   * Stands for a component, field or getter of an object whose class is declared in another file.
   */
  public static Object member(@Nullable Object owner, String name) {
    return new Member(owner, name);
  }

  /**
   * Returns the declared type of a variable that is inherited or declared with {@code var}, which
   * only the compiler knows.
   */
  @SafeVarargs
  public static <T> Class<?> typeOf(boolean primitive, @Nullable T variable, T... none) {
    Class<?> type = none.getClass().getComponentType();
    return primitive ? MethodType.methodType(type).unwrap().returnType() : type;
  }

  /** Tells a box from a primitive, by Java's choice of overload. */
  public static boolean isPrimitive(@Nullable Object variable) {
    return false;
  }

  /** As {@link #isPrimitive(Object)}. Every primitive number and {@code char} comes here. */
  public static boolean isPrimitive(double variable) {
    return true;
  }

  /** As {@link #isPrimitive(Object)}. */
  public static boolean isPrimitive(boolean variable) {
    return true;
  }

  private SessionRuntime session() throws SQLException {
    if (!hasContext) {
      return ThreadSession.current();
    } else if (context instanceof Session session) {
      return session.runtime();
    } else if (context instanceof java.sql.Connection connection
        && connection.isWrapperFor(Session.class)) {
      return connection.unwrap(Session.class).runtime();
    }
    throw Condition.NO_SUCH_CONNECTION.error(
        "The variable of CONTEXT USE holds no Session and no Rowhold JDBC connection. Give it one first.");
  }
}
