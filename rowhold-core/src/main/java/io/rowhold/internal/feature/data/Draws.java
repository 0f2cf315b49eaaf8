package io.rowhold.internal.feature.data;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.DatedColumn;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.NumberedColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a statement needs of the counters of its connection. Each call is made inside the statement.
 */
public interface Draws {
  /** The type of the values of a counter or a sequence. */
  DataType type(QualifiedName counter) throws SQLException;

  /** One value for each list of arguments: those of the scope, then perhaps a date. */
  List<Object> next(QualifiedName counter, List<@Nullable Object[]> arguments) throws SQLException;

  /** The last value that this connection drew. */
  Object last(QualifiedName counter) throws SQLException;

  /** What to run so that {@link #last} forgets the draws from now on, once they are undone. */
  Runnable markLastValues();

  /** Called before a draw whose value is sure to be committed without being stored. */
  void allowUnstored(QualifiedName counter) throws SQLException;

  /** Whether a second draw can get past a number that a writer has taken without drawing it. */
  boolean readsStoredValues(QualifiedName counter) throws SQLException;

  boolean isGaplessFor(QualifiedName counter, Table table) throws SQLException;

  List<NumberedColumn> numberedColumns(Table table) throws SQLException;

  /**
   * A value that a statement is about to store in a column with ASSIGN, and the arguments of its
   * row.
   */
  record NewValue(Object value, boolean drawn, List<@Nullable Object> arguments) {}

  /** Fails if a drawn value is also the given value of another row in its series. */
  void requireApart(QualifiedName counter, List<NewValue> values) throws SQLException;

  /**
   * Empty unless the next statement had best make a draw by itself. Else the SQL of that call,
   * around its argument.
   */
  Optional<List<String>> engineCall(QualifiedName counter) throws SQLException;

  /** The argument of that call. The caller runs it next. */
  String engineArgument(QualifiedName counter, @Nullable Object[] arguments) throws SQLException;

  /** Whether a draw locks its series until the transaction ends. */
  boolean isGapless(QualifiedName counter) throws SQLException;

  /** As {@link Dictionary#datedColumn}. */
  Optional<DatedColumn> datedColumn(QualifiedName counter) throws SQLException;

  /**
   * What to insert into a column that is numbered by a trigger or at commit, given the program's
   * value.
   */
  @Nullable Object provisional(NumberedColumn column, @Nullable Object given) throws SQLException;
}
