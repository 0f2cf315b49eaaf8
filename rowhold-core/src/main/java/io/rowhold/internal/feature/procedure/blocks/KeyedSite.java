package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An UPDATE or a DELETE of the row that has a unique key. The engine computes its values. */
final class KeyedSite implements WriteSite {
  /** Each write of a row that the block has written already takes a statement of its own. */
  private static final int MOST_WAVES = 16;

  private final WrittenTable table;
  private final Footprint footprint;
  private final Operands<DataStatement.Write> operands;
  private final List<Assignment> assignments;
  private final Key key;
  private final Form form;

  KeyedSite(DataStatement.Write write, Footprint footprint, BlockPlan plan, boolean counted)
      throws Dependence, SQLException {
    this.table = requireNonNull(plan.tables().written(requireNonNull(footprint.write()).table()));
    this.footprint = footprint;
    this.operands = Operands.of(write);
    DataStatement.Write statement = operands.tree();
    DataStatement.Update update = statement instanceof DataStatement.Update each ? each : null;
    this.assignments = update == null ? List.of() : update.assignments();
    this.key =
        table.keyOf(
            statement.target().exposedName(),
            update == null ? ((DataStatement.Delete) statement).where() : update.where(),
            footprint,
            "writes " + table.definition().name());
    Set<Name> unique =
        footprint.effects().stream()
            .flatMap(effects -> effects.orderedColumns().stream())
            .collect(Collectors.toSet());
    this.form =
        unique.isEmpty()
            ? new Form(statement, operands.types(), counted)
            : new Form(onlyIfNull(requireNonNull(update), unique), operands.types(), true);
    table.add(this);
  }

  @Override
  public WrittenTable table() {
    return table;
  }

  @Override
  public Footprint footprint() {
    return footprint;
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public void record(Pass pass) throws Halt {
    @Nullable Object[] values = operands.in(pass);
    if (values != null) {
      int wave = pass.journal.countWrite(table, key.of(values));
      if (wave >= MOST_WAVES) {
        throw Halt.forRoutine();
      }
      pass.journal.add(new Journal.Write(this, values, wave));
    }
  }

  @Override
  public boolean sets(List<Name> columns) {
    return !assignments.isEmpty()
        && (footprint.any(SideEffects::inspectsRow)
            || assignments.stream().map(Assignment::column).anyMatch(columns::contains));
  }

  @Override
  public @Nullable Key key(List<Name> columns, List<DataType> types) {
    List<Expression> values =
        columns.stream()
            .flatMap(column -> assignments.stream().filter(each -> each.column().equals(column)))
            .map(Assignment::value)
            .toList();
    return values.size() == columns.size() && !footprint.any(SideEffects::inspectsRow)
        ? Key.of(values, types)
        : null;
  }

  /** If no row gives up a unique value, the order of the rows can't decide whether two clash. */
  private DataStatement.Write onlyIfNull(DataStatement.Update update, Set<Name> unique)
      throws Dependence, SQLException {
    List<Expression> tests = new ArrayList<>(List.of(requireNonNull(update.where())));
    for (Table.Column column : table.definition().columns()) {
      if (unique.contains(column.name())) {
        Dependence.when(
            column.notNull() || table.isDeletedFrom() || !table.isPlain(),
            footprint,
            "sets " + column.name() + ", on which a unique index or the partition key depends");
        tests.add(
            new Expression.IsNull(
                Expression.Reference.to(update.table().exposedName(), column.name())));
      }
    }
    return new DataStatement.Update(
        List.of(), update.table(), update.assignments(), Expression.And.of(tests));
  }
}
