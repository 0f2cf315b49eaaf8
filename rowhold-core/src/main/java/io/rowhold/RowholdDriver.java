package io.rowhold;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.frontend.jdbc.DriverOptions;
import io.rowhold.internal.frontend.jdbc.JdbcConnection;
import io.rowhold.internal.frontend.jdbc.Version;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC driver for {@code jdbc:rowhold:LOCATOR[?option=value&...]}. {@link DriverManager} finds
 * it by itself.
 */
public final class RowholdDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new RowholdDriver());
    } catch (SQLException e) {
      throw new IllegalStateException("The Rowhold driver can't be registered.", e);
    }
  }

  /** For frameworks that make a driver from its class name. */
  public RowholdDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url)
        ? JdbcConnection.open(new DriverOptions(url, properties), Session::new)
        : null;
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    return Misuse.given(url, "URL").startsWith(DriverOptions.URL_PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    return new DriverOptions(
            url != null && acceptsURL(url) ? url : DriverOptions.URL_PREFIX, properties)
        .describe();
  }

  @Override
  public int getMajorVersion() {
    return Version.MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return Version.MINOR;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger(RowholdDriver.class.getPackageName());
  }
}
