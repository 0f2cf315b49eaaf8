package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.jdbc.forward.JdbcTypes;
import io.rowhold.internal.frontend.jdbc.forward.NamedParameterRefusals;
import io.rowhold.internal.frontend.jdbc.forward.OutParameterGetters;
import io.rowhold.internal.statement.bind.Variable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A prepared CALL whose OUT and INOUT values go to its parameters, and not to a first result. */
final class JdbcCallableStatement extends JdbcPreparedStatement
    implements OutParameterGetters, NamedParameterRefusals {
  private final BitSet registered = new BitSet();
  private final Map<Integer, Variable> outputs = new HashMap<>();
  private final Map<Integer, Integer> typeByIndex = new HashMap<>();
  private boolean wasNull;

  JdbcCallableStatement(JdbcConnection connection, ResultKind kind, String sql)
      throws SQLException {
    super(connection, kind, sql, null);
  }

  @Override
  public void registerOutParameter(int index, int type) throws SQLException {
    requireParameter(index);
    registered.set(index - 1);
    typeByIndex.put(index, type);
  }

  /** In the class of the type that the parameter was registered with. */
  @Override
  public @Nullable Object getObject(int index) throws SQLException {
    return JavaValues.as(
        JdbcTypes.convert(value(index), typeByIndex.getOrDefault(index, Types.OTHER), null),
        Object.class);
  }

  @Override
  public boolean execute() throws SQLException {
    outputs.clear();
    boolean hasRows = run(withValues(registered).givingTo(outputs));
    return (hasRows && outputs.isEmpty() && !registered.isEmpty()) ? takeFirstResult() : hasRows;
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    execute();
    return rowsOfQuery();
  }

  /** Result sets stay at hand, for programs that call every procedure this way. */
  @Override
  public long executeLargeUpdate() throws SQLException {
    execute();
    return Math.max(getLargeUpdateCount(), 0);
  }

  @Override
  public @Nullable Object value(int index) throws SQLException {
    requireParameter(index);
    Variable output = outputs.get(index - 1);
    if (output == null) {
      throw Misuse.wrongCall(
          "Parameter "
              + index
              + " has no value to read. It must stand for an OUT or INOUT parameter, and the call must have succeeded.");
    }
    wasNull = output.value() == null;
    return output.value();
  }

  @Override
  public boolean wasNull() throws SQLException {
    requireOpen();
    return wasNull;
  }

  /** A procedure of the engine's own gives its OUT values as a row. */
  private boolean takeFirstResult() throws SQLException {
    JdbcResultSet row = (JdbcResultSet) rowsOfQuery();
    if (row.columns.count() != registered.cardinality() || !row.next()) {
      return true;
    }
    for (int index : registered.stream().toArray()) {
      outputs.put(index, Variable.untyped(row.value(outputs.size() + 1)));
    }
    return getMoreResults();
  }
}
