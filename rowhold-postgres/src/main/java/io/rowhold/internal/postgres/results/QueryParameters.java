package io.rowhold.internal.postgres.results;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;

/** Tells whether the parameters of a query mean the same from Rowhold as from pgjdbc. */
public final class QueryParameters {
  /** Both send these as the type of their class. */
  private static final Set<Class<?>> TYPED =
      Set.of(
          Short.class,
          Integer.class,
          Long.class,
          BigDecimal.class,
          Double.class,
          Boolean.class,
          String.class,
          byte[].class,
          UUID.class,
          LocalDate.class,
          LocalDateTime.class,
          OffsetDateTime.class);

  private QueryParameters() {}

  public static boolean areAlike(
      Statement statement, List<@Nullable Object> values, BaseConnection connection)
      throws SQLException {
    ParameterMetaData places = null;
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value == null || TYPED.contains(value.getClass())) {
        continue;
      }
      if (!(value instanceof Date || value instanceof Timestamp)) {
        return false;
      }
      // The driver leaves their type to the server, which cuts a timestamp that meets a date.
      places = places == null ? ((PreparedStatement) statement).getParameterMetaData() : places;
      int oid = connection.getTypeInfo().getPGType(places.getParameterTypeName(i + 1));
      if (!fits(value, oid, connection)) {
        return false;
      }
    }
    return true;
  }

  /** Rowhold sends the JVM's local time, which the server reads in the session's zone. */
  private static boolean fits(Object value, int oid, BaseConnection connection)
      throws SQLException {
    boolean sameZone =
        TimeZone.getDefault().getID().equals(connection.getParameterStatus("TimeZone"));
    return (oid == Oid.DATE || oid == Oid.TIMESTAMP || (oid == Oid.TIMESTAMPTZ && sameZone))
        && StoredValues.of(value, oid, connection) != null;
  }
}
