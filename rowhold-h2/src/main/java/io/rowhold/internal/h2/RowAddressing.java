package io.rowhold.internal.h2;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.dialect.H2Values;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.h2.transaction.Attempt;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Source;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the rows of one table are found: by primary key, or else by H2's row number. */
final class RowAddressing {
  private final EngineSession session;
  private final EmbeddedCatalog catalog;
  private final Table table;
  private final Name alias;
  private final List<Expression> identity = new ArrayList<>();
  private final List<DataType> types = new ArrayList<>();
  private org.h2.table.@Nullable Table stored;

  RowAddressing(EngineSession session, EmbeddedCatalog catalog, Table table, Name alias) {
    this.session = session;
    this.catalog = catalog;
    this.table = table;
    this.alias = alias;
    for (Name column : table.primaryKey()) {
      identity.add(Expression.Reference.to(alias, column));
      types.add(table.column(column).orElseThrow().type());
    }
    if (identity.isEmpty()) {
      identity.add(rowNumber());
      types.add(DataType.BIGINT);
    }
  }

  Table table() {
    return table;
  }

  List<Expression> identity() {
    return List.copyOf(identity);
  }

  Expression rowNumber() {
    return H2Dialect.rowNumber(alias);
  }

  boolean isOneInteger() {
    return types.size() == 1 && types.get(0).isInteger();
  }

  /** H2 stores a row under its primary key, if that is an integer and came with the table. */
  boolean isRowNumber(GuardedTable present) {
    int column = present.getMainIndexColumn();
    return table.primaryKey().isEmpty()
        || (column >= 0
            && isOneInteger()
            && table.primaryKey().contains(Name.exact(present.getColumn(column).getName())));
  }

  Source source() {
    return new Source.Named(table.name(), alias);
  }

  /** Ends a statement. Its markers follow all others, and {@link #bind} fills them. */
  SqlWriter whereId(SqlWriter out) {
    for (int i = 0; i < identity.size(); i++) {
      out.text(i == 0 ? " WHERE " : " AND ").expression(identity.get(i)).text(" = ");
      if (types.get(i).kind() == DataType.Kind.CHAR || types.get(i).kind() == DataType.Kind.OTHER) {
        out.text("CAST(? AS ").type(types.get(i)).text(")");
      } else {
        out.text("?");
      }
    }
    return out;
  }

  void bind(PreparedStatement statement, int firstMarker, RowId id) throws SQLException {
    for (int i = 0; i < types.size(); i++) {
      H2Values.INSTANCE.bind(statement, firstMarker + i, id.get(i), types.get(i));
    }
  }

  /** The id in the first columns of the row that the result is on. */
  RowId readId(ResultSet result) throws SQLException {
    Object[] values = new Object[types.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = requireNonNull(H2Values.INSTANCE.read(result, i + 1, types.get(i)));
    }
    return new RowId(values);
  }

  /** The table as it is stored now, with no lock taken. Null if it or a key column is gone. */
  @Nullable GuardedTable tableWithSameKey() throws SQLException {
    org.h2.table.Table present =
        stored != null && stored.isValid() ? stored : catalog.table(table.name()).orElse(null);
    return present instanceof GuardedTable guarded
            && table.primaryKey().stream().allMatch(name -> guarded.doesColumnExist(name.folded()))
        ? guarded
        : null;
  }

  /** Locks the table against DDL. An altered table is a copy, whose rows have other numbers. */
  GuardedTable requireSameTable() throws SQLException {
    if (stored == null || !Attempt.isPrivate(stored)) {
      session.lock(TableKey.of(table.name()), Locks.TableLock.ACCESS, false);
    }
    if (stored == null || (!stored.isValid() && !table.primaryKey().isEmpty())) {
      stored = catalog.table(table.name()).orElse(null);
    }
    if (stored instanceof GuardedTable guarded && guarded.isValid()) {
      return guarded;
    }
    throw Condition.CURSOR_NOT_OPEN.error(
        "The table " + table.name() + " was altered or dropped under the cursor. Open it again.");
  }
}
