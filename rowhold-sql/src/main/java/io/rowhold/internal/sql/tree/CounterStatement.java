package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that name a counter. */
public sealed interface CounterStatement extends Statement {
  QualifiedName counter();

  /** A clause that isn't given is null or empty. */
  record Create(
      QualifiedName counter,
      boolean ifNotExists,
      @Nullable TableColumn target,
      List<Name> scopes,
      Method method,
      @Nullable Long start,
      @Nullable Long increment,
      @Nullable Long maximum,
      @Nullable String format,
      @Nullable Reset reset,
      @Nullable Assign assign,
      @Nullable Expression condition,
      boolean chronological,
      List<Name> sealed)
      implements CounterStatement {}

  /** One clause is given. */
  record Alter(
      QualifiedName counter,
      @Nullable Method method,
      @Nullable String format,
      @Nullable Long maximum)
      implements CounterStatement {}

  record Restart(QualifiedName counter, List<Expression> arguments, Expression next)
      implements CounterStatement {}

  record VoidValue(
      QualifiedName counter, Expression value, List<Expression> arguments, Expression reason)
      implements CounterStatement {}

  record Drop(QualifiedName counter, boolean ifExists) implements CounterStatement {}

  record NextValues(QualifiedName counter, Expression count, List<Expression> arguments)
      implements CounterStatement {}

  record Release(QualifiedName counter, Expression value, List<Expression> arguments)
      implements CounterStatement {}

  record Check(QualifiedName counter) implements CounterStatement {}

  record Resync(QualifiedName counter) implements CounterStatement {}

  record TableColumn(QualifiedName table, Name column) {}

  /** NEVER has no period. */
  record Reset(
      @Nullable Period period, long firstMonth, @Nullable Name dateColumn, @Nullable String zone) {}

  enum Period {
    YEARLY,
    QUARTERLY,
    MONTHLY,
    WEEKLY,
    DAILY
  }

  enum Assign {
    ON_INSERT,
    ON_COMMIT
  }

  /** The USING clause. A cache of 1 is no cache. */
  sealed interface Method {}

  record UsingRow() implements Method {}

  record UsingColumn(TableColumn column) implements Method {}

  record UsingMax() implements Method {}

  record UsingSequence(@Nullable QualifiedName existing, int cache) implements Method {}

  record UsingAutonomous(@Nullable String locator, int cache) implements Method {}

  record UsingProcedure(QualifiedName procedure) implements Method {}
}
