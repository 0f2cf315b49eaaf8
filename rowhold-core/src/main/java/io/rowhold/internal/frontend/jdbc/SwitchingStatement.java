package io.rowhold.internal.frontend.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A statement that is either the engine's or Rowhold's at any one time. It remembers its settings
 * and parameters, and gives them to the other when it changes sides.
 */
final class SwitchingStatement {
  private final NativeConnection connection;
  private final Invocation creation;
  private final Map<Method, Invocation> settings = new LinkedHashMap<>();
  private final Map<Object, Invocation> parameters = new HashMap<>();

  /** Whether parameters wait for the run, since not both sides take every value. */
  private final boolean bindsLate;

  private volatile Statement target;

  SwitchingStatement(
      NativeConnection connection, Invocation creation, boolean own, boolean bindsLate)
      throws SQLException {
    this.connection = connection;
    this.creation = creation;
    this.bindsLate = bindsLate;
    this.target = create(own);
  }

  Statement target() {
    return target;
  }

  boolean isOwn() {
    return target instanceof JdbcStatement;
  }

  void set(Invocation setting) throws SQLException {
    setting.on(target);
    settings.remove(setting.method());
    settings.put(setting.method(), setting);
  }

  void bind(Invocation setter) throws SQLException {
    if (!bindsLate) {
      setter.on(target);
    }
    Object place = setter.required(0, Object.class);
    boolean spent =
        !bindsLate
            && (setter.argument(1) instanceof InputStream || setter.argument(1) instanceof Reader);
    if (spent) {
      parameters.remove(place);
    } else {
      parameters.put(place, setter);
    }
  }

  void clearParameters(Invocation call) throws SQLException {
    parameters.clear();
    call.on(target);
  }

  /** The statement of one side, ready to run. A change of sides closes the results of the other. */
  Statement side(boolean own) throws SQLException {
    boolean changes = own != isOwn() && !target.isClosed();
    if (changes) {
      Statement old = target;
      target = create(own);
      old.close();
      for (Invocation setting : settings.values()) {
        setting.on(target);
      }
    }
    if (changes || bindsLate) {
      for (Invocation setter : parameters.values()) {
        setter.on(target);
      }
    }
    return target;
  }

  private Statement create(boolean own) throws SQLException {
    return (Statement) creation.resultOn(own ? connection.portable : connection.driver);
  }
}
