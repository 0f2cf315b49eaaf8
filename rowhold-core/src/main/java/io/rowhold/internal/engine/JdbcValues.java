package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves values between Rowhold and an engine's JDBC driver. An engine overrides the steps in which
 * its driver departs from JDBC.
 */
public class JdbcValues {
  /** Binds the values that the parameters point at, from marker {@code first}. Returns the next. */
  public final int bindAll(
      PreparedStatement statement,
      int first,
      List<Expression.Parameter> parameters,
      @Nullable Object[] values)
      throws SQLException {
    int marker = first;
    for (Expression.Parameter parameter : parameters) {
      bind(statement, marker++, values[parameter.index()], parameter.type());
    }
    return marker;
  }

  /** Binds one value. The type matters where the value can't tell it, as NULL can't. */
  public void bind(PreparedStatement statement, int marker, @Nullable Object value, DataType type)
      throws SQLException {
    if (value == null) {
      statement.setNull(marker, Types.NULL);
    } else if (value instanceof EngineValue other) {
      statement.setString(marker, other.text());
    } else {
      statement.setObject(marker, value);
    }
  }

  /** Gives the sink the columns and then every row. Returns how many rows there were. */
  public final long readAll(ResultSet result, RowSink sink) throws SQLException {
    List<ResultColumn> columns = columns(result);
    sink.start(columns);
    long count = 0;
    while (count < sink.mostRows() && result.next()) {
      sink.accept(readRow(result, columns));
      count++;
    }
    return count;
  }

  /** The values of the row that the result is on. */
  public final @Nullable Object[] readRow(ResultSet result, List<ResultColumn> columns)
      throws SQLException {
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = read(result, i + 1, columns.get(i).type());
    }
    return row;
  }

  public List<ResultColumn> columns(ResultSet result) throws SQLException {
    ResultSetMetaData metadata = result.getMetaData();
    List<ResultColumn> columns = new ArrayList<>();
    for (int column = 1; column <= metadata.getColumnCount(); column++) {
      DataType type =
          type(
              metadata.getColumnType(column),
              metadata.getColumnTypeName(column),
              metadata.getPrecision(column),
              metadata.getScale(column));
      boolean nullable = metadata.isNullable(column) != ResultSetMetaData.columnNoNulls;
      columns.add(new ResultColumn(metadata.getColumnLabel(column), type, nullable));
    }
    return List.copyOf(columns);
  }

  /** The type that JDBC metadata describes. A precision of a billion or more means no bound. */
  public DataType type(int jdbcType, String typeName, int precision, int scale) {
    int size = precision <= 0 || precision >= 1_000_000_000 ? DataType.UNBOUNDED : precision;
    if (typeName.equalsIgnoreCase("uuid")) {
      return DataType.of(DataType.Kind.UUID);
    }
    return switch (jdbcType) {
      case Types.BOOLEAN -> DataType.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT -> DataType.of(DataType.Kind.SMALLINT);
      case Types.INTEGER -> DataType.INTEGER;
      case Types.BIGINT -> DataType.BIGINT;
      case Types.NUMERIC, Types.DECIMAL ->
          size == DataType.UNBOUNDED ? DataType.DECIMAL : DataType.decimal(size, scale);
      case Types.REAL -> DataType.of(DataType.Kind.REAL);
      case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
      case Types.CHAR, Types.NCHAR -> DataType.of(DataType.Kind.CHAR, size);
      case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.CLOB, Types.NCLOB ->
          DataType.of(DataType.Kind.VARCHAR, size);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          DataType.of(DataType.Kind.BINARY, size);
      case Types.DATE -> DataType.DATE;
      case Types.TIME -> DataType.of(DataType.Kind.TIME, scale);
      case Types.TIMESTAMP -> DataType.of(DataType.Kind.TIMESTAMP, scale);
      case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE, scale);
      case Types.NULL -> DataType.UNKNOWN;
      default -> DataType.other(typeName);
    };
  }

  /** One value of the current row, in the Java class of its kind. */
  public @Nullable Object read(ResultSet result, int column, DataType type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> result.getBoolean(column);
          case SMALLINT, INTEGER -> result.getInt(column);
          case BIGINT -> result.getLong(column);
          case DECIMAL -> result.getBigDecimal(column);
          case REAL -> result.getFloat(column);
          case DOUBLE -> result.getDouble(column);
          case CHAR, VARCHAR, UNKNOWN -> result.getString(column);
          case BINARY -> result.getBytes(column);
          case DATE -> result.getObject(column, LocalDate.class);
          case TIME -> result.getObject(column, LocalTime.class);
          case TIMESTAMP -> result.getObject(column, LocalDateTime.class);
          case TIMESTAMP_WITH_ZONE -> result.getObject(column, OffsetDateTime.class);
          case UUID -> result.getObject(column, UUID.class);
          case OTHER -> {
            String text = result.getString(column);
            yield text == null ? null : new EngineValue(type.otherName(), text);
          }
        };
    return result.wasNull() ? null : value;
  }
}
