package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.RowSource;
import io.rowhold.internal.statement.eval.Computation;
import io.rowhold.internal.statement.eval.Evaluator;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.EngineValue;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Foresees the error of a new row of a plain table. The engine computes and converts the values,
 * then tests NOT NULL, then the CHECKs, and only then the keys.
 */
final class RowRules {

  /** The column of each value that is sent. */
  private final List<Table.Column> columns;

  private final List<Check> checks;
  private final QualifiedName table;

  private record Check(String text, Computation holds) {}

  private RowRules(QualifiedName table, List<Table.Column> columns, List<Check> checks) {
    this.table = table;
    this.columns = columns;
    this.checks = checks;
  }

  /**
   * Null if the engine may give another error first.
   *
   * @param given for each column a literal, or a parameter in the order of their indexes
   */
  static @Nullable RowRules of(Table table, Map<Name, Expression> given, Dictionary dictionary) {
    List<Table.Column> columns = new ArrayList<>();
    for (Map.Entry<Name, Expression> value : given.entrySet()) {
      Table.Column column = table.column(value.getKey()).orElseThrow();
      if (value.getValue() instanceof Expression.Parameter parameter) {
        if (!convertsAlike(parameter.type(), column.type())) {
          return null;
        }
        columns.add(column);
      }
    }
    List<Check> checks = new ArrayList<>();
    boolean othersMayRaise = false;
    for (String text : table.checks()) {
      Expression check = RowSource.check(table, text, dictionary);
      Optional<Computation> known =
          check == null
              ? Optional.empty()
              : Evaluator.compile(check, reference -> column(reference, columns));
      known.ifPresent(holds -> checks.add(new Check(text, holds)));
      othersMayRaise |=
          known.isEmpty()
              && (check == null
                  || Expressions.walk(check)
                      .anyMatch(
                          node ->
                              node instanceof Expression.Call
                                  || (node instanceof Expression.Binary binary
                                      && binary.operator().isArithmetic())));
    }
    return new RowRules(table.name(), columns, othersMayRaise ? List.of() : checks);
  }

  /** Of two errors in one row the engine gives either, so they must be alike. */
  static SQLException either(@Nullable SQLException first, SQLException second) throws Halt {
    if (second instanceof GiveUp
        || (first != null && first.getErrorCode() != second.getErrorCode())) {
      throw Halt.forRoutine();
    }
    return second;
  }

  /** Null if it foresees none. The earlier one is that of computing the values. */
  @Nullable SQLException failure(@Nullable Object[] row, @Nullable SQLException earlier)
      throws Halt {
    SQLException failure = earlier;
    Name lacking = null;
    @Nullable Object[] stored = new Object[row.length];
    for (int i = 0; i < row.length; i++) {
      Table.Column column = columns.get(i);
      lacking = lacking == null && row[i] == null && column.notNull() ? column.name() : lacking;
      try {
        stored[i] = Conversions.assign(row[i], column.type());
      } catch (SQLException e) {
        if (row[i] instanceof EngineValue) {
          throw Halt.forRoutine();
        }
        failure =
            either(
                failure,
                Condition.reworded(
                    e,
                    "The column "
                        + column.name()
                        + " of "
                        + table
                        + " can't take its value. "
                        + e.getMessage()));
      }
    }
    if (failure != null) {
      return failure;
    } else if (lacking != null) {
      return Condition.NULL_NOT_ALLOWED.error(
          "The column " + lacking + " of " + table + " can't be NULL. Give it a value.");
    }
    return failedCheck(stored);
  }

  private @Nullable SQLException failedCheck(@Nullable Object[] stored) throws Halt {
    Check failed = null;
    for (Check check : checks) {
      try {
        failed = Boolean.FALSE.equals(check.holds.compute(stored, stored)) ? check : failed;
      } catch (SQLException e) {
        throw Halt.forRoutine();
      }
    }
    return failed == null
        ? null
        : Condition.CHECK_VIOLATED.error(
            "The new row of " + table + " fails CHECK " + failed.text + ".");
  }

  /** A CHAR loses its blanks in the engine, and a time is rounded there in another way. */
  private static @Nullable Computation column(
      Expression.Reference reference, List<Table.Column> columns) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).name().equals(RowSource.columnOf(reference)))
        .filter(
            i ->
                columns.get(i).type().isExactNumber()
                    || Set.of(DataType.Kind.DATE, DataType.Kind.BOOLEAN, DataType.Kind.CHAR)
                        .contains(columns.get(i).type().kind()))
        .mapToObj(i -> Computation.column(i, columns.get(i).type()))
        .findFirst()
        .orElse(null);
  }

  /** Whether Java's conversion fails just when the engine's does. */
  private static boolean convertsAlike(DataType value, DataType column) {
    return (value.isExactNumber() && column.isExactNumber())
        || (value.isText() && column.isText())
        || (value.isDateOrTime() && column.isDateOrTime())
        || (value.kind() == column.kind()
            && column.kind() != DataType.Kind.OTHER
            && column.kind() != DataType.Kind.BINARY);
  }
}
