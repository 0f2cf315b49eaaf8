package io.rowhold.internal.postgres.results;

import io.rowhold.internal.engine.DriverRows;
import io.rowhold.internal.postgres.types.PostgresValues;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGResultSetMetaData;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Field;
import org.postgresql.core.Tuple;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PGbytea;
import org.postgresql.util.PSQLState;

/**
 * A result set of pgjdbc's that is given its rows one at a time, as the server's text. Its list of
 * rows holds a few that it has passed, since deleteRow steps back; then a mark, if the cursor has
 * more; then those that insertRow has added.
 */
public final class FilledResultSet implements DriverRows {
  private static final Tuple MORE = new Tuple(0);
  private static final int PASSED_ROWS_KEPT = 32;
  private static final int LARGE_ROW_BYTES = 16 << 10;

  private final PgResultSet result;
  private final BaseConnection connection;
  private final PostgresValues values;
  private final Field[] fields;
  private final List<Tuple> rows;
  private @Nullable Map<String, Integer> offsets;

  /** The result set has columns of text, and no rows. */
  public FilledResultSet(PgResultSet result, BaseConnection connection, PostgresValues values) {
    this.result = result;
    this.connection = connection;
    this.values = values;
    this.fields = ResultSetPrivates.fields(result);
    this.rows = ResultSetPrivates.rows(result);
  }

  /** They name the table and the column that each comes from. */
  public List<Field> fields() {
    return List.of(fields);
  }

  @Override
  public ResultSet resultSet() {
    return result;
  }

  @Override
  public int columnCount() {
    return fields.length;
  }

