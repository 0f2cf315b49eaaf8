package io.rowhold.internal.statement.bind;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.ForUpdate;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.OnConflict;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.translation.Cases;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes {@link UpsertSteps} of an INSERT of one row that is bound, but not yet numbered. */
final class UpsertBinder {
  private static final Expression NULL = new Expression.Literal(null, DataType.UNKNOWN);

  /** As PostgreSQL has it. */
  private static final String NO_SUCH_KEY = "42P10";

  private final Binding binding;
  private final DataStatement.Insert insert;
  private final BoundStatement.Target target;
  private final Table table;
  private final Map<Name, Expression> row;
  private final Map<Name, Expression> written;

  /** The columns that DO UPDATE sets to their own value, or to the new row's. */
  private final List<Name> kept;

  private final Map<Name, Expression.Parameter> settled = new HashMap<>();

  UpsertBinder(DataStatement.Insert unbound, BoundStatement bound, Binding binding) {
    this.binding = binding;
    this.insert = (DataStatement.Insert) bound.tree();
    this.target = requireNonNull(bound.target());
    this.table = target.table();
    this.row = ConflictBinder.byColumn(insert, table, onlyRow(insert));
    this.written = ConflictBinder.byColumn(insert, table, onlyRow(unbound));
    this.kept =
        requireNonNull(unbound.onConflict()).assignments().stream()
            .filter(
                each ->
                    each.value() instanceof Expression.Reference name
                        && name.last().equals(each.column()))
            .map(Assignment::column)
            .toList();
  }

  UpsertSteps steps() throws SQLException {
    OnConflict conflict = requireNonNull(insert.onConflict());
    if (row.size() < onlyRow(insert).size()) {
      throw Condition.SYNTAX_ERROR.error(
          "The INSERT lists a column of " + table.name() + " twice. List each once.");
    }
    List<Expression.Parameter> key = new ArrayList<>();
    List<Expression> tests = new ArrayList<>();
    boolean nullMatches = table.keysWhereNullMatches().contains(Set.copyOf(conflict.columns()));
    for (Name name : uniqueKey(conflict)) {
      Table.Column column = Binding.column(table, name);
      Expression.Parameter value = settle(column);
      key.add(value);
      Expression old = compared(stored(name), column);
      if (!column.ignoresCase()
          && !old.equals(stored(name))
          && (column.notNull() || !nullMatches)) {
        tests.add(
            Cases.withPadding(
                new Typed(stored(name), column.type()), new Typed(value, column.type())));
      }
      tests.add(
          nullMatches && !column.notNull()
              ? Expression.equalOrBothNull(old, compared(value, column))
              : new Expression.Binary(Operator.EQUAL, old, compared(value, column)));
    }
    BoundStatement update = conflict.updates() ? update(conflict, tests) : null;
    DataStatement.Insert numbered =
        new Numbering(binding, table)
            .fill(insert.withRow(List.copyOf(row.keySet()), List.copyOf(row.values())));
    ConflictBinder.noteReads(numbered, table, binding.usage());
    return new UpsertSteps(
        step(numbered.withOnConflict(OnConflict.SKIP_ROW), List.of()),
        key,
        key.isEmpty() ? null : search(conflict, tests),
        update,
        conflict.assignments().stream()
            .map(Assignment::column)
            .anyMatch(column -> conflict.columns().contains(column) && !kept.contains(column)),
        leadsToTable(
            Nodes.find(List.of(insert.rows(), conflict), Source.Named.class).stream()
                .map(Source.Named::name)
                .toList()));
  }

  /** Binding has given every stored table its schema. */
  private boolean leadsToTable(List<QualifiedName> names) throws SQLException {
    for (QualifiedName name : names) {
      Table.View view =
          name.schema() == null
              ? null
              : binding.dictionary().findTable(name).map(Table::view).orElse(null);
      if (name.equals(table.name()) || (view != null && leadsToTable(view.reads()))) {
        return true;
      }
    }
    return false;
  }

  private List<Name> uniqueKey(OnConflict conflict) throws SQLException {
    Set<Name> named = Set.copyOf(conflict.columns());
    if (!named.isEmpty()
        && table.uniqueKeys().stream().noneMatch(key -> named.equals(Set.copyOf(key)))) {
      throw Condition.ENGINE_ERROR.errorWithState(
          NO_SUCH_KEY,
          "ON CONFLICT names "
              + conflict.columns()
              + ", which is no unique key of "
              + table.name()
              + ". Name the columns of one.",
          null);
    }
    return conflict.columns();
  }

