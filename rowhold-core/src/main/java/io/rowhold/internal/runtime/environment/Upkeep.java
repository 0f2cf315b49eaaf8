package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.EnvironmentOptions;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Secrets;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.text.TextFiles;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Links, describes, verifies and drops environments. */
public final class Upkeep {
  private static final List<ResultColumn> DESCRIPTION =
      List.of(
          new ResultColumn("environment", DataType.TEXT, false),
          new ResultColumn("engine", DataType.TEXT, false),
          new ResultColumn("default_timeout_seconds", DataType.DECIMAL, true),
          new ResultColumn("maximum_timeout_seconds", DataType.DECIMAL, true),
          new ResultColumn("maximum_row_locks", DataType.BIGINT, true));

  private Upkeep() {}

  /**
   * Makes a folder that stands for a database on a server, which need not be reachable yet.
   *
   * @param storePassword whether the URL may have a password, which is then kept as plain text
   * @return whether a password was stored
   */
  public static boolean link(String name, String url, boolean storePassword) throws SQLException {
    if (!(Locators.parse(name) instanceof Address.Folder folder)
        || !(Locators.parse(url) instanceof Address.Server server)) {
      throw Condition.CANNOT_CONNECT.error(
          "A link needs the name of a folder, and then a postgresql:// URL.");
    }
    Environment.engineFor(server);
    boolean hasPassword = server.options().keySet().stream().anyMatch(Secrets::mayBeIn);
    if (hasPassword && !storePassword) {
      throw Condition.NOT_SUPPORTED.error(
          "The URL has a password, which the link would keep as plain text. Move it to PGPASSWORD or .pgpass,"
              + " or add --store-password.");
    }
    new EnvironmentFolder(folder.path()).createLink(url, hasPassword);
    return hasPassword;
  }

  /** One row: where the database is, and the options that it stores. */
  public static Rows describe(String locator) throws SQLException {
    Environment environment = Environment.find(locator);
    try (EngineConnection connection =
        environment.engine().connect(environment.address(), new Properties())) {
      EnvironmentOptions options = connection.administration().options();
      @Nullable Object[] row = {
        environment.toString(),
        environment.engine().name(),
        seconds(options.defaultTimeout()),
        seconds(options.maximumTimeout()),
        options.maximumRowLocks()
      };
      return Rows.of(DESCRIPTION, Collections.singletonList(row));
    }
  }

  /** Reads all the data of an embedded environment, and throws if any is damaged. */
  public static void verify(String locator) throws SQLException {
    Address.Folder database =
        EnvironmentFolder.of(locator, "verified").embeddedDatabase("verified");
    Environment.engineFor(database).verify(database);
  }

  /** What {@link #drop} would remove, as part of a sentence. */
  public static String whatDropRemoves(String locator) throws SQLException {
    EnvironmentFolder folder = EnvironmentFolder.of(locator, "dropped");
    return folder.database() instanceof Address.Server server
        ? "the link " + folder.path() + ", but not its database " + server
        : "the environment " + folder.path() + " and all its data";
  }

  /**
   * Removes Rowhold's own files, and the folder if it holds no others. A link's database stays.
   *
   * @return whether the folder is gone
   */
  public static boolean drop(String locator) throws SQLException {
    EnvironmentFolder folder = EnvironmentFolder.of(locator, "dropped");
    try {
      if (folder.database() instanceof Address.Folder database) {
        Environment.engineFor(database)
            .whileClosed(
                database,
                (data, disposable) -> {
                  // In this order, a drop that fails half way can be run again.
                  delete(data);
                  delete(List.of(folder.propertiesFile()));
                  delete(disposable);
                });
      } else {
        delete(List.of(folder.propertiesFile()));
      }
      return PathUtils.isEmptyDirectory(folder.path()) && Files.deleteIfExists(folder.path());
    } catch (IOException e) {
      throw Condition.UNREADABLE_FILE.error(
          "Can't remove " + folder.path() + ": " + TextFiles.reason(e) + ".", e);
    }
  }

  private static void delete(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }

  private static @Nullable BigDecimal seconds(@Nullable Duration timeout) {
    return timeout == null
        ? null
        : BigDecimal.valueOf(timeout.toMillis()).divide(BigDecimal.valueOf(1000));
  }
}
