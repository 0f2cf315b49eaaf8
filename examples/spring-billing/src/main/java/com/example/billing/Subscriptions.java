package com.example.billing;

import io.rowhold.Job;
import io.rowhold.Session;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.time.YearMonth;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Two jobs over all subscriptions, on connections of Spring's pool. */
@Service
public class Subscriptions {
  private final JdbcTemplate jdbc;

  Subscriptions(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  /** Commits as it goes, on two workers. After a crash, the same call bills those that are left. */
  public Job.Summary bill(YearMonth month) {
    return jdbc.execute(
        (Connection connection) ->
            connection
                .unwrap(Session.class)
                .job("subscriptions " + month)
                .over("SELECT id, customer, seats, price FROM subscription")
                .by("id")
                .commitEvery(1_000)
                .workers(2, jdbc.getDataSource())
                .onError(
                    (row, error, out) ->
                        out.write(
                            "INSERT INTO audit (event) VALUES (?)",
                            "Could not bill " + row.getString("customer")))
                .run(
                    (row, out) ->
                        out.write(
                            "INSERT INTO invoice (customer, amount) VALUES (:customer, ?)",
                            row.getDecimal("price").multiply(row.getDecimal("seats")))));
  }

  /** Part of Spring's transaction, so every price rises or none. */
  @Transactional
  public Job.Summary raisePrices(BigDecimal factor) {
    return jdbc.execute(
        (Connection connection) ->
            connection
                .unwrap(Session.class)
                .job("prices")
                .over("SELECT id, price FROM subscription FOR UPDATE")
                .by("id")
                .run(
                    (row, out) ->
                        out.write(
                            "UPDATE subscription SET price = ? WHERE id = :id",
                            row.getDecimal("price")
                                .multiply(factor)
                                .setScale(1, RoundingMode.UP))));
  }
}
