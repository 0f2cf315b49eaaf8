package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnBothEngines;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.BatchUpdateException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The portable dialect does what the Javadoc of java.sql says. */
class JdbcContractTest {
  private static final Set<String> WORK_WHEN_CLOSED =
      Set.of(
          "close",
          "isClosed",
          "isValid",
          "abort",
          "beginRequest",
          "unwrap",
          "isWrapperFor",
          "enquoteLiteral",
          "enquoteNCharLiteral",
          "enquoteIdentifier",
          "isSimpleIdentifier");

  @OnBothEngines
  void everyMethodOfAClosedObjectThrows(Environments environments) throws SQLException {
    Connection connection = Parts.in(environments).connection();
    String query = "SELECT id FROM parts";
    CallableStatement call = connection.prepareCall("CALL p(?)");
    Statement statement = connection.createStatement();
    statement.executeUpdate("DELETE FROM parts WHERE id = 3", Statement.RETURN_GENERATED_KEYS);
    List<ResultSet> results =
        List.of(
            statement.getGeneratedKeys(),
            connection.createStatement().executeQuery(query),
            connection
                .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                .executeQuery(query),
            connection
                .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
                .executeQuery(query));
    connection.close();

    assertThat(survivors(Connection.class, connection)).isEmpty();
    assertThat(survivors(Statement.class, statement)).isEmpty();
    assertThat(survivors(CallableStatement.class, call)).isEmpty();
    assertThat(results)
        .allSatisfy(result -> assertThat(survivors(ResultSet.class, result)).isEmpty());
  }

  @OnBothEngines
  void metadataRefusesAPositionThatIsNotThere(Environments environments) throws SQLException {
    PreparedStatement query =
        Parts.in(environments).connection().prepareStatement("SELECT id FROM parts");
    assertThat(survivors(ParameterMetaData.class, query.getParameterMetaData()))
        .containsExactly("getParameterCount");
    assertThat(survivors(ResultSetMetaData.class, query.executeQuery().getMetaData()))
        .containsExactly("getColumnCount");
  }

