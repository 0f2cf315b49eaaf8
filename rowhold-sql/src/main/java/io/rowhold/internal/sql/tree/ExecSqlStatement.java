package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may follow EXEC SQL. */
public sealed interface ExecSqlStatement {
  /**
   * A statement of any front end, or a dynamic one. The query of a cursor over a prepared statement
   * is its EXECUTE, and of one over a text its EXECUTE IMMEDIATE.
   */
  record Plain(Statement statement) implements ExecSqlStatement {}

  /** EXECUTE of a prepared query that gives at most one row. */
  record ExecuteInto(DynamicStatement.Execute execute, List<Expression> into)
      implements ExecSqlStatement {}

  /**
   * A SELECT, FETCH or INSERT on part of some arrays.
   *
   * @param statement without its INTO or its values
   * @param parts the arrays, and then perhaps a start and a count. Only their types tell which
   */
  record Bulk(Statement statement, List<Expression> parts) implements ExecSqlStatement {}

  /** SQLEXPLAIN. */
  record Explain(Expression.HostVariable target) implements ExecSqlStatement {}

  /** Speaks to the precompiler, and doesn't run. */
  sealed interface Directive extends ExecSqlStatement {}

  /** The target is a Java label or method, or empty. */
  record Whenever(Event event, Action action, String target) implements Directive {}

  record IncludeSqlca() implements Directive {}

  /** The start or the end of a declare section. */
  record DeclareSection() implements Directive {}

  /** Null stands for the thread's own session. */
  record UseContext(Expression.@Nullable HostVariable session) implements Directive {}

  record Transact(SessionMode mode) implements Directive {}

  /** In the order in which they are tested. */
  enum Event {
    SQLERROR,
    NOT_FOUND,
    SQLWARNING
  }

  /** GO TO is a BREAK with a label. */
  enum Action {
    CONTINUE,
    THROW,
    STOP,
    BREAK,
    CALL
  }
}
