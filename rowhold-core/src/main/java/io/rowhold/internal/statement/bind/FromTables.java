package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables and views that a query's own FROM names, which FOR UPDATE OF chooses from. */
public record FromTables(List<Source.Named> tables, Binding binding) {
  public static FromTables of(Query query, Binding binding) {
    return new FromTables(namedIn(query), binding);
  }

  /** Without those of subqueries and derived tables. */
  public static List<Source.Named> namedIn(Query query) {
    return query.body() instanceof Query.Select select
        ? Nodes.find(select.from(), Source.Named.class, node -> node instanceof Source.Join)
        : List.of();
  }

  /** The table that an entry of OF is, or has as a column. Null unless there is exactly one. */
  public Source.@Nullable Named ownerOf(Expression.Reference entry) throws SQLException {
    List<Name> path = entry.path();
    List<Source.Named> owners = called(path.get(Math.max(0, path.size() - 2)));
    if (owners.isEmpty()) {
      owners = called(entry.last());
    }
    if (owners.isEmpty() && path.size() == 1) {
      owners = new ArrayList<>();
      for (Source.Named table : tables) {
        if (hasColumn(table, entry.last())) {
          owners.add(table);
        }
      }
    }
    return owners.size() == 1 ? owners.get(0) : null;
  }

  /**
   * The query of a cursor that is written through with no FOR UPDATE OF. If it is a join, it gets
   * one for the table that the write names.
   */
  public static DataStatement.Select forWriteOf(Source.Named written, DataStatement.Select select) {
    ForUpdate clause = select.forUpdate();
    List<Source.Named> meant =
        namedIn(select.query()).stream()
            .filter(table -> table.name().name().equals(written.name().name()))
            .toList();
    if (meant.size() > 1) {
      meant =
          meant.stream()
              .filter(table -> table.exposedName().equals(written.exposedName()))
              .toList();
    }
    if (!isJoin(select.query())
        || meant.size() != 1
        || (clause != null && !clause.of().isEmpty())) {
      return select;
    }
    return new DataStatement.Select(
        select.locks(),
        select.query(),
        select.into(),
        new ForUpdate(
            List.of(Expression.Reference.to(meant.get(0).exposedName())),
            clause == null ? ForUpdate.IfLocked.WAIT : clause.ifLocked()));
  }

  public static boolean isJoin(Query query) {
    return query.body() instanceof Query.Select select
        && (select.from().size() > 1
            || select.from().stream().anyMatch(Source.Join.class::isInstance));
  }

  /** Whether an entry of OF is the whole of its owner, and not one of its columns. */
  public boolean isWhole(Expression.Reference entry, Source.Named owner) throws SQLException {
    boolean mayBeColumn = tables.size() == 1 || entry.path().size() > 1;
    return entry.last().equals(owner.exposedName())
        && !(mayBeColumn && hasColumn(owner, entry.last()));
  }

  private List<Source.Named> called(Name name) {
    return tables.stream().filter(table -> table.exposedName().equals(name)).toList();
  }

  private boolean hasColumn(Source.Named table, Name column) throws SQLException {
    return binding
        .dictionary()
        .findTable(table.name())
        .flatMap(found -> found.column(column))
        .isPresent();
  }

  /** Only its own server can lock the rows of such a query. */
  public static boolean isOneForeignTable(Query query, Dictionary dictionary) throws SQLException {
    return query.with().isEmpty()
        && query.body() instanceof Query.Select body
        && body.from().size() == 1
        && body.from().get(0) instanceof Source.Named named
        && dictionary
            .findTable(named.name())
            .filter(
                table ->
                    table.kind() == Table.Kind.UNLOCKABLE
                        && table.limits().contains(Table.Limit.FOREIGN_ROWS))
            .isPresent();
  }
}
