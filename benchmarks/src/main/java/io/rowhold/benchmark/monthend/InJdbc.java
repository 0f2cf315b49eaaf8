package io.rowhold.benchmark.monthend;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plain loop with a savepoint for each row. Through Rowhold it has a positioned write, and its
 * twin for pgjdbc writes by key. A team without Rowhold's counter would count inside its INSERT.
 */
public final class InJdbc {
  private static final String NUMBERED_BY_COUNTER =
      "INSERT INTO invoice (entity, subscription, issued, net, tax) VALUES (?, ?, ?, ?, ?)";
  private static final String NUMBERED_BY_HAND =
      """
      WITH drawn AS (UPDATE series SET last = last + 1 WHERE entity = ? RETURNING entity, last)
      INSERT INTO invoice (entity, code, subscription, issued, net, tax)
      SELECT entity, entity || '-2031-' || lpad(last::text, 6, '0'), ?, ?, ?, ? FROM drawn
      """;
  private static final String LINE = "INSERT INTO invoice_line VALUES (?, ?, ?, ?, ?, ?)";

  private final Connection connection;
  private final boolean positioned;
  private final String invoice;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  private InJdbc(Connection connection, boolean positioned, String invoice) {
    this.invoice = invoice;
    this.connection = connection;
    this.positioned = positioned;
  }

  public static void positioned(Connection connection) throws SQLException {
    new InJdbc(connection, true, NUMBERED_BY_COUNTER).run();
  }

  public static void keyed(Connection connection) throws SQLException {
    new InJdbc(connection, false, NUMBERED_BY_COUNTER).run();
  }

  public static void keyedAndNumberedByHand(Connection connection) throws SQLException {
    new InJdbc(connection, false, NUMBERED_BY_HAND).run();
  }

  private void run() throws SQLException {
    connection.setAutoCommit(false);
    try (Statement query =
            connection.createStatement(
                ResultSet.TYPE_FORWARD_ONLY,
                positioned ? ResultSet.CONCUR_UPDATABLE : ResultSet.CONCUR_READ_ONLY,
                ResultSet.HOLD_CURSORS_OVER_COMMIT);
        ResultSet due =
            query.executeQuery(
                Bill.DUE + "ORDER BY s.id" + (positioned ? " FOR UPDATE OF s" : ""))) {
      for (int done = 1; due.next(); done++) {
        int id = due.getInt("id");
        Savepoint start = connection.setSavepoint();
        try {
          bill(id, due);
        } catch (SQLException e) {
          connection.rollback(start);
          bound("INSERT INTO billing_error VALUES (?, ?)", id, e.getSQLState()).executeUpdate();
        }
        connection.releaseSavepoint(start);
        if (done % Bill.ROWS_PER_COMMIT == 0) {
          connection.commit();
        }
      }
    }
    connection.commit();
  }

  private void bill(int id, ResultSet due) throws SQLException {
    BigDecimal rate;
    try (ResultSet found = bound(Bill.RATE, due.getString("country")).executeQuery()) {
      rate = found.next() ? found.getBigDecimal(1) : null;
    }
    Bill bill = Bill.of(due);

    bound(invoice, due.getString("entity"), id, bill.until(), bill.net(), bill.tax(rate))
        .executeUpdate();
    bound(LINE, id, bill.until(), 1, due.getString("name") + " tariff", 1, bill.base())
        .executeUpdate();
    bound(LINE, id, bill.until(), 2, "Seats", due.getInt("seats"), bill.extra()).executeUpdate();
    if (positioned) {
      due.updateObject("billed_until", bill.until());
      due.updateRow();
    } else {
      bound("UPDATE subscription SET billed_until = ? WHERE id = ?", bill.until(), id)
          .executeUpdate();
    }
  }

  private PreparedStatement bound(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null) {
        statement.setBigDecimal(i + 1, null);
      } else {
        statement.setObject(i + 1, values[i]);
      }
    }
    return statement;
  }
}
