package io.rowhold.internal.feature.job.statement;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.ModeWords;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.statement.text.ParseCache;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a job, in which {@code :name} has become one more {@code ?} for a column of the
 * row.
 */
public final class JobStatement {
  private final String sql;
  private final Statement tree;
  private final int givenValues;
  private final int[] rowColumns;
  private final List<ResultColumn> rowTypes;

  private JobStatement(
      String sql, Statement tree, int givenValues, int[] rowColumns, List<ResultColumn> rowTypes) {
    this.sql = sql;
    this.tree = tree;
    this.givenValues = givenValues;
    this.rowColumns = rowColumns;
    this.rowTypes = rowTypes;
  }

  public static JobStatement of(String sql, List<ResultColumn> row) throws SQLException {
    List<ParsedStatement> parsed = ParseCache.parse(sql);
    if (parsed.size() != 1) {
      throw Condition.SYNTAX_ERROR.error(
          "The text holds " + parsed.size() + " statements. Give one at a time.");
    }
    Statement written = ModeWords.inMode(parsed.get(0).statement(), SessionMode.ANSI);
    boolean allowed =
        written instanceof DataStatement
            || written instanceof NativeStatement
            || written instanceof ProcedureStatement.Call;
    if (!allowed || !written.into().isEmpty()) {
      throw Condition.NOT_SUPPORTED.error(
          "A job's statement is a query, a write or a CALL, with no INTO. Run this one before or after the job: "
              + sql);
    }
    int given = parsed.get(0).placeholderCount();
    List<Expression.HostVariable> names =
        Nodes.find(written, Expression.HostVariable.class).stream().distinct().toList();
    int[] columns = new int[names.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = column(new Expression.Reference(names.get(i).path()).toString(), row);
    }
    Object tree =
        Nodes.rewrite(
            written,
            node ->
                node instanceof Expression.HostVariable name
                    ? new Expression.Placeholder(given + names.indexOf(name))
                    : null);
    return new JobStatement(sql, (Statement) tree, given, columns, row);
  }

  /** Where the first column with just this label is, or else the first with it in another case. */
  public static int column(String label, List<ResultColumn> row) throws SQLException {
    List<String> labels = row.stream().map(ResultColumn::label).toList();
    int place = labels.indexOf(label);
    for (int i = 0; place < 0 && i < labels.size(); i++) {
      place = labels.get(i).equalsIgnoreCase(label) ? i : -1;
    }
    if (place < 0) {
      throw Condition.NO_SUCH_COLUMN.error(
          row.isEmpty()
              ? "A job's own query can't use :" + label + ". Write ? and give a value."
              : "The job's rows have no column '"
                  + label
                  + "'. Theirs are "
                  + String.join(", ", labels)
                  + ".");
    }
    return place;
  }

  public String sql() {
    return sql;
  }

  public Statement tree() {
    return tree;
  }

  /** A value for each of the tree's placeholders. */
  public @Nullable Object[] values(@Nullable Object[] given, @Nullable Object[] row)
      throws SQLException {
    if (given.length != givenValues) {
      throw Condition.NO_SUCH_COLUMN.error(
          "The statement has "
              + givenValues
              + " '?' and was given "
              + given.length
              + " values. Give one for each: "
              + sql);
    }
    @Nullable Object[] all =
        rowColumns.length == 0 ? given : Arrays.copyOf(given, givenValues + rowColumns.length);
    for (int i = 0; i < rowColumns.length; i++) {
      all[givenValues + i] = row[rowColumns[i]];
    }
    return all;
  }

  /** The type of a NULL for a placeholder. Only a column of the row has one. */
  public DataType typeOfNull(int placeholder) {
    DataType type =
        placeholder < givenValues
            ? DataType.UNKNOWN
            : rowTypes.get(rowColumns[placeholder - givenValues]).type();
    return type.isText() ? DataType.TEXT : type;
  }

  /** The tree's {@link #values}, as it is to see them. */
  public Variables variables(@Nullable Object[] values) {
    return new Variables() {
      @Override
      public @Nullable Variable find(Expression name) {
        if (!(name instanceof Expression.Placeholder placeholder)) {
          return null;
        }
        Object value = values[placeholder.index()];
        return value == null
            ? new Variable(typeOfNull(placeholder.index()), null)
            : Variable.untyped(value);
      }

      @Override
      public @Nullable Variable findTarget(Expression name) {
        return null;
      }

      @Override
      public long heapBytes() {
        return Spool.heapBytes(values);
      }
    };
  }

  public SQLException notOneRow() {
    return Condition.NOT_ONE_ROW.error(
        "This statement was to write exactly one row, and did not: " + sql);
  }
}
