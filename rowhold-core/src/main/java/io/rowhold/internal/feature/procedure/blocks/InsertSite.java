package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.feature.procedure.translate.Inquiries;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of an INSERT. Its values are computed first, so that only they are sent. */
final class InsertSite implements WriteSite {
  private final WrittenTable table;
  private final Footprint footprint;
  private final List<Value> values = new ArrayList<>();
  private final Map<Name, Expression> given = new LinkedHashMap<>();
  private final Form form;
  private final @Nullable RowRules rules;

  /**
   * If a handler may take its errors, it foresees those that it can, so that they cost no block.
   */
  static List<WriteSite> of(
      DataStatement.Insert insert,
      Footprint footprint,
      BlockPlan plan,
      boolean counted,
      boolean handled)
      throws Dependence, SQLException {
    List<WriteSite> sites = new ArrayList<>();
    for (List<Expression> row : ((Query.Values) insert.rows().body()).rows()) {
      sites.add(new InsertSite(insert, row, footprint, plan, counted, handled));
    }
    return sites;
  }

  private InsertSite(
      DataStatement.Insert insert,
      List<Expression> row,
      Footprint footprint,
      BlockPlan plan,
      boolean counted,
      boolean handled)
      throws Dependence, SQLException {
    Table definition = requireNonNull(footprint.write()).table();
    this.table = requireNonNull(plan.tables().written(definition));
    this.footprint = footprint;
    List<Name> named =
        insert.columns().isEmpty()
            ? definition.columns().stream().map(Table.Column::name).toList()
            : insert.columns();
    Dependence.when(
        named.size() != row.size()
            || !named.stream().allMatch(name -> definition.column(name).isPresent()),
        footprint,
        "doesn't give a value for each of its columns");
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      Expression value = row.get(i);
      DataType column = definition.column(named.get(i)).orElseThrow().type();
      if (value instanceof Expression.Literal literal
          && literal.value() instanceof String
          && !column.isText()) {
        // Only as a literal does text become a value of any type.
        given.put(named.get(i), value);
      } else if (!(value instanceof Expression.Default)) {
        Value computed = new Value(value, plan);
        DataType type = sentAs(typeOf(value, computed.kind(), plan), column);
        given.put(named.get(i), new Expression.Parameter(types.size(), type));
        types.add(type);
        values.add(computed);
      }
    }
    Dependence.when(given.isEmpty(), footprint, "inserts only defaults");
    boolean inspected = footprint.any(SideEffects::inspectsRow);
    this.form =
        new Form(
            new DataStatement.Insert(
                List.of(),
                insert.table(),
                List.copyOf(given.keySet()),
                Query.of(new Query.Values(List.of(List.copyOf(given.values()))))),
            types,
            counted && inspected);
    this.rules =
        handled && !inspected && table.isPlain()
            ? RowRules.of(definition, given, plan.place().inputs())
            : null;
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
  public void record(Pass pass) throws Halt, SQLException {
    @Nullable Object[] row = new Object[values.size()];
    boolean known = true;
    SQLException failure = null;
    for (int i = 0; i < row.length; i++) {
      try {
        row[i] = values.get(i).in(pass);
        known &= !Pass.isUnknown(row[i]);
      } catch (SQLException e) {
        failure = RowRules.either(failure, e);
      }
    }
    if (known && rules != null) {
      failure = rules.failure(row, failure);
    } else if (known && failure != null) {
      throw Halt.forRoutine();
    }
    if (failure != null) {
      pass.journal.failed(this);
      throw failure;
    } else if (pass.isSure()) {
      pass.journal.add(new Journal.Write(this, row, 0));
    } else {
      pass.journal.reserve(row);
    }
  }

  @Override
  public boolean sets(List<Name> columns) {
    return true;
  }

  @Override
  public @Nullable Key key(List<Name> columns, List<DataType> types) {
    boolean known =
        !footprint.any(SideEffects::inspectsRow)
            && columns.stream()
                .allMatch(
                    column ->
                        given.containsKey(column)
                            || !table.definition().column(column).orElseThrow().hasDefault());
    return known
        ? Key.of(
            columns.stream()
                .map(
                    column ->
                        given.getOrDefault(column, new Expression.Literal(null, DataType.UNKNOWN)))
                .toList(),
            types)
        : null;
  }

  private static DataType typeOf(Expression value, DataType.@Nullable Kind known, BlockPlan plan)
      throws SQLException {
    if (value instanceof Expression.Parameter parameter) {
      return parameter.type();
    }
    return known != null && known != DataType.Kind.OTHER
        ? DataType.of(known)
        : Inquiries.describe(Calculator.asQuery(value, null).query(), plan.place().connection())
            .get(0)
            .type();
  }

  /** The fewer types there are, the more inserts can go as one. */
  private static DataType sentAs(DataType value, DataType column) {
    if (value.kind() == DataType.Kind.UNKNOWN) {
      return column.kind() == DataType.Kind.OTHER
          ? column
          : sentAs(DataType.of(column.kind()), column);
    } else if (value.isExactNumber() && column.isExactNumber()) {
      return value.isInteger() && column.isInteger() ? DataType.BIGINT : DataType.DECIMAL;
    }
    return value.kind() == DataType.Kind.OTHER ? value : DataType.of(value.kind());
  }
}
