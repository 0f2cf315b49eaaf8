package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.statement.bind.Arguments;
import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is either the engine's or Rowhold's at any one time. It remembers its settings
 * and parameters, and gives them to the other when it changes sides.
 */
final class SwitchingStatement {
  private static final Invocation[] NONE = {};

  /** No engine takes more. */
  private static final int MOST_PARAMETERS = 65_535;

  private final NativeConnection connection;
  private final Invocation creation;
  private List<Invocation> settings = List.of();
  private @Nullable Invocation[] parameters = NONE;

  /** Whether parameters wait for the run, since not both sides take every value. */
  private final boolean bindsLate;

  private volatile Statement target;

  SwitchingStatement(
      NativeConnection connection, Invocation creation, Statement target, boolean bindsLate) {
    this.connection = connection;
    this.creation = creation;
    this.bindsLate = bindsLate;
    this.target = target;
  }

  static Statement create(NativeConnection connection, Invocation creation, boolean own)
      throws SQLException {
    return (Statement) creation.resultOn(own ? connection.portable : connection.driver);
  }

  Statement target() {
    return target;
  }

  boolean isOwn() {
    return target instanceof JdbcStatement;
  }

  void set(Invocation setting) throws SQLException {
    setting.on(target);
    List<Invocation> later = new ArrayList<>(settings);
    later.removeIf(earlier -> earlier.method().equals(setting.method()));
    later.add(setting);
    settings = later;
  }

  void bind(Invocation setter) throws SQLException {
    int index = setter.argument(0) instanceof Integer place ? place - 1 : -1;
    boolean remembered = index >= 0 && index < MOST_PARAMETERS;
    if (!bindsLate || !remembered) {
      setter.on(target);
    }
    if (remembered) {
      if (index >= parameters.length) {
        parameters = Arrays.copyOf(parameters, 2 * index + 4);
      }
      parameters[index] = setter;
    }
  }

  void clearParameters(Invocation call) throws SQLException {
    parameters = NONE;
    call.on(target);
  }

  /** Whether a parameter is a stream that the statement has read, so that no other can. */
  boolean hasSpentParameter() {
    return Arrays.stream(parameters).anyMatch(setter -> setter != null && isSpent(setter));
  }

  /** The values of the parameters as Rowhold takes them. */
  Arguments arguments() throws SQLException {
    try (Statement own = create(connection, creation, true)) {
      giveParametersTo(own);
      return own instanceof JdbcPreparedStatement prepared ? prepared.arguments() : Arguments.NONE;
    }
  }

  /** The parameters as they were given. A setter that was told more than a value stands for it. */
  List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>();
    for (Invocation setter : parameters) {
      if (setter == null || setter.name().equals("setNull")) {
        values.add(null);
      } else {
        values.add(setter.count() == 2 ? setter.argument(1) : setter);
      }
    }
    return values;
  }

  boolean fetchesInPieces() throws SQLException {
    return target.getFetchSize() > 0;
  }

  /** The statement of one side, ready to run. A change of sides closes the results of the other. */
  Statement side(boolean own) throws SQLException {
    if (own != isOwn() && !target.isClosed()) {
      return renew(own);
    }
    if (bindsLate) {
      giveParametersTo(target);
    }
    return target;
  }

  /** Replaces the statement with one that has not run. */
  Statement renew(boolean own) throws SQLException {
    Statement old = target;
    target = create(connection, creation, own);
    old.close();
    for (Invocation setting : settings) {
      setting.on(target);
    }
    giveParametersTo(target);
    return target;
  }

  private void giveParametersTo(Statement statement) throws SQLException {
    for (Invocation setter : parameters) {
      if (setter != null && !isSpent(setter)) {
        setter.on(statement);
      }
    }
  }

  private boolean isSpent(Invocation setter) {
    return !bindsLate
        && (setter.argument(1) instanceof InputStream || setter.argument(1) instanceof Reader);
  }
}
