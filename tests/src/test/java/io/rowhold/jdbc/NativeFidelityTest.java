package io.rowhold.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PGobject;

/** Runs each program with and without {@code rowhold:} in its URL. It must see no difference. */
class NativeFidelityTest {
  private interface Program {
    void run(Client client) throws Exception;
  }

  /** A connection, and all that a program has seen through it. */
  private record Client(Connection connection, List<String> seen) {
    void note(Callable<Object> call) {
      try {
        Object result = call.call();
        seen.add(String.valueOf(result instanceof ResultSet rows ? Jdbc.rows(rows) : result));
      } catch (SQLException e) {
        seen.add(e.getClass().getName() + " " + e.getSQLState() + " " + e.getMessage());
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }

    void sql(String... texts) {
      for (String text : texts) {
        note(
            () -> {
              try (Statement statement = connection.createStatement()) {
                Object result =
                    statement.execute(text)
                        ? Jdbc.rows(statement.getResultSet())
                        : statement.getUpdateCount();
                return text + " -> " + result + " " + statement.getWarnings();
              }
            });
      }
    }

    void commit() {
      note(
          () -> {
            connection.commit();
            return "committed";
          });
    }
  }

  private static void assertSame(Environments environments, String options, Program program)
      throws Exception {
    List<List<String>> seen = new ArrayList<>();
    for (String prefix : List.of("jdbc:", "jdbc:rowhold:")) {
      try (Connection connection =
          DriverManager.getConnection(prefix + environments.locator() + options)) {
        Client client = new Client(connection, new ArrayList<>());
        client.sql(
            "CREATE TABLE t (id serial PRIMARY KEY, n int)", "INSERT INTO t (n) VALUES (10), (20)");
        program.run(client);
        client.sql("SELECT * FROM t ORDER BY id");
        seen.add(client.seen());
      }
    }
    assertThat(seen.get(1)).containsExactlyElementsOf(seen.get(0));
  }

  @OnPostgres
  void sqlThatLooksLikeRowholdsStaysTheServers(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client ->
            client.sql(
                "SELECT 7 / 2, 'a' = 'A', E'it\\'s; NEXT VALUE FOR x', $q$ ; OPEN c $q$, '{\"a\": 1}'::jsonb ? 'a'",
                "SELECT s.nextval FROM (SELECT 1 AS nextval) s",
                "SEL 1",
                "SELECT 'open",
                "",
                "-- nothing",
                "SET connection.label = 'x'",
                "SHOW connection.label",
                "SELECT {fn ucase('a')}",
                "INSERT INTO t VALUES (1, 0) ON CONFLICT (id) DO UPDATE SET n = t.n + 1 RETURNING n",
                "INSERT INTO t VALUES (1, 0)",
                "VACUUM t",
                "CREATE INDEX CONCURRENTLY ON t (n)",
                "LOCK TABLE t",
                "DO $$ BEGIN RAISE NOTICE 'hello'; END $$",
                "PREPARE p AS SELECT 1",
                "EXECUTE p",
                "CREATE PROCEDURE q(INOUT x int) LANGUAGE plpgsql AS $$ BEGIN x := x + 1; COMMIT; END $$",
                "CALL q(1)",
                "CALL missing()",
                "DROP PROCEDURE q",
                "DISCARD ALL",
                "SELECT 1; SELECT 2",
                "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; END",
                "SELECT f()"));
  }

