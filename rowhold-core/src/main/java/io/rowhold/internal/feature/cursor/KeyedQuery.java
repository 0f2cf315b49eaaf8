package io.rowhold.internal.feature.cursor;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowVersions;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Returning;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.Binding;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.bind.Usage;
import io.rowhold.internal.statement.translation.Typed;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bound query of an updatable cursor on a table with a primary key, as a routine needs it. */
public final class KeyedQuery {
  private final CursorTable table;
  private final CursorQuery query;
  private final List<Expression> key;
  private final boolean warnsOfConflict;
  private final @Nullable RowVersions versions;

  /** Null for a cursor that the routine opens itself. */
  private final @Nullable UpdatableCursor open;

  /**
   * A positioned write that is bound, but has no WHERE yet.
   *
   * @param usage of its own expressions
   */
  public record Write(DataStatement.Write statement, Change change, Usage usage) {}

  KeyedQuery(CursorTable table, @Nullable UpdatableCursor open)
      throws CursorTransfers.Unsuited, SQLException {
    this.table = table;
    this.query = table.query();
    this.key =
        table.definition().primaryKey().stream().<Expression>map(RowSource::reference).toList();
    this.open = open;
    this.warnsOfConflict = open != null && open.writes().warnsOfConflict();
    CursorTransfers.Unsuited.when(
        !table.isKeyed(),
        "uses an updatable cursor on " + table().name() + ", which has no primary key");
    CursorTransfers.Unsuited.when(
        table.locking() != CursorTable.Locking.AT_FETCH,
        "uses an updatable cursor that doesn't lock its rows as it fetches them");
    this.versions = table.versions();
  }

  /** What to select to get a row's version. Empty if the engine has none. */
  public List<Expression> version() {
    return versions == null ? List.of() : List.of(versions.column());
  }

  /** Call it before rows are listed. */
  public RowVersions.@Nullable Hold holdVersions() {
    return versions == null ? null : versions.hold();
  }

  public Table table() {
    return table.definition();
  }

  public Usage usage() {
    return query.usage();
  }

  /**
   * In a join, the values that were listed of the other tables follow the query's own parameters.
   */
  public List<Expression> selected() {
    return query.selected();
  }

  public List<Expression> filterColumns() {
    return query.filterColumns();
  }

  public boolean isJoin() {
    return query.joined() != null;
  }

  /** Whether the cursor, if the interpreter has opened it, reads and locks its rows in blocks. */
  public boolean readsAhead() {
    return open == null
        ? query.canReadAhead() && (claims() || !query.skipsLocked())
        : open.readAhead().isInBlocks();
  }

  public boolean isByKey() {
    return query.key() != null && !isJoin();
  }

  /** Whether a FETCH reads nothing but the cursor's own row. */
  public boolean readsOnlyItsRow() {
    return Nodes.find(selected(), Query.class).isEmpty();
  }

  public ForUpdate.IfLocked ifLocked() {
    return switch (table.fetchLock()) {
      case SKIP_LOCKED -> ForUpdate.IfLocked.SKIP_LOCKED;
      case NOWAIT -> ForUpdate.IfLocked.NOWAIT;
      default -> ForUpdate.IfLocked.WAIT;
    };
  }

  public List<DataType> keyTypes() {
    return typesOf(key);
  }

  /**
   * What OPEN lists of each row: its key, the columns of the WHERE, those of any other tables, and
   * its {@link #version}.
   */
  public List<DataType> listedTypes() {
    List<DataType> types = new ArrayList<>(typesOf(listedColumns()));
    if (query.joined() != null) {
      types.addAll(query.joined().typesIn(selected()));
    }
    version().forEach(unused -> types.add(DataType.TEXT));
    return types;
  }

  /** Where a join gives a row again, its key starts with NULL. Such a cursor is not updatable. */
  public DataStatement.Select listing() {
    List<Expression> listed = new ArrayList<>(listedColumns());
    if (isJoin()) {
      Expression isFirst =
          new Expression.Binary(
              Operator.EQUAL, Expression.Aggregate.rowNumber(key), Typed.of(1).expression());
      listed.set(
          0, new Expression.Case(null, List.of(new Expression.When(isFirst, key.get(0))), null));
      listed.addAll(query.joinedColumns());
    }
    listed.addAll(version());
    return new DataStatement.Select(
        List.of(),
        query.listing(listed).query(),
        List.of(),
        claims() ? new ForUpdate(List.of(), ifLocked()) : null);
  }