  private DataStatement.Select search(OnConflict conflict, List<Expression> tests) {
    List<Query.Item> items =
        conflict.columns().stream().<Query.Item>map(name -> Query.Single.of(stored(name))).toList();
    return new DataStatement.Select(
        List.of(),
        Query.of(Query.Select.of(items, List.of(insert.target()), Expression.And.of(tests))),
        List.of(),
        conflict.updates() ? new ForUpdate(List.of(), ForUpdate.IfLocked.WAIT) : null);
  }

  private BoundStatement update(OnConflict conflict, List<Expression> tests) throws SQLException {
    Map<Expression.Reference, Expression> excluded = new HashMap<>();
    for (Expression.Reference name : Nodes.find(conflict, Expression.Reference.class)) {
      if (name.path().size() == 2 && name.path().get(0).equals(OnConflict.EXCLUDED)) {
        excluded.put(name, excluded(Binding.column(table, name.last())));
      }
    }
    OnConflict plain =
        (OnConflict)
            Nodes.rewrite(
                conflict,
                node -> node instanceof Expression.Reference name ? excluded.get(name) : null);
    Expression where =
        Expression.And.of(Stream.concat(tests.stream(), Stream.ofNullable(plain.where())).toList());
    return step(
        new DataStatement.Update(
            List.of(), insert.target(), plain.assignments(), where, insert.returning()),
        target.columns());
  }

  private Expression excluded(Table.Column column) throws SQLException {
    Name name = column.name();
    boolean drawn =
        !Nodes.find(written.getOrDefault(name, NULL), Expression.NextValue.class).isEmpty();
    if (drawn || valueOf(column) == null) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: EXCLUDED."
              + name
              + ", which is drawn or generated only for a row that is inserted. Leave it out of DO UPDATE, or give its value in a variable.");
    }
    Expression value = settle(column);
    for (NumberedColumn each : binding.numberedColumns(table)) {
      if (each.column().name().equals(name)) {
        // The new row takes no number, and the stored one must not lose its own.
        return new Expression.Case(
            null, List.of(new Expression.When(Numbering.isNone(value, each), stored(name))), value);
      }
    }
    return value;
  }

  /** Makes a column's value a parameter. That is NULL if only the engine can generate the value. */
  private Expression.Parameter settle(Table.Column column) throws SQLException {
    Expression.Parameter parameter = settled.get(column.name());
    if (parameter == null) {
      Expression value = valueOf(column);
      parameter =
          (Expression.Parameter)
              binding
                  .usage()
                  .add(
                      new Input.Computed(
                          value == null ? NULL : unpadded(value, column), column.type()))
                  .expression();
      settled.put(column.name(), parameter);
      if (value != null) {
        row.put(column.name(), parameter);
      }
    }
    return parameter;
  }

  /** An engine would take the padding off a CHAR as it stores it in a VARCHAR. */
  private static Expression unpadded(Expression value, Table.Column column) {
    return column.type().kind() == DataType.Kind.VARCHAR
        ? new Expression.Cast(value, DataType.TEXT)
        : value;
  }

  /** What the new row has in a column. Null for an identity or a generated column. */
  private @Nullable Expression valueOf(Table.Column column) throws SQLException {
    Expression given = row.get(column.name());
    if (given != null && !(given instanceof Expression.Default)) {
      return given;
    } else if (!column.hasDefault()) {
      return NULL;
    }
    // A default can change while all that a plan checks of its table stays the same.
    binding.usage().noteCatalogRead();
    String usual = binding.dictionary().defaults(table).get(column.name());
    return usual == null ? null : new Expression.Opaque(List.of(usual), List.of());
  }

  private BoundStatement step(DataStatement write, List<Name> setColumns) {
    return new BoundStatement(
        write, List.of(), new BoundStatement.Target(table, setColumns, null, target.returned()));
  }

  private Expression stored(Name column) {
    return Expression.Reference.to(insert.target().exposedName(), column);
  }

  private Expression compared(Expression value, Table.Column column) {
    return Cases.key(
        new Typed(value, column.type(), Cases.ofColumn(column.type(), column.traits())),
        binding.mode());
  }

  private static List<Expression> onlyRow(DataStatement.Insert insert) {
    return ((Query.Values) insert.rows().body()).rows().get(0);
  }
}