  @OnPostgres
  void transactionsAreSteeredAsWritten(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client -> {
          client.sql(
              "BEGIN ISOLATION LEVEL SERIALIZABLE",
              "SHOW transaction_isolation",
              "DELETE FROM t WHERE id = 1",
              "SAVEPOINT a",
              "DELETE FROM t",
              "SAVEPOINT a",
              "SELECT 1 / 0",
              "SELECT 1",
              "ROLLBACK TO a",
              "RELEASE a",
              "ROLLBACK TO a",
              "COMMIT AND CHAIN",
              "DELETE FROM t",
              "ABORT",
              "COMMIT",
              "BEGIN; INSERT INTO t (n) VALUES (3); SAVEPOINT b",
              "DELETE FROM t",
              "ROLLBACK TO b",
              "END",
              "SAVEPOINT c");
          client.commit();
          client.note(client.connection()::getAutoCommit);
        });
  }

  @OnPostgres
  void theServersCursorsNeedNoOpen(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client ->
            client.sql(
                "BEGIN",
                "DECLARE c CURSOR FOR SELECT id FROM t ORDER BY id FOR UPDATE",
                "FETCH c",
                "UPDATE t SET n = 0 WHERE CURRENT OF c",
                "FETCH FORWARD 5 FROM c",
                "CLOSE c",
                "DECLARE h SCROLL CURSOR WITH HOLD FOR SELECT n FROM t ORDER BY id",
                "COMMIT",
                "MOVE LAST IN h",
                "FETCH PRIOR FROM h",
                "CLOSE ALL",
                "FETCH h"));
  }

  @OnPostgres
  void anErrorAbortsTheTransactionUnlessAutosaveIsOn(Environments environments) throws Exception {
    for (String options : List.of("", "&autosave=always")) {
      assertSame(
          environments,
          options,
          client -> {
            client.connection().setAutoCommit(false);
            client.sql("DELETE FROM t WHERE id = 1");
            Savepoint savepoint = client.connection().setSavepoint();
            client.sql("SELECT 1 / 0", "SELECT 1");
            client.connection().rollback(savepoint);
            client.commit();
            client.sql("DELETE FROM t", "SELECT 1 / 0", "CALL missing()");
            client.commit();
          });
    }
  }

  @OnPostgres
  void isolationReadOnlyAndNamesAreTheDrivers(Environments environments) throws Exception {
    assertSame(
        environments,
        "&options=-c%20default_transaction_isolation=serializable",
        client -> {
          Connection connection = client.connection();
          client.note(connection::getTransactionIsolation);
          client.note(connection.getMetaData()::getDatabaseProductName);
          client.note(() -> connection.getMetaData().getConnection().equals(connection));
          Map<String, String> reported = ((PGConnection) connection).getParameterStatuses();
          connection.setClientInfo("ApplicationName", "billing");
          connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
          connection.setAutoCommit(false);
          connection.setReadOnly(true);
          client.sql("SHOW transaction_isolation", "DELETE FROM t");
          connection.rollback();
          client.note(connection::getClientInfo);
          client.note(reported::toString);
          connection.setSchema("pg_catalog");
          client.note(connection::getSchema);
          connection.rollback();
        });
  }

  @OnPostgres
  void parametersKeysAndBatchesAreTheDrivers(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client -> {
          Connection connection = client.connection();
          PreparedStatement query = connection.prepareStatement("SELECT ?, ?, ?::jsonb ?? 'a'");
          PGobject json = new PGobject();
          json.setType("jsonb");
          json.setValue("{\"a\": 1}");
          query.setArray(1, connection.createArrayOf("int4", new Integer[] {1, 2}));
          query.setObject(2, json);
          query.setCharacterStream(3, new StringReader("{}"));
          ((PGStatement) query).setPrepareThreshold(1);
          ResultSet row = query.executeQuery();
          row.next();
          client.note(
              () ->
                  List.of(
                      row.unwrap(PgResultSet.class).getClass(),
                      row.getObject(1).getClass(),
                      row.getObject(2),
                      row.getObject(3)));

          PreparedStatement insert =
              connection.prepareStatement(
                  "INSERT INTO t (n) VALUES (?)", Statement.RETURN_GENERATED_KEYS);
          for (int n = 0; n < 3; n++) {
            insert.setInt(1, n);
            insert.addBatch();
          }
          client.note(() -> Arrays.toString(insert.executeBatch()));
          client.note(insert::getGeneratedKeys);
          Statement texts = connection.createStatement();
          texts.addBatch("DELETE FROM t WHERE id = 2");
          texts.addBatch("INSERT INTO t VALUES (1, 0)");
          client.note(texts::executeBatch);

          CallableStatement call = connection.prepareCall("{? = call upper(?)}");
          call.registerOutParameter(1, Types.VARCHAR);
          call.setString(2, "a");
          call.execute();
          client.note(() -> call.getString(1));
        });
  }

  @OnPostgres
  void copyLargeObjectsAndNotificationsWork(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client -> {
          Connection connection = client.connection();
          PGConnection driver = (PGConnection) connection;
          client.sql("LISTEN news", "NOTIFY news, 'first'");
          client.note(() -> driver.getNotifications()[0].getParameter());
          driver.getCopyAPI().copyIn("COPY t FROM STDIN", new StringReader("7\t70\n"));
          connection.setAutoCommit(false);
          driver.getCopyAPI().copyIn("COPY t FROM STDIN", new StringReader("8\t80\n"));
          connection.rollback();
          PreparedStatement echo = connection.prepareStatement("SELECT lo_get(?::oid)");
          echo.setBlob(1, new ByteArrayInputStream(new byte[] {1, 2}));
          client.note(echo::executeQuery);
          connection.setAutoCommit(true);
        });
  }

  @OnPostgres
  void timeoutsAndALostConnectionGiveTheDriversErrors(Environments environments) throws Exception {
    assertSame(
        environments,
        "",
        client -> {
          client.sql("SET statement_timeout = 50", "SELECT pg_sleep(5)", "RESET ALL");
          Statement statement = client.connection().createStatement();
          statement.setQueryTimeout(1);
          client.note(() -> statement.execute("SELECT pg_sleep(5)"));
          client.sql("SELECT pg_terminate_backend(pg_backend_pid())");
          client.note(client.connection()::isClosed);
        });
  }
}
