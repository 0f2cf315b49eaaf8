package io.rowhold.internal.sql.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queries, searched writes and locks. */
public sealed interface DataStatement extends Statement {
  /** The locking modifiers that stand before the statement. */
  List<LockRequest> locks();

  /**
   * A query as a statement or as the query of a cursor.
   *
   * @param into the targets of SELECT INTO, each a Reference or HostVariable
   * @param forUpdate in a bound tree, null unless the engine is to lock the rows as it finds them
   */
  record Select(
      List<LockRequest> locks, Query query, List<Expression> into, @Nullable ForUpdate forUpdate)
      implements DataStatement {
    public static Select of(Query query) {
      return new Select(List.of(), query, List.of(), null);
    }

    public boolean skipsLocked() {
      return forUpdate != null && forUpdate.skipsLocked();
    }
  }

  /** INSERT, UPDATE or DELETE. */
  sealed interface Write extends DataStatement, Returning.Clause {
    /** The table, under the name that the statement's expressions know it by. */
    Source.Named target();

    Write withReturning(@Nullable Returning other);

    /** The same, with these columns at the end of its RETURNING list. */
    default Write alsoReturning(List<Name> columns) {
      Returning own = returning();
      List<Query.Item> items = new ArrayList<>(own == null ? List.of() : own.items());
      columns.forEach(column -> items.add(Query.Single.of(Expression.Reference.to(column))));
      return withReturning(new Returning(items, into()));
    }
  }

  /** DEFAULT VALUES is one row of no values. OVERRIDING SYSTEM VALUE overrides identities. */
  record Insert(
      List<LockRequest> locks,
      QualifiedName table,
      @Nullable Name alias,
      List<Name> columns,
      Query rows,
      @Nullable OnConflict onConflict,
      @Nullable Returning returning,
      boolean overridesIdentities)
      implements Write {
    public Insert(
        List<LockRequest> locks,
        QualifiedName table,
        @Nullable Name alias,
        List<Name> columns,
        Query rows,
        @Nullable OnConflict onConflict,
        @Nullable Returning returning) {
      this(locks, table, alias, columns, rows, onConflict, returning, false);
    }

    public Insert(List<LockRequest> locks, QualifiedName table, List<Name> columns, Query rows) {
      this(locks, table, null, columns, rows, null, null);
    }

    @Override
    public Source.Named target() {
      return new Source.Named(table, alias);
    }

    public Insert withLocks(List<LockRequest> others) {
      return new Insert(
          others, table, alias, columns, rows, onConflict, returning, overridesIdentities);
    }

    public Insert withRows(List<Name> otherColumns, Query otherRows) {
      return new Insert(
          locks, table, alias, otherColumns, otherRows, onConflict, returning, overridesIdentities);
    }

    /** The same with one row of values. */
    public Insert withRow(List<Name> otherColumns, List<Expression> row) {
      return withRows(otherColumns, Query.of(new Query.Values(List.of(row))));
    }

    public Insert withOnConflict(@Nullable OnConflict other) {
      return new Insert(locks, table, alias, columns, rows, other, returning, overridesIdentities);
    }

    @Override
    public Insert withReturning(@Nullable Returning other) {
      return new Insert(locks, table, alias, columns, rows, onConflict, other, overridesIdentities);
    }

    public Insert withAlias(@Nullable Name other) {
      return new Insert(
          locks, table, other, columns, rows, onConflict, returning, overridesIdentities);
    }
  }

  record Update(
      List<LockRequest> locks,
      Source.Named table,
      List<Assignment> assignments,
      @Nullable Expression where,
      @Nullable Returning returning)
      implements Write {
    public Update(
        List<LockRequest> locks,
        Source.Named table,
        List<Assignment> assignments,
        @Nullable Expression where) {
      this(locks, table, assignments, where, null);
    }

    @Override
    public Source.Named target() {
      return table;
    }

    @Override
    public Update withReturning(@Nullable Returning other) {
      return new Update(locks, table, assignments, where, other);
    }
  }

  record Delete(
      List<LockRequest> locks,
      Source.Named table,
      @Nullable Expression where,
      @Nullable Returning returning)
      implements Write {
    public Delete(List<LockRequest> locks, Source.Named table, @Nullable Expression where) {
      this(locks, table, where, null);
    }

    @Override
    public Source.Named target() {
      return table;
    }

    @Override
    public Delete withReturning(@Nullable Returning other) {
      return new Delete(locks, table, where, other);
    }
  }

  /** UPDATE ... FROM and UPDATE ... ELSE INSERT are this too. */
  record Merge(
      List<LockRequest> locks,
      Source.Named table,
      Source using,
      Expression on,
      List<MergeAction> actions)
      implements DataStatement {}

  /** LOCK TABLE, or locking modifiers with no statement after them. */
  record Lock(List<LockRequest> locks) implements DataStatement {}

  /** One WHEN clause of MERGE. */
  sealed interface MergeAction {
    @Nullable Expression condition();
  }

  record MergeUpdate(@Nullable Expression condition, List<Assignment> assignments)
      implements MergeAction {}

  record MergeDelete(@Nullable Expression condition) implements MergeAction {}

  record MergeInsert(@Nullable Expression condition, List<Name> columns, List<Expression> values)
      implements MergeAction {}
}
