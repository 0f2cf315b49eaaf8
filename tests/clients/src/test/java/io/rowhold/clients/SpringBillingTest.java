package io.rowhold.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.billing.Billing;
import com.example.billing.BillingApplication;
import com.example.billing.LateFees;
import com.example.billing.Subscriptions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** The example service: Spring Boot, HikariCP, Hibernate and Flyway, all through Rowhold's URL. */
class SpringBillingTest {
  @RegisterExtension final Database database = new Database();

  @Test
  void theProgramBillsAndCharges() throws SQLException {
    BillingApplication.main(new String[] {"--spring.datasource.url=" + database.url()});
    assertThat(database.column("SELECT number || ' ' || fee FROM invoice ORDER BY id"))
        .containsExactly("INV-00001 2.40", "INV-00002 1.61");
  }

  @Test
  void aFailedInvoiceLeavesItsAuditAndNoGap() throws SQLException {
    try (ConfigurableApplicationContext context = start()) {
      Billing billing = context.getBean(Billing.class);
      assertThat(billing.issue("a", BigDecimal.ONE).number()).isEqualTo("INV-00001");
      assertThatThrownBy(() -> billing.issue("b", BigDecimal.ZERO))
          .hasMessageContaining("invoice_amount_check");
      assertThat(context.getBean(LateFees.class).charge(BigDecimal.ONE)).isOne();
      assertThat(billing.issue("c", BigDecimal.ONE).number()).isEqualTo("INV-00002");
      assertThat(context.getBean(LateFees.class).charge(BigDecimal.ONE)).isOne();
    }
    assertThat(database.column("SELECT event FROM audit ORDER BY id"))
        .containsExactly("Billing a", "Billing b", "Billing c");
  }

  @Test
  void aNewTransactionThatWaitsForItsCallerFailsInsteadOfHanging() {
    try (ConfigurableApplicationContext context = start()) {
      context.getBean(Billing.class).issue("a", BigDecimal.ONE);
      JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
      TransactionTemplate alone =
          new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
      alone.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
      alone.executeWithoutResult(
          outer -> {
            jdbc.update("UPDATE invoice SET amount = 2");
            assertThatThrownBy(
                    () ->
                        alone.executeWithoutResult(
                            inner -> jdbc.update("UPDATE invoice SET amount = 3")))
                .cause()
                .isInstanceOfSatisfying(
                    SQLException.class,
                    error -> assertThat(error.getSQLState()).isEqualTo("40T02"));
          });
    }
    assertThat(database.column("SELECT amount FROM invoice")).containsExactly("2.00");
  }

  private ConfigurableApplicationContext start() {
    return SpringApplication.run(
        BillingApplication.class, "--spring.datasource.url=" + database.url());
  }

  @Test
  void jobsRunOnThePoolAndInsideATransaction() throws SQLException {
    try (ConfigurableApplicationContext context = start()) {
      context
          .getBean(JdbcTemplate.class)
          .update(
              "INSERT INTO subscription (customer, seats, price) SELECT 'c' || i, i % 100, 2 FROM generate_series(1, 2500) i");
      Subscriptions subscriptions = context.getBean(Subscriptions.class);
      new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
          .executeWithoutResult(
              transaction -> {
                assertThat(subscriptions.raisePrices(BigDecimal.TEN).done()).isEqualTo(2500);
                transaction.setRollbackOnly();
              });
      subscriptions.raisePrices(new BigDecimal("1.02"));
      assertThat(subscriptions.bill(YearMonth.of(2031, 1)).skipped()).isEqualTo(25);
      assertThat(context.getBean(Billing.class).issue("a", BigDecimal.ONE).number())
          .isEqualTo("INV-02476");
    }
    assertThat(database.column("SELECT DISTINCT price FROM subscription")).containsExactly("2.10");
    assertThat(database.column("SELECT COUNT(DISTINCT customer) FROM invoice"))
        .containsExactly("2476");
    assertThat(database.column("SELECT COUNT(*) FROM audit")).containsExactly("26");
  }
}
