package io.rowhold.benchmark.monthend;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.JobExecution;
import org.springframework.batch.core.JobParameters;
import org.springframework.batch.core.SkipListener;
import org.springframework.batch.core.Step;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.support.TaskExecutorJobLauncher;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JobRepositoryFactoryBean;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.item.Chunk;
import org.springframework.batch.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.jdbc.support.JdbcTransactionManager;

/**
 * A chunk step with batched writers and skips, as a careful author would write it: it keeps the
 * rates that it has read, and locks the counter once for a chunk.
 */
public final class InSpringBatch implements SkipListener<InSpringBatch.Due, InSpringBatch.Due> {
  /** A subscription and its bill. */
  record Due(int id, int seats, String country, String entity, String tariff, Bill bill) {}

  private final DataSource source;
  private final JdbcTemplate jdbc;
  private final Map<String, List<BigDecimal>> rates = new HashMap<>();

  private InSpringBatch(Connection connection) {
    source = new SingleConnectionDataSource(connection, true);
    jdbc = new JdbcTemplate(source);
  }

  public static void run(Connection connection, int chunkRows) throws Exception {
    new InSpringBatch(connection).launch(chunkRows);
  }

  @Override
  public void onSkipInWrite(Due due, Throwable error) {
    SQLException cause = (SQLException) NestedExceptionUtils.getMostSpecificCause(error);
    jdbc.update("INSERT INTO billing_error VALUES (?, ?)", due.id, cause.getSQLState());
  }

  private void launch(int chunkRows) throws Exception {
    new ResourceDatabasePopulator(
            new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
        .execute(source);
    JdbcTransactionManager transactions = new JdbcTransactionManager(source);
    JobRepositoryFactoryBean factory = new JobRepositoryFactoryBean();
    factory.setDataSource(source);
    factory.setTransactionManager(transactions);
    factory.afterPropertiesSet();
    JobRepository repository = requireNonNull(factory.getObject());
    Step step =
        new StepBuilder("bill", repository)
            .<Due, Due>chunk(chunkRows, transactions)
            .reader(
                new JdbcCursorItemReaderBuilder<Due>()
                    .name("due")
                    .dataSource(source)
                    .sql(Bill.DUE + "ORDER BY s.id")
                    .rowMapper((row, number) -> read(row))
                    .build())
            .writer(this::write)
            .faultTolerant()
            .skip(DataIntegrityViolationException.class)
            .skipLimit(Integer.MAX_VALUE)
            .listener(this)
            .build();
    TaskExecutorJobLauncher launcher = new TaskExecutorJobLauncher();
    launcher.setJobRepository(repository);
    launcher.afterPropertiesSet();
    JobExecution run =
        launcher.run(
            new JobBuilder("month-end", repository).start(step).build(), new JobParameters());
    if (run.getStatus() != BatchStatus.COMPLETED) {
      throw new IllegalStateException("The step failed: " + run.getAllFailureExceptions());
    }
  }

  private static Due read(ResultSet row) throws SQLException {
    return new Due(
        row.getInt("id"),
        row.getInt("seats"),
        row.getString("country"),
        row.getString("entity"),
        row.getString("name"),
        Bill.of(row));
  }

  private void write(Chunk<? extends Due> chunk) {
    Map<String, Long> last = new HashMap<>();
    jdbc.query(
        "SELECT entity, last FROM series FOR UPDATE",
        row -> {
          last.put(row.getString(1), row.getLong(2));
        });
    List<@Nullable Object[]> invoices = new ArrayList<>();
    List<Object[]> lines = new ArrayList<>();
    List<Object[]> billed = new ArrayList<>();
    for (Due due : chunk) {
      Bill bill = due.bill;
      String code =
          String.format(
              Locale.ROOT, "%s-2031-%06d", due.entity, last.merge(due.entity, 1L, Long::sum));
      invoices.add(
          new @Nullable Object[] {
            due.id, bill.until(), due.entity, code, bill.net(), bill.tax(rate(due.country))
          });
      lines.add(new Object[] {due.id, bill.until(), 1, due.tariff + " tariff", 1, bill.base()});
      lines.add(new Object[] {due.id, bill.until(), 2, "Seats", due.seats, bill.extra()});
      billed.add(new Object[] {bill.until(), due.id});
    }
    jdbc.batchUpdate("INSERT INTO invoice VALUES (?, ?, ?, ?, ?, ?)", invoices);
    jdbc.batchUpdate("INSERT INTO invoice_line VALUES (?, ?, ?, ?, ?, ?)", lines);
    jdbc.batchUpdate("UPDATE subscription SET billed_until = ? WHERE id = ?", billed);
    jdbc.batchUpdate(
        "UPDATE series SET last = ? WHERE entity = ?",
        last.entrySet().stream()
            .map(each -> new Object[] {each.getValue(), each.getKey()})
            .toList());
  }

  private @Nullable BigDecimal rate(String country) {
    List<BigDecimal> found =
        rates.computeIfAbsent(
            country, unused -> jdbc.queryForList(Bill.RATE, BigDecimal.class, country));
    return found.isEmpty() ? null : found.get(0);
  }
}
