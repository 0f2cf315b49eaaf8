package io.rowhold.internal.feature.cursor;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which positioned writes may be put off: those that are known not to fail, and to change
 * nothing else.
 */
final class Batching {
  /** Says why a write must go at once. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String reason) {
      super(reason, null, false, false);
    }
  }

  private final Table table;
  private final ToIntFunction<Name> slots;

  private Batching(Table table, ToIntFunction<Name> slots) {
    this.table = table;
    this.slots = slots;
  }

  /** Why no write through a cursor on this table can be put off, or null. */
  static @Nullable String obstacle(CursorTable table) {
    Table definition = table.definition();
    if (table.locking() != CursorTable.Locking.AT_FETCH) {
      return "rows are not locked when they are fetched";
    }
    if (table.losesUpdatedRows()) {
      return "it was opened under auto-commit, on a table with no primary key";
    }
    if (definition.hooks().contains(Table.Hook.RULE)) {
      return "a rule, a row policy or an unchecked constraint applies to the table";
    }
    if (definition.hooks().contains(Table.Hook.TRIGGER)
        || definition.hooks().contains(Table.Hook.OWN_WRITE_TRIGGER)) {
      return "the table has a trigger";
    }
    return table.query().source().checked() == null ? null : "the view has a CHECK OPTION";
  }

  static void allowDelete(Table table) throws Refused {
    if (!table.referencedBy().isEmpty()) {
      throw new Refused(
          "a foreign key of " + table.referencedBy().get(0).child() + " points at the table");
    }
  }

  /** Compiles an update, and only then adds the columns that it needs to the layout. */
  static ComputedUpdate update(
      Table table, List<Assignment> assignments, RowLayout layout, Dictionary dictionary)
      throws Refused {
    new Batching(table, column -> 0).compile(assignments, dictionary);
    return new Batching(table, layout::slotOf).compile(assignments, dictionary);
  }

  private ComputedUpdate compile(List<Assignment> assignments, Dictionary dictionary)
      throws Refused {
    List<ComputedUpdate.Setter> setters = new ArrayList<>();
    for (Assignment assignment : assignments) {
      setters.add(setter(assignment));
    }
    Set<Name> changed = assignments.stream().map(Assignment::column).collect(Collectors.toSet());
    List<Computation> checks = new ArrayList<>();
    for (String text : table.checks()) {
      Expression check = bindCheck(text, dictionary);
      // The engine tests every CHECK at each update, so one on other columns must be sure to hold
      // still.
      if (!Functions.dependsOnlyOnRow(check)
          || Expressions.walk(check).map(RowSource::columnOf).anyMatch(changed::contains)) {
        checks.add(Evaluator.compile(check, this::column).orElseThrow(() -> onlyEngineTests(text)));
      }
    }
    return new ComputedUpdate(setters, checks);
  }

  private ComputedUpdate.Setter setter(Assignment assignment) throws Refused {
    Table.Column column = table.column(assignment.column()).orElseThrow();
    if (column.guarded()) {
      throw new Refused(
          "the column "
              + column.name()
              + " feeds a key, a constraint, an index or another column, or is of a domain");
    }
    int slot = slots.applyAsInt(column.name());
    if (assignment.value() instanceof Expression.Now && column.type().isDateOrTime()) {
      return new ComputedUpdate.Setter(
          column, slot, null, new Expression.Cast(assignment.value(), column.type()));
    }
    Computation value =
        Evaluator.compile(assignment.value(), this::column)
            .filter(computation -> storesExactly(computation.kind(), column.type()))
            .orElseThrow(
                () -> new Refused("only the engine can compute the new value of " + column.name()));
    return new ComputedUpdate.Setter(column, slot, value, null);
  }

  private Expression bindCheck(String text, Dictionary dictionary) throws Refused {
    return Optional.ofNullable(RowSource.check(table, text, dictionary))
        .orElseThrow(() -> onlyEngineTests(text));
  }

  private @Nullable Computation column(Expression.Reference reference) {
    return Optional.ofNullable(RowSource.columnOf(reference))
        .flatMap(table::column)
        .map(column -> Computation.column(slots.applyAsInt(column.name()), column.type()))
        .orElse(null);
  }

  private static boolean storesExactly(DataType.Kind kind, DataType column) {
    boolean converts =
        (DataType.of(kind).isExactNumber() && column.isExactNumber())
            || (kind == DataType.Kind.VARCHAR && column.isText());
    return column.kind() != DataType.Kind.OTHER
        && (converts || kind == column.kind() || kind == DataType.Kind.UNKNOWN);
  }

  private static Refused onlyEngineTests(String check) {
    return new Refused("only the engine can test CHECK " + check);
  }
}
