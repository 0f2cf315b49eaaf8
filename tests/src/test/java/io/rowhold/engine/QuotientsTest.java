package io.rowhold.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.postgres.types.Quotients;
import io.rowhold.testing.Environments;
import io.rowhold.testing.Jdbc;
import io.rowhold.testing.OnPostgres;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class QuotientsTest {
  private static final int PAIRS = 20_000;

  @OnPostgres
  void javaGivesTheServersDigitsAndScale(Environments environments) throws SQLException {
    Random random = new Random(Long.getLong("rowhold.seed", 1));
    BigDecimal[] dividends =
        Stream.generate(() -> any(random)).limit(PAIRS).toArray(BigDecimal[]::new);
    BigDecimal[] divisors =
        Stream.generate(() -> any(random))
            .filter(number -> number.signum() != 0)
            .limit(PAIRS)
            .toArray(BigDecimal[]::new);
    try (Connection server = DriverManager.getConnection("jdbc:" + environments.locator());
        PreparedStatement query =
            server.prepareStatement("SELECT (a / b)::text FROM unnest(?, ?) AS pair (a, b)")) {
      query.setArray(1, server.createArrayOf("numeric", dividends));
      query.setArray(2, server.createArrayOf("numeric", divisors));

      assertThat(
              IntStream.range(0, PAIRS)
                  .mapToObj(i -> Quotients.of(dividends[i], divisors[i]).toPlainString())
                  .toList())
          .isEqualTo(Jdbc.rows(query.executeQuery()));
    }
  }

  /** Short numbers are often alike in their first digits, where the estimate turns. */
  private static BigDecimal any(Random random) {
    BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 5 : 120), random);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        random.nextInt(random.nextBoolean() ? 5 : 30));
  }
}
