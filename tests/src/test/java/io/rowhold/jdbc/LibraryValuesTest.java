package io.rowhold.jdbc;

import static io.rowhold.testing.Jdbc.assertFails;
import static io.rowhold.testing.Jdbc.execute;
import static io.rowhold.testing.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetTime;
import java.util.Map;
import java.util.UUID;

/** Values that libraries give and ask for in the portable dialect, and programs seldom do. */
class LibraryValuesTest {
  private static final Map<String, Object[]> ARRAYS =
      Map.of(
          "INTEGER", new Object[] {1, null, -3},
          "BIGINT", new Object[] {},
          "DECIMAL(9,2)", new Object[] {new BigDecimal("1.25"), new BigDecimal("-0.01")},
          "BOOLEAN", new Object[] {true, false},
          "VARCHAR(20)", new Object[] {"a, b", "", "NULL", null, " {\"\\'} "},
          "BYTEA", new Object[] {new byte[] {0, -1}},
          "UUID", new Object[] {new UUID(1, 2)},
          "TIMESTAMP", new Object[] {Timestamp.valueOf("2031-01-02 03:04:05.678")});

  @OnBothEngines
  void anArrayComesBackAsItWent(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    for (Map.Entry<String, Object[]> array : ARRAYS.entrySet()) {
      execute(connection, "CREATE TABLE t (a " + array.getKey() + " ARRAY)");
      try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
        insert.setArray(1, connection.createArrayOf(array.getKey(), array.getValue()));
        insert.executeUpdate();
      }
      try (PreparedStatement query = connection.prepareStatement("SELECT a FROM t");
          ResultSet result = query.executeQuery()) {
        result.next();
        assertThat(result.getArray(1).getArray()).as(array.getKey()).isEqualTo(array.getValue());
      }
      execute(connection, "DROP TABLE t");
    }
  }

  @OnBothEngines
  void aJavaArrayIsAValueAndItsTextIsTheSameOnBothEngines(Environments environments)
      throws SQLException {
    Connection connection = environments.connect(environments.locator());
    try (PreparedStatement query = connection.prepareStatement("SELECT ?, 5 WHERE 2 = ANY (?)")) {
      query.setObject(1, new String[][] {{"a b", null}, {"c", "d"}});
      query.setObject(2, new Integer[] {1, 2});
      ResultSet result = query.executeQuery();
      result.next();
      assertThat(result.getString(1)).isEqualTo("{{\"a b\",NULL},{c,d}}");
      assertThat(result.getArray(1).getBaseType()).isEqualTo(Types.VARCHAR);
      assertThat(result.getArray(1).getArray(2, 9)).isEqualTo(new Object[][] {{"c", "d"}});
      assertFails("22018", () -> result.getArray(2));
    }
    assertThatThrownBy(() -> connection.createArrayOf("INTEGER) + (1", new Object[0]))
        .hasMessageContaining("not the name of a type");
  }

  @OnBothEngines
  void aNewBlobGrowsAndATimeKeepsItsZone(Environments environments) throws Exception {
    Connection connection = environments.connect(environments.locator());
    execute(connection, "CREATE TABLE t (b BLOB, z TIME(3) WITH TIME ZONE)");
    Blob blob = connection.createBlob();
    blob.setBytes(1, new byte[] {1, 2});
    blob.setBinaryStream(2).write(new byte[] {3, 4, 5});
    blob.truncate(3);
    OffsetTime time = OffsetTime.parse("17:00:00.5+02:00");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?) RETURNING z")) {
      insert.setBlob(1, blob);
      insert.setObject(2, time);
      ResultSet result = insert.executeQuery();
      result.next();
      assertThat(result.getObject(1, OffsetTime.class)).isEqualTo(time);
    }
    assertThat(rows(connection, "SELECT b FROM t")).containsExactly("\\x010304");
  }

  @OnBothEngines
  void aDrawNeedsNoBracketsAfterValues(Environments environments) throws SQLException {
    Connection connection = environments.connect(environments.locator());
    execute(connection, "CREATE SEQUENCE ids START WITH 7");
    assertThat(rows(connection, "VALUES NEXT VALUE FOR ids")).containsExactly("7");
  }
}
