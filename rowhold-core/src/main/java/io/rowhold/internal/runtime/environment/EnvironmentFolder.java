package io.rowhold.internal.runtime.environment;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.support.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/**
 * The folder of an environment, whose properties file marks it embedded or links it to a server.
 */
final class EnvironmentFolder {
  /** That of the properties file. The database has its own. */
  private static final int FORMAT_VERSION = 1;

  private final Path folder;
  private final Path file;

  EnvironmentFolder(Path folder) {
    this.folder = folder;
    this.file = folder.resolve("environment.properties");
  }

  /**
   * The folder that a locator names. The purpose completes "Only an environment in a folder can
   * be".
   */
  static EnvironmentFolder of(String locator, String purpose) throws SQLException {
    Address address = Locators.parse(locator);
    if (address instanceof Address.Folder folder) {
      return new EnvironmentFolder(folder.path());
    }
    throw Condition.NOT_SUPPORTED.error(
        "Only an environment in a folder can be "
            + purpose
            + ", and "
            + address
            + " is none."
            + (address instanceof Address.Server ? " Use the server's own tools." : ""));
  }

  Path path() {
    return folder;
  }

  Path propertiesFile() {
    return file;
  }

  boolean exists() {
    return Files.exists(file);
  }

  /** The database that the folder holds or links to. */
  Address database() throws SQLException {
    if (Files.isRegularFile(folder)) {
      throw Condition.CANNOT_CONNECT.error(
          folder
              + " is a file, and an environment is a folder. To run a script, use 'rowhold run FILE'.");
    }
    Properties properties = new Properties();
    try (InputStream bytes = Files.newInputStream(file)) {
      properties.load(TextFiles.reader(bytes, StandardCharsets.UTF_8));
      requireKnownFormat(properties.getProperty("format", "").strip());
      String link = properties.getProperty("link");
      if (link == null) {
        return new Address.Folder(folder.toRealPath());
      }
      if (TextFiles.isDamaged(link)) {
        throw Condition.CANNOT_CONNECT.error(file + " is not UTF-8 text. Save it as UTF-8.");
      }
      if (Locators.parse(link.strip()) instanceof Address.Server server) {
        return server;
      }
      throw Condition.CANNOT_CONNECT.error("The link in " + file + " must be a postgresql:// URL.");
    } catch (NoSuchFileException e) {
      throw Condition.CANNOT_CONNECT.error(
          "There is no environment in "
              + folder
              + ". Check the name, or make it with START DBE ... NEW or 'rowhold env create'.",
          e);
    } catch (IllegalArgumentException e) {
      throw Condition.CANNOT_CONNECT.error(
          file + " is damaged, and can't be read: " + e.getMessage(), e);
    } catch (IOException e) {
      throw Condition.CANNOT_CONNECT.error(file + " can't be read: " + e.getMessage(), e);
    }
  }

  /** The database that the folder itself holds. The purpose is as in {@link #of}. */
  Address.Folder embeddedDatabase(String purpose) throws SQLException {
    if (database() instanceof Address.Folder database) {
      return database;
    }
    throw Condition.NOT_SUPPORTED.error(
        folder
            + " links to a server, and only an embedded environment can be "
            + purpose
            + ". Use the server's own tools.");
  }

  /**
   * The properties file comes first: of two processes that make one folder, only one can create it.
   */
  void create(Engine engine, Properties properties) throws SQLException {
    try {
      writeProperties("Its data is beside this file.", Map.of("engine", engine.name()));
      try {
        engine.create(new Address.Folder(folder.toRealPath()), properties);
      } catch (SQLException e) {
        Files.delete(file);
        throw e;
      }
    } catch (IOException e) {
      throw notMade(e, " Connect to it instead, or choose another name.");
    }
  }

  /** With a password in the URL, only the owner may read the link. */
  void createLink(String url, boolean hasPassword) throws SQLException {
    FileAttribute<?>[] access =
        hasPassword && folder.getFileSystem().supportedFileAttributeViews().contains("posix")
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
            }
            : new FileAttribute<?>[0];
    try {
      writeProperties("It links to a database on a server.", Map.of("link", url), access);
    } catch (IOException e) {
      throw notMade(e, " Choose another name, or drop it first.");
    }
  }

  private void writeProperties(
      String remark, Map<String, String> entries, FileAttribute<?>... access) throws IOException {
    Properties properties = new Properties();
    properties.setProperty("format", String.valueOf(FORMAT_VERSION));
    properties.putAll(entries);
    Files.createDirectories(folder);
    Set<StandardOpenOption> durableAndNew =
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    try (OutputStream out =
        Channels.newOutputStream(Files.newByteChannel(file, durableAndNew, access))) {
      properties.store(out, " A Rowhold environment. " + remark);
    }
  }

  private SQLException notMade(IOException failure, String ifItExists) {
    return failure instanceof FileAlreadyExistsException && exists()
        ? Condition.ENVIRONMENT_EXISTS.error(
            "The environment " + folder + " exists already." + ifItExists, failure)
        : Condition.CANNOT_CONNECT.error(
            "The environment " + folder + " can't be made: " + TextFiles.reason(failure) + ".",
            failure);
  }

  private void requireKnownFormat(String format) throws SQLException {
    if (!format.equals(String.valueOf(FORMAT_VERSION))) {
      throw Condition.CANNOT_CONNECT.error(
          file
              + (!format.matches("[0-9]+")
                  ? " is damaged: it lacks its format version, a line like format=1. Correct it, or restore it from a backup."
                  : " has format version "
                      + format
                      + ", and this Rowhold reads version "
                      + FORMAT_VERSION
                      + ". Use a later Rowhold, or restore the file from a backup if it is damaged."));
    }
  }
}
