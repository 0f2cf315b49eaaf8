package io.rowhold.internal.engine;

import java.nio.file.Path;
import java.util.Map;

/** Where a database is. Its {@code toString} is fit for messages: it never holds a password. */
public sealed interface Address {
  /** May stand before a folder or {@code mem:}, for libraries that look for the engine in a URL. */
  String EMBEDDED = "h2:";

  /** What a connection to it is called unless it is given a name. */
  String defaultName();

  record Memory(String name) implements Address {
    @Override
    public String defaultName() {
      return name;
    }

    @Override
    public String toString() {
      return "mem:" + name;
    }
  }

  /** An absolute folder that exists. The engine chooses the names of its files there. */
  record Folder(Path path) implements Address {
    @Override
    public String defaultName() {
      return String.valueOf(path.getFileName());
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /**
   * A database on a server.
   *
   * @param hosts one or more of host and port, as in a URL
   * @param database decoded
   * @param options decoded; may hold a password
   */
  record Server(String scheme, String hosts, String database, Map<String, String> options)
      implements Address {
    @Override
    public String defaultName() {
      return database;
    }

    @Override
    public String toString() {
      return scheme + "://" + hosts + "/" + database;
    }
  }
}
