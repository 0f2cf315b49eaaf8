package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.engine.Scripts;
import io.rowhold.internal.sql.condition.Condition;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A database that a locator has named, with the engine that serves it. */
public record Environment(Engine engine, Address address) {
  private static final List<Engine> ENGINES =
      ServiceLoader.load(Engine.class, Engine.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  /** An environment that should be there already. */
  public static Environment find(String locator) throws SQLException {
    return find(locator, new Properties());
  }

  /** The properties are those of the connection, since its user may decide the database. */
  public static Environment find(String locator, Properties properties) throws SQLException {
    Address named = Locators.parse(locator);
    Address address =
        named instanceof Address.Folder folder
            ? new EnvironmentFolder(folder.path()).database()
            : named;
    Engine engine = engineFor(address);
    return new Environment(engine, engine.resolve(address, properties));
  }

  /** The scripts of the engine that has any. */
  public static Scripts scripts() throws SQLException {
    return ENGINES.stream()
        .flatMap(engine -> engine.scripts().stream())
        .findFirst()
        .orElseThrow(
            () ->
                Condition.NOT_SUPPORTED.error("Scripts need rowhold-postgres on the class path."));
  }

  /** What a connection is called unless it is given a name. */
  public static String defaultName(String locator, Properties properties) throws SQLException {
    Address named = Locators.parse(locator);
    return (named instanceof Address.Server ? find(locator, properties).address() : named)
        .defaultName();
  }

  /** The locator in a form that may be stored: with no password, and no relative path. */
  public static String storable(String locator) throws SQLException {
    Address address = Locators.parse(locator);
    if (!(address instanceof Address.Server server)) {
      return address.toString();
    }
    StringJoiner options = new StringJoiner("&", "?", "").setEmptyValue("");
    new TreeMap<>(server.options())
        .forEach(
            (name, value) -> {
              if (!name.toLowerCase(Locale.ROOT).contains("password")) {
                options.add(encode(name) + "=" + encode(value));
              }
            });
    return server.scheme() + "://" + server.hosts() + "/" + encode(server.database()) + options;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  /** Makes an environment, and never overwrites one. */
  public static Environment create(String locator, Properties properties) throws SQLException {
    Address address = Locators.parse(locator);
    Engine engine = engineFor(address);
    if (address instanceof Address.Folder folder) {
      new EnvironmentFolder(folder.path()).create(engine, properties);
    } else {
      engine.create(engine.resolve(address, properties), properties);
    }
    return find(locator, properties);
  }

  /** As {@link #find}, but a missing folder is made. */
  public static Environment findOrCreate(String locator, Properties properties)
      throws SQLException {
    // Connections of a pool start together, and none should meet a folder that is half made.
    synchronized (ENGINES) {
      boolean missing =
          Locators.parse(locator) instanceof Address.Folder folder
              && !new EnvironmentFolder(folder.path()).exists();
      return missing ? create(locator, properties) : find(locator, properties);
    }
  }

  /** Whether both name one database, whatever their users and options. */
  public boolean isSameDatabase(Environment other) {
    return toString().equals(other.toString());
  }

  @Override
  public String toString() {
    return address.toString();
  }

  static Engine engineFor(Address address) throws SQLException {
    for (Engine engine : ENGINES) {
      if (engine.serves(address)) {
        return engine;
      }
    }
    throw Condition.CANNOT_CONNECT.error(
        "No engine on the class path serves "
            + address
            + ". Folders and mem: need rowhold-h2, and postgresql:// needs rowhold-postgres.");
  }
}