  /** The query that locks and gives all its rows at once, or null if that might give other rows. */
  public DataStatement.@Nullable Select lockingQuery() {
    return isJoin() || (query.countsRows() && !query.skipsLocked())
        ? null
        : new DataStatement.Select(
            List.of(),
            query.listing(selected()).query(),
            List.of(),
            new ForUpdate(List.of(), ifLocked()));
  }

  /** A query with the cursor's columns and no rows. */
  public Query description() {
    return query.description().query();
  }

  public List<ResultColumn> labelled(List<ResultColumn> described) {
    return query.labelled(described);
  }

  /**
   * A query with a row if the cursor's row still qualifies: a number, and then the values of any
   * other tables. After the query's own parameters come the key, or in a join the filter's columns.
   */
  public DataStatement.Select requalification() {
    if (query.joined() != null) {
      return query.joined().forOneRow(table(), filterColumns(), query.filter());
    }
    int first = usage().inputs().size();
    List<Expression> given =
        IntStream.range(0, key.size())
            .<Expression>mapToObj(i -> new Expression.Parameter(first + i, keyTypes().get(i)))
            .toList();
    Expression test = Expression.And.of(List.of(hasKey(given), requireNonNull(query.filter())));
    return DataStatement.Select.of(
        Query.of(
            Query.Select.of(
                List.of(Query.Single.of(Typed.of(1).expression())), List.of(source()), test)));
  }

  public SQLException foundTwice() {
    return table.foundTwice();
  }

  /** The locks of its OPEN. */
  public List<Locks.Request> locks() throws SQLException {
    return table.locks();
  }

  public Write write(CursorStatement.Write statement, Binding binding)
      throws CursorTransfers.Unsuited, SQLException {
    CursorTransfers.Unsuited.when(
        query.source().checked() != null, "writes through a view with a CHECK OPTION");
    CursorTransfers.Unsuited.when(
        table.countsRowLocks(), "writes through a cursor where MAXIMUM ROW LOCKS counts the rows");
    CursorTransfers.Unsuited.when(
        warnsOfConflict, "writes through a cursor whose table a searched write has changed");
    WritePlan.Bound bound = WritePlan.bound(statement, query, binding);
    List<Name> columns = bound.assignments().stream().map(Assignment::column).toList();
    Change change = new Change(Change.Kind.INDIRECT, table(), columns);
    CursorTransfers.Unsuited.when(
        WriteEffects.setsPlace(columns, table())
            || WriteEffects.cascadesIntoItself(change, table()),
        "changes the key of the cursor's row");
    List<Expression> returned = bound.returned().values();
    Returning returning =
        returned.isEmpty()
            ? null
            : new Returning(
                returned.stream().<Query.Item>map(Query.Single::of).toList(), List.of());
    return new Write(
        columns.isEmpty()
            ? new DataStatement.Delete(List.of(), source(), null, returning)
            : new DataStatement.Update(List.of(), source(), bound.assignments(), null, returning),
        change,
        binding.usage());
  }

  /** A positioned write as a searched one. */
  public DataStatement.Write byKey(DataStatement.Write write, List<Expression> values) {
    return write instanceof DataStatement.Update update
        ? new DataStatement.Update(
            List.of(), source(), update.assignments(), hasKey(values), write.returning())
        : new DataStatement.Delete(List.of(), source(), hasKey(values), write.returning());
  }

  boolean claims() {
    return query.skipsLocked() && query.countsRows();
  }

  CursorTable cursorTable() {
    return table;
  }

  /** Whether another open cursor has the same bound query, whatever its values. */
  boolean fits(UpdatableCursor other) {
    CursorQuery its = other.table().query();
    return other.table().definition().equals(table())
        && other.writes().warnsOfConflict() == warnsOfConflict
        && (other.equals(open) || its.listing(its.selected()).equals(query.listing(selected())));
  }

  private List<Expression> listedColumns() {
    return Stream.concat(key.stream(), filterColumns().stream()).toList();
  }

  private Source.Named source() {
    return new Source.Named(table().name(), RowSource.ALIAS);
  }

  private Expression hasKey(List<Expression> values) {
    return Expression.And.of(
        IntStream.range(0, key.size())
            .<Expression>mapToObj(
                i -> new Expression.Binary(Operator.EQUAL, key.get(i), values.get(i)))
            .toList());
  }

  private List<DataType> typesOf(List<Expression> columns) {
    return columns.stream()
        .map(
            column ->
                table().column(requireNonNull(RowSource.columnOf(column))).orElseThrow().type())
        .toList();
  }
}