  @Override
  public void standOn(long number, @Nullable Object @Nullable [] row, boolean more)
      throws SQLException {
    rows.clear();
    ResultSetPrivates.leaveInsertRow(result);
    ResultSetPrivates.place(result, (int) (row == null ? number : number - 1), -1);
    if (row != null) {
      rows.add(tuple(row));
    }
    // With no row, it leaves the one that it was on.
    result.next();
    if (row == null) {
      ResultSetPrivates.place(result, (int) number, more || number == 0 ? -1 : 0);
    }
    if (more) {
      rows.add(MORE);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The mark is known by its identity.
  public boolean awaitsRow() {
    int next = ResultSetPrivates.currentRow(result) + 1;
    return next < rows.size() && rows.get(next) == MORE && !ResultSetPrivates.isOnInsertRow(result);
  }

  @Override
  public void supply(@Nullable Object @Nullable [] row, boolean more) throws SQLException {
    int passed = ResultSetPrivates.currentRow(result) + 1;
    if (row == null) {
      rows.remove(passed);
      return;
    }
    Tuple tuple = tuple(row);
    if (more) {
      rows.add(passed, tuple);
    } else {
      rows.set(passed, tuple);
    }
    int kept = tuple.length() > LARGE_ROW_BYTES ? 1 : PASSED_ROWS_KEPT;
    if (passed >= 2 * kept) {
      rows.subList(0, passed - kept).clear();
      ResultSetPrivates.place(
          result, ResultSetPrivates.rowOffset(result) + passed - kept, kept - 1);
    }
  }

  @Override
  public @Nullable Map<Integer, @Nullable Object> changes() throws SQLException {
    Map<String, Object> updates = ResultSetPrivates.updates(result);
    if (updates == null || updates.isEmpty() || ResultSetPrivates.isOnInsertRow(result)) {
      return null;
    }
    Map<Integer, @Nullable Object> changes = new HashMap<>();
    for (Map.Entry<String, Object> update : updates.entrySet()) {
      Integer offset = offsets().get(update.getKey());
      if (offset == null) {
        return null;
      }
      Object value = StoredValues.of(update.getValue(), fields[offset].getOID(), connection);
      if (value == null && !StoredValues.isNull(update.getValue())) {
        return null;
      }
      if (updates.size() == 1) {
        return Collections.singletonMap(offset, value);
      }
      changes.put(offset, value);
    }
    return changes;
  }

  @Override
  public boolean allowUpdates() throws SQLException {
    try {
      // The driver looks for the key at the first call that needs one.
      result.moveToCurrentRow();
      return true;
    } catch (SQLException e) {
      if (!PSQLState.INVALID_CURSOR_STATE.getState().equals(e.getSQLState())) {
        throw e;
      }
      return !ResultSetPrivates.waiveKey(result);
    }
  }

  @Override
  public Map<Integer, @Nullable Object> givenChanges() throws SQLException {
    Map<String, Object> updates = ResultSetPrivates.updates(result);
    Map<Integer, @Nullable Object> changes = new HashMap<>();
    if (updates != null) {
      for (Map.Entry<String, Object> update : updates.entrySet()) {
        Object given = update.getValue();
        changes.put(offsetOf(update.getKey()), StoredValues.isNull(given) ? null : given);
      }
    }
    return changes;
  }

  @Override
  public boolean isOnInsertRow() {
    return ResultSetPrivates.isOnInsertRow(result);
  }

  private int offsetOf(String tablesName) throws SQLException {
    Integer known = offsets().get(tablesName);
    if (known != null) {
      return known;
    }
    PGResultSetMetaData columns = (PGResultSetMetaData) result.getMetaData();
    int offset = 0;
    while (!columns.getBaseColumnName(offset + 1).equals(tablesName)) {
      offset++;
    }
    return offset;
  }

  @Override
  public void noteKeyRead() {
    ResultSetPrivates.clearWasNull(result);
  }

  @Override
  public void noteUpdated() throws SQLException {
    Map<String, Object> updates = Objects.requireNonNull(ResultSetPrivates.updates(result));
    int current = ResultSetPrivates.currentRow(result);
    Tuple row = rows.get(current).updateableCopy();
    for (Map.Entry<String, Object> update : updates.entrySet()) {
      ResultSetPrivates.setColumn(result, row, offsetOf(update.getKey()), update.getValue());
    }
    rows.set(current, row);
    updates.clear();
    result.moveToCurrentRow();
  }

  @Override
  public boolean mayDelete() throws SQLException {
    if (ResultSetPrivates.isOnInsertRow(result)) {
      return false;
    }
    // An updater has made the same checks.
    if (ResultSetPrivates.updates(result) == null) {
      result.moveToCurrentRow();
    }
    return true;
  }

  @Override
  public void noteDeleted() throws SQLException {
    int current = ResultSetPrivates.currentRow(result);
    rows.remove(current);
    ResultSetPrivates.place(result, ResultSetPrivates.rowOffset(result), current - 1);
    result.moveToCurrentRow();
  }

  /** Of the columns that go by their own names. The driver finds no others after an update. */
  private Map<String, Integer> offsets() throws SQLException {
    if (offsets == null) {
      Map<String, Integer> found = new HashMap<>();
      PGResultSetMetaData columns = (PGResultSetMetaData) result.getMetaData();
      for (int offset = 0; offset < fields.length; offset++) {
        String name = columns.getBaseColumnName(offset + 1);
        if (name.equals(fields[offset].getColumnLabel()) && result.findColumn(name) == offset + 1) {
          found.put(name, offset);
        }
      }
      offsets = found;
    }
    return offsets;
  }

  private Tuple tuple(@Nullable Object[] row) throws SQLException {
    byte[][] columns = new byte[row.length][];
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      if (value != null) {
        columns[i] = connection.encodeString(text(value));
      }
    }
    return new Tuple(columns);
  }

  private String text(Object value) {
    if (value instanceof String || value instanceof Integer || value instanceof Long) {
      return value.toString();
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof Boolean truth) {
      return truth ? "t" : "f";
    }
    return value instanceof byte[] bytes ? PGbytea.toPGString(bytes) : values.text(value);
  }
}