  @OnBothEngines
  void underAutoCommitOnlyABegunTransactionCanBeEnded(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments);
    Connection connection = parts.connection();
    assertFails("HY010", connection::commit);
    assertFails("HY010", connection::rollback);
    assertFails("HY010", connection::setSavepoint);
    Jdbc.execute(connection, "BEGIN WORK", "DELETE FROM parts");
    assertFails("HY010", () -> connection.setReadOnly(true));
    connection.rollback();
    assertThat(parts.committed()).hasSize(3);
  }

  @OnBothEngines
  void escapesBecomePortableSql(Environments environments) throws SQLException {
    Connection connection = Parts.in(environments).connection();
    assertThat(
            Jdbc.rows(
                connection,
                """
        LOCKING parts FOR READ
        SELECT {d '2031-01-02'}, {t '10:00:00'}, {ts '2031-01-02 10:00:00.5'}, '😀{d}', a.id /* {fn */
        FROM {oj parts a LEFT OUTER JOIN parts b ON b.id = a.id + 3}
        WHERE 'a_' LIKE 'a!_'{escape '!'}ORDER BY a.id {limit 1 offset 1}"""))
        .containsExactly("2031-01-02|10:00:00|2031-01-02 10:00:00.5|😀{d}|2");
    assertThat(
            Jdbc.rows(
                connection,
                """
        SELECT {fn ucase({fn substring('abcd', 2, 2)})}, {fn lcase('A')}, {fn char(65)}, {fn char_length('ab')},
          {fn left('abc', 1)}, {fn right('abc', 1)}, {fn ltrim({fn rtrim(' a ')})}, {fn replace('aba', 'a', 'c')},
          {fn ifnull(NULL, 'x')}"""))
        .containsExactly("BC|a|A|2|a|c|a|cbc|x");
    ResultSet numbers =
        connection
            .createStatement()
            .executeQuery(
                """
        SELECT {fn abs(-1)}, {fn ceiling(1.5)}, {fn floor(3.5)}, {fn log({fn exp(4)})}, {fn log10(100000)}, {fn mod(13, 7)},
          {fn round(6.5, 0)}, {fn power(2, 3)}, {fn sqrt(81)}, {fn truncate(10.9, 0)}, {fn month({d '2031-11-12'})},
          {fn dayofmonth({d '2031-11-12'})}, {fn hour({t '13:14:00'})}, {fn minute({t '13:14:00'})}, {fn year({d '2015-01-01'})} - 2000""");
    numbers.next();
    for (int column = 1; column <= 15; column++) {
      assertThat(numbers.getInt(column)).isEqualTo(column);
    }
    assertThat(connection.nativeSQL("{call p(?)}").strip()).isEqualTo("CALL p(?)");
    assertFails("42601", () -> connection.nativeSQL("SELECT {d '2031-01-02'"));
  }

  @OnBothEngines
  void aTimestampKeepsItsCalendarsReadingOrItsInstant(Environments environments)
      throws SQLException {
    Connection connection = environments.connect(environments.locator());
    Jdbc.execute(
        connection,
        "CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, plain TIMESTAMP, zoned TIMESTAMP WITH TIME ZONE)");
    Calendar nepal = Calendar.getInstance(TimeZone.getTimeZone("Asia/Kathmandu"));
    Timestamp noon = Timestamp.from(Instant.parse("2031-06-01T12:00:00Z"));
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)");
    insert.setTimestamp(2, noon, nepal);
    insert.setTimestamp(3, noon, nepal);
    insert.setInt(1, 0);
    insert.execute();
    for (int id = 1; id < 200; id++) {
      insert.setInt(1, id);
      insert.addBatch();
    }
    insert.executeBatch();

    PreparedStatement query =
        connection.prepareStatement(
            "SELECT MIN(plain), MAX(zoned), COUNT(*) FROM t WHERE plain = ? AND ? = zoned AND COALESCE(?, zoned) = CAST(? AS TIMESTAMP WITH TIME ZONE) AND zoned = ?");
    for (int index = 1; index < 5; index++) {
      query.setTimestamp(index, noon, nepal);
    }
    query.setObject(5, noon.toInstant());
    ResultSet row = query.executeQuery();
    row.next();
    assertThat(row.getString(1)).isEqualTo("2031-06-01 17:45:00");
    assertThat(List.of(row.getTimestamp(1, nepal), row.getTimestamp(2, nepal), row.getTimestamp(2)))
        .containsOnly(noon);
    assertThat(row.getInt(3)).isEqualTo(200);

    Jdbc.execute(
        connection, "CREATE PROCEDURE p (INOUT moment TIMESTAMP WITH TIME ZONE) BEGIN END");
    CallableStatement call = connection.prepareCall("CALL p(?)");
    call.setTimestamp(1, noon, nepal);
    call.execute();
    assertThat(call.getTimestamp(1)).isEqualTo(noon);
  }

  @Test
  void aTimestampInAnHourThatOccursTwiceKeepsItsInstant() throws SQLException {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      for (String text : List.of("2030-10-27T00:30:00Z", "2030-10-27T01:30:00Z")) {
        Object value = JavaValues.from(Timestamp.from(Instant.parse(text)));
        assertThat(JavaValues.as(value, Instant.class)).hasToString(text);
        assertThat(JavaValues.as(value, LocalDateTime.class)).hasToString("2030-10-27T02:30");
      }
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @OnBothEngines
  void aStatementsSettingsReachItsResults(Environments environments) throws SQLException {
    Statement statement = environments.connect(environments.locator()).createStatement();
    statement.setMaxFieldSize(2);
    statement.setFetchSize(7);
    ResultSet row = statement.executeQuery("SELECT 'abc', 12345");
    assertThat(row.getFetchSize()).isEqualTo(7);
    assertThat(Jdbc.rows(row)).containsExactly("ab|12345");
    assertFails("HY024", () -> statement.setFetchDirection(0));
    assertFails("HY024", () -> statement.execute(null));
    assertThat(row.isClosed()).isTrue();
  }

  @OnBothEngines
  void aQueryInABatchFailsTheBatchBeforeItRuns(Environments environments) throws SQLException {
    Parts parts = Parts.in(environments);
    Statement statement = parts.connection().createStatement();
    statement.addBatch("DELETE FROM parts");
    statement.addBatch("SELECT id FROM parts");
    assertThat((Throwable) assertFails("HY010", statement::executeBatch))
        .isInstanceOf(BatchUpdateException.class);
    assertThat(parts.committed()).hasSize(3);
  }

  @OnBothEngines
  void objectsFollowTheTypeThatTheProgramStates(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    Jdbc.execute(
        connection,
        "CREATE PROCEDURE p (IN t VARCHAR(9), OUT n INTEGER) BEGIN SET n = CHAR_LENGTH(t); END");
    CallableStatement call = connection.prepareCall("{call p(?, ?)};");
    call.setObject(1, new StringReader("abcdef"), Types.VARCHAR, 4);
    call.registerOutParameter(2, Types.BIGINT);
    call.execute();
    assertThat(call.getObject(2)).isEqualTo(4L);
  }

  @OnBothEngines
  void theCatalogueListsStoredProcedures(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    DatabaseMetaData catalogue = connection.getMetaData();
    assertThat(Jdbc.rows(catalogue.getProcedures(null, "public", null))).isEmpty();
    Jdbc.execute(
        connection,
        "CREATE PROCEDURE Add_Tax (IN net DECIMAL(8,2), OUT note VARCHAR(9)) BEGIN SET note = 'x'; END",
        "CREATE PROCEDURE addXtax () BEGIN END");

    assertThat(Jdbc.rows(catalogue.getProcedures(null, "public", "add_tax")))
        .map(row -> row.split("\\|")[2])
        .containsExactly("add_tax", "addxtax");
    assertThat(Jdbc.rows(catalogue.getProcedureColumns(null, null, "add\\_tax", null)))
        .map(row -> row.substring(row.indexOf('|') + 1))
        .containsExactly(
            "public|add_tax|net|1|3|DECIMAL|8|NULL|2|10|1|NULL|NULL|NULL|NULL|NULL|1|YES|add_tax",
            "public|add_tax|note|4|12|VARCHAR|9|NULL|0|NULL|1|NULL|NULL|NULL|NULL|NULL|2|YES|add_tax");
    assertThat(Jdbc.rows(catalogue.getProcedureColumns(null, null, "add%", "no%")))
        .singleElement()
        .asString()
        .contains("|note|");
    assertThat(Jdbc.rows(catalogue.getProcedureColumns(null, null, null, null)))
        .anyMatch(row -> row.contains("|net|"));
  }

  @OnBothEngines
  void aDuplicateKeyIsQuotedPlainly(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    String insert = "INSERT INTO t VALUES ('ab', 1)";
    Jdbc.execute(
        connection,
        "CREATE TABLE t (a CHAR(4) NOT NULL, b DECIMAL(5) NOT NULL, PRIMARY KEY (a, b))",
        insert);
    assertThat(assertFails("23505", () -> Jdbc.execute(connection, insert)).getMessage())
        .contains("ab")
        .doesNotContain("CAST");
  }

  @OnBothEngines
  void unknownClientInformationOnlyWarns(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    connection.setClientInfo("ApplicationName", "billing");
    assertThat(connection.getWarnings().getMessage()).contains("ApplicationName");
    assertThat(connection.getMetaData().getClientInfoProperties().next()).isFalse();
  }

  @OnBothEngines
  void anAbortedConnectionIsClosedAtOnceAndRollsBack(Environments environments)
      throws SQLException {
    Parts parts = Parts.in(environments);
    Jdbc.execute(parts.connection(), "BEGIN WORK", "DELETE FROM parts");
    List<Runnable> later = new ArrayList<>();
    parts.connection().abort(later::add);
    assertThat(parts.connection().isClosed()).isTrue();
    assertFails("08003", parts.connection()::commit);
    later.forEach(Runnable::run);
    assertThat(parts.other().createStatement().executeUpdate("DELETE FROM parts")).isEqualTo(3);
  }

  /**
   * The methods that throw no SQLException when each is called with harmless values, and with 1000
   * for a number.
   */
  private static List<String> survivors(Class<?> type, Object target) {
    return Stream.of(type.getMethods())
        .filter(
            method ->
                !WORK_WHEN_CLOSED.contains(method.getName())
                    && !Modifier.isStatic(method.getModifiers()))
        .filter(method -> !fails(method, target))
        .map(Method::getName)
        .toList();
  }

  private static boolean fails(Method method, Object target) {
    Map<Class<?>, Object> samples =
        Map.of(
            int.class,
            1000,
            String.class,
            "id",
            Map.class,
            Map.of(),
            Class.class,
            String.class,
            Properties.class,
            new Properties(),
            SQLType.class,
            JDBCType.INTEGER);
    Object[] arguments =
        Stream.of(method.getParameterTypes())
            .map(type -> samples.getOrDefault(type, Array.get(Array.newInstance(type, 1), 0)))
            .toArray();
    Throwable thrown = catchThrowable(() -> method.invoke(target, arguments));
    return thrown != null && thrown.getCause() instanceof SQLException;
  }
}
