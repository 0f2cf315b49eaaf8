package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.jdbc.forward.ParameterSetters;
import io.rowhold.internal.frontend.jdbc.forward.StatementForwards;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ClockReading;
import java.sql.CallableStatement;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is parsed once and run with values. */
class JdbcPreparedStatement extends JdbcStatement implements ParameterSetters {
  private static final BitSet NO_OUTPUTS = new BitSet();

  private final List<ParsedStatement> statements;
  private final @Nullable List<Name> keys;
  private final @Nullable Object[] values;
  private final BitSet given = new BitSet();

  JdbcPreparedStatement(
      JdbcConnection connection, ResultKind kind, String sql, @Nullable List<Name> keys)
      throws SQLException {
    super(connection, kind);
    this.statements = read(sql);
    this.keys = keys;
    this.values = new Object[statements.stream().mapToInt(ParsedStatement::placeholderCount).sum()];
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    requireParameter(index);
    values[index - 1] = value instanceof ClockReading ? value : JavaValues.from(value);
    given.set(index - 1);
  }

  final void requireParameter(int index) throws SQLException {
    requireOpen();
    JdbcParameterMetaData.require(index, values.length);
  }

  @Override
  public void clearParameters() throws SQLException {
    requireOpen();
    Arrays.fill(values, null);
    given.clear();
  }

  @Override
  public boolean execute() throws SQLException {
    return run(withValues());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(withValues());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(withValues());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return StatementForwards.narrow(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(withValues());
  }

  @Override
  void handOver() throws SQLException {
    Arrays.fill(values, null);
    given.clear();
    super.handOver();
  }

  /** Null until it has run: the types of its columns may depend on those of its values. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet rows = getResultSet();
    return rows == null || rows.isClosed() ? null : rows.getMetaData();
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    requireOpen();
    return new JdbcParameterMetaData(
        values.length,
        this instanceof CallableStatement
            ? ParameterMetaData.parameterModeUnknown
            : ParameterMetaData.parameterModeIn);
  }

  @Override
  Submission submission(String sql, @Nullable List<Name> otherKeys) throws SQLException {
    throw Misuse.wrongCall(
        "A prepared statement runs only its own SQL. Call the method that takes none, or use a"
            + " Statement.");
  }

  @Override
  long[] runBatch(BatchEntries entries) throws SQLException {
    if (keys != null || statements.size() != 1) {
      return super.runBatch(entries);
    }

    return connection.session().executeBatch(statements.get(0), entries.arguments(), warnings);
  }

  final Arguments arguments() throws SQLException {
    return Arguments.positional(withValues().values());
  }

  private Submission withValues() throws SQLException {
    return withValues(NO_OUTPUTS);
  }

  /** An output needs no value. */
  final Submission withValues(BitSet outputs) throws SQLException {
    requireOpen();
    int missing = given.nextClearBit(0);
    while (outputs.get(missing)) {
      missing = given.nextClearBit(missing + 1);
    }
    if (missing < values.length) {
      throw Variables.missing(new Expression.Placeholder(missing));
    }
    return new Submission(statements, values.clone(), keys);
  }
}
