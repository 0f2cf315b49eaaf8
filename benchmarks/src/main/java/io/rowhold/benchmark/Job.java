package io.rowhold.benchmark;

import static java.util.Objects.requireNonNull;

import io.rowhold.testing.postgres.Relay;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/**
 * A row-by-row job, written for Rowhold and in PL/pgSQL. Each run has a new database and a new
 * connection, so it pays for all that Rowhold must find out about the tables.
 *
 * @param server the locator of a database from which others can be made
 */
record Job(String name, String server) {
  /** How long the CALL took, and a digest of the data that it left. */
  record Run(double millis, String result, int roundTrips) {}

  /** Which of the two, and how it connects. */
  record Way(String file, String scheme, String options, boolean countsTrips) {
    static final Way PLPGSQL = new Way("plpgsql", "jdbc:", "", false);

    static Way rowhold(String options) {
      return new Way("rowhold", "jdbc:rowhold:", "&dialect=portable&" + options, false);
    }

    /** It goes through a relay, so its time means nothing. */
    Way counted() {
      return new Way(file, scheme, options, true);
    }
  }

  Run run(Way way, int rows) throws IOException, SQLException {
    String database = "job_" + UUID.randomUUID().toString().substring(0, 8);
    String locator = server.replaceFirst("(//[^/]*/)[^?]*", "$1" + database);
    execute("jdbc:" + server, "CREATE DATABASE " + database);
    try {
      execute("jdbc:" + locator, read("tables").replace("{rows}", Integer.toString(rows)));
      execute(way.scheme + locator + way.options, read(way.file));
      try (Relay relay = new Relay(locator);
          Connection connection =
              DriverManager.getConnection(
                  way.scheme + (way.countsTrips ? relay.locator() : locator) + way.options);
          Statement call = connection.createStatement()) {
        int tripsBefore = way.countsTrips ? relay.roundTrips() : 0;
        long startNanos = System.nanoTime();
        call.execute("CALL job()");
        double millis = (System.nanoTime() - startNanos) / 1e6;
        return new Run(
            millis, result(locator), way.countsTrips ? relay.roundTrips() - tripsBefore : 0);
      }
    } finally {
      execute("jdbc:" + server, "DROP DATABASE " + database + " WITH (FORCE)");
    }
  }

  private String result(String locator) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + locator);
        Statement query = connection.createStatement();
        ResultSet row = query.executeQuery(read("result"))) {
      row.next();
      return row.getString(1);
    }
  }

  private String read(String file) throws IOException {
    try (InputStream text =
        requireNonNull(Job.class.getResourceAsStream("jobs/" + name + "/" + file + ".sql"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
