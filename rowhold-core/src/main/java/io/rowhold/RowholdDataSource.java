package io.rowhold;

import io.rowhold.internal.frontend.jdbc.DriverOptions;
import io.rowhold.internal.frontend.jdbc.forward.SelfWrapper;
import io.rowhold.internal.sql.condition.Condition;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A source of JDBC connections, set up as a bean. It doesn't pool them. Options go in the URL. */
public final class RowholdDataSource implements DataSource {
  private String url = "";
  private @Nullable String user;
  private @Nullable String password;
  private int loginTimeoutSeconds;
  private @Nullable PrintWriter logWriter;

  /** Makes one that needs {@link #setUrl}. */
  public RowholdDataSource() {}

  /** Sets the URL, {@code jdbc:rowhold:LOCATOR[?option=value&...]}. */
  public void setUrl(String url) {
    this.url = url;
  }

  /** Sets the user, unless the URL names one. */
  public void setUser(@Nullable String user) {
    this.user = user;
  }

  /** Sets the password, unless the URL has one. */
  public void setPassword(@Nullable String password) {
    this.password = password;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(user, password);
  }

  @Override
  public Connection getConnection(@Nullable String asUser, @Nullable String withPassword)
      throws SQLException {
    Properties properties = new Properties();
    if (asUser != null) {
      properties.setProperty("user", asUser);
    }
    if (withPassword != null) {
      properties.setProperty("password", withPassword);
    }
    if (loginTimeoutSeconds > 0) {
      properties.setProperty(DriverOptions.LOGIN_TIMEOUT, String.valueOf(loginTimeoutSeconds));
    }
    Connection connection = new RowholdDriver().connect(url, properties);
    if (connection == null) {
      throw Condition.CANNOT_CONNECT.errorWithState(
          "08001",
          "The data source needs a URL that starts with "
              + DriverOptions.URL_PREFIX
              + ". Give it with setUrl.",
          null);
    }
    return connection;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeoutSeconds;
  }

  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeoutSeconds = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  /** Keeps the writer but writes nothing to it: Rowhold logs through {@link System.Logger}. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() {
    return new RowholdDriver().getParentLogger();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return SelfWrapper.unwrap(this, type);
  }
}
