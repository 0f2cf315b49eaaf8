package io.rowhold.cli.shell;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What the shell asks of its session, without disturbing a transaction. */
final class SessionView {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "rowhold");
  private static final String[] TABLE_TYPES = {
    "TABLE", "BASE TABLE", "PARTITIONED TABLE", "VIEW", "MATERIALIZED VIEW"
  };

  /** A row of SHOW CONNECTIONS. */
  record ConnectionState(String name, boolean current, boolean inTransaction) {}

  private final SessionRuntime session;

  SessionView(SessionRuntime session) {
    this.session = session;
  }

  List<ConnectionState> connections() throws SQLException {
    Request show =
        Request.of(SessionRuntime.parse("SHOW CONNECTIONS").get(0), Arguments.NONE, warning -> {});
    try (Rows rows = requireNonNull(session.execute(show).rows())) {
      List<String> labels = rows.columns().stream().map(ResultColumn::label).toList();
      List<ConnectionState> states = new ArrayList<>();
      for (var row = rows.next(); row != null; row = rows.next()) {
        states.add(
            new ConnectionState(
                String.valueOf(row[labels.indexOf("name")]),
                Objects.equals(row[labels.indexOf("current")], true),
                Objects.equals(row[labels.indexOf("in_transaction")], true)));
      }
      return states;
    }
  }

  /** The users' tables and views on the current connection, as they are typed. */
  List<String> tables() throws SQLException {
    return session.inspect(
        driver -> {
          List<String> names = new ArrayList<>();
          String usualSchema = driver.getSchema();
          try (ResultSet tables = driver.getMetaData().getTables(null, null, "%", TABLE_TYPES)) {
            while (tables.next()) {
              String schema = tables.getString("TABLE_SCHEM");
              if (!SYSTEM_SCHEMAS.contains(schema)) {
                names.add(
                    (schema.equals(usualSchema) ? "" : asWritten(schema) + ".")
                        + asWritten(tables.getString("TABLE_NAME")));
              }
            }
          }
          return names;
        });
  }

  private static String asWritten(String name) {
    return name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }
}
