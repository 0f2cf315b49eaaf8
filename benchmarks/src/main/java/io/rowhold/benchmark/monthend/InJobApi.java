package io.rowhold.benchmark.monthend;

import io.rowhold.Job;
import io.rowhold.Row;
import io.rowhold.Session;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** The job as Rowhold's manual would have it. */
public final class InJobApi {
  private static final String LINE = "INSERT INTO invoice_line VALUES (:id, ?, ?, ?, ?, ?)";

  private InJobApi() {}

  public static void run(Connection connection) throws SQLException {
    connection
        .unwrap(Session.class)
        .job("month-end 2031-01")
        .over(Bill.DUE)
        .by("id")
        .lookUp("rate", Bill.RATE.replace("?", ":country"))
        .commitEvery(Bill.ROWS_PER_COMMIT)
        .skipLimit(Integer.MAX_VALUE)
        .onError(
            (row, error, out) ->
                out.write("INSERT INTO billing_error VALUES (:id, ?)", error.getSQLState()))
        .run(InJobApi::bill);
  }

  private static void bill(Row due, Job.Output out) throws SQLException {
    List<Row> rates = out.lookUpAll("rate");
    BigDecimal seats = due.getDecimal("seats");
    Bill bill =
        Bill.of(
            due.getDate("billed_until"),
            due.get("ends", LocalDate.class),
            due.getDecimal("monthly"),
            seats.multiply(due.getDecimal("per_seat")));
    out.write(
        "INSERT INTO invoice (subscription, issued, entity, net, tax) VALUES (:id, ?, :entity, ?, ?)",
        bill.until(),
        bill.net(),
        bill.tax(rates.isEmpty() ? null : rates.get(0).getDecimal("rate")));
    out.write(LINE, bill.until(), 1, due.getString("name") + " tariff", 1, bill.base());
    out.write(LINE, bill.until(), 2, "Seats", due.getInt("seats"), bill.extra());
    out.write("UPDATE subscription SET billed_until = ? WHERE id = :id", bill.until());
  }
}
