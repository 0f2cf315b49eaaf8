package io.rowhold.internal.adapter.hibernate;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import org.hibernate.JDBCException;
import org.hibernate.LockOptions;
import org.hibernate.PessimisticLockException;
import org.hibernate.QueryTimeoutException;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.dialect.TimeZoneSupport;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.exception.spi.SQLExceptionConversionDelegate;
import org.hibernate.exception.spi.ViolatedConstraintNameExtractor;
import org.jspecify.annotations.Nullable;

/** H2's dialect with Rowhold's types, waits and errors. */
final class EmbeddedDialect extends H2Dialect {
  EmbeddedDialect() {
    // That of the H2 in rowhold-h2. The metadata may have Rowhold's own.
    super(DatabaseVersion.make(2, 5));
  }

  @Override
  protected String columnType(int type) {
    return switch (type) {
      case Types.TINYINT -> "smallint";
      case Types.BLOB -> "varbinary";
      case Types.CLOB, Types.NCLOB -> "varchar";
      default -> super.columnType(type);
    };
  }

  /** A large object is stored as text or bytes with no bound. */
  @Override
  public boolean equivalentTypes(int mapped, int found) {
    int stored =
        switch (mapped) {
          case Types.BLOB -> Types.VARBINARY;
          case Types.CLOB, Types.NCLOB -> Types.VARCHAR;
          default -> mapped;
        };
    return super.equivalentTypes(stored, found);
  }

  /** A moment comes back in UTC, as from PostgreSQL. */
  @Override
  public TimeZoneSupport getTimeZoneSupport() {
    return TimeZoneSupport.NORMALIZE;
  }

  /** In Rowhold's SQL, H2's word for it is an ordinary name. Hibernate then uses the key. */
  @Override
  public @Nullable String rowId(@Nullable String name) {
    return null;
  }

  /** Hibernate would drop a limit that it takes for unsupported, and wait for ever. */
  @Override
  public boolean supportsWait() {
    return true;
  }

  @Override
  public boolean supportsNoWait() {
    return true;
  }

  @Override
  public boolean supportsSkipLocked() {
    return true;
  }

  @Override
  public String getForUpdateNowaitString() {
    return " for update nowait";
  }

  @Override
  public String getForUpdateSkipLockedString() {
    return " for update skip locked";
  }

  @Override
  public String getWriteLockString(int timeoutMillis) {
    return switch (timeoutMillis) {
      case LockOptions.WAIT_FOREVER -> getForUpdateString();
      case LockOptions.NO_WAIT -> getForUpdateNowaitString();
      case LockOptions.SKIP_LOCKED -> getForUpdateSkipLockedString();
      default -> getForUpdateString() + " wait " + BigDecimal.valueOf(timeoutMillis, 3);
    };
  }

  @Override
  public String getReadLockString(int timeoutMillis) {
    return getWriteLockString(timeoutMillis);
  }

  @Override
  public SQLExceptionConversionDelegate buildSQLExceptionConversionDelegate() {
    return this::convert;
  }

  /** Only H2's own error, which is the cause of Rowhold's, has the name. */
  @Override
  public ViolatedConstraintNameExtractor getViolatedConstraintNameExtractor() {
    ViolatedConstraintNameExtractor ofH2 = super.getViolatedConstraintNameExtractor();
    return error ->
        error.getCause() instanceof SQLException cause ? ofH2.extractConstraintName(cause) : null;
  }

  /** Null leaves it to Hibernate's rules for standard states. */
  private @Nullable JDBCException convert(SQLException error, String message, String sql) {
    return switch (String.valueOf(error.getSQLState())) {
      case "23505" ->
          new ConstraintViolationException(
              message,
              error,
              sql,
              ConstraintViolationException.ConstraintKind.UNIQUE,
              getViolatedConstraintNameExtractor().extractConstraintName(error));
      case "40T01", "40T02", "40T03" -> new PessimisticLockException(message, error, sql);
      case "57014" -> new QueryTimeoutException(message, error, sql);
      default -> null;
    };
  }
}
