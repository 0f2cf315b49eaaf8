package io.rowhold.clients.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.Job;
import org.springframework.batch.core.JobParameters;
import org.springframework.batch.core.JobParametersBuilder;
import org.springframework.batch.core.Step;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobLauncher;
import org.springframework.batch.core.launch.support.TaskExecutorJobLauncher;
import org.springframework.batch.core.repository.JobInstanceAlreadyCompleteException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JobRepositoryFactoryBean;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.item.ItemReader;
import org.springframework.batch.item.database.JdbcPagingItemReader;
import org.springframework.batch.item.database.Order;
import org.springframework.batch.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.item.database.builder.JdbcPagingItemReaderBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** A job fails halfway, is restarted, and has then billed each customer once, with no gap. */
class SpringBatchTest {
  private static final String TABLES =
      """
      CREATE TABLE customer (id INTEGER PRIMARY KEY, fee INTEGER);
      INSERT INTO customer VALUES (1, 1), (2, 2), (3, 3), (4, NULL), (5, 5);
      CREATE TABLE invoice (num BIGINT PRIMARY KEY, fee INTEGER NOT NULL);
      CREATE COUNTER invoices FOR invoice (num) ASSIGN ON INSERT;
      """;

  @TempDir Path scratch;

  @EnableAutoConfiguration
  static class Application {}

  @Test
  void springBootNeedsOnlyAUrlThatNamesH2() throws Exception {
    Files.writeString(scratch.resolve("V1__tables.sql"), TABLES);
    try (ConfigurableApplicationContext context =
        SpringApplication.run(
            Application.class,
            "--spring.config.name=none",
            "--spring.datasource.url=" + Urls.NAMING_H2.in(scratch),
            "--spring.datasource.driver-class-name=io.rowhold.RowholdDriver",
            "--spring.flyway.locations=filesystem:" + scratch)) {
      DataSource pool = context.getBean(DataSource.class);
      JdbcPagingItemReader<Integer> pages =
          new JdbcPagingItemReaderBuilder<Integer>()
              .name("customers")
              .dataSource(pool)
              .selectClause("id")
              .fromClause("customer")
              .sortKeys(Map.of("id", Order.ASCENDING))
              .pageSize(2)
              .rowMapper((row, number) -> row.getInt("id"))
              .build();
      pages.afterPropertiesSet();
      JobRepository repository = context.getBean(JobRepository.class);
      Job job = billing(repository, context.getBean(PlatformTransactionManager.class), pool, pages);

      failAndRestart(context.getBean(JobLauncher.class), job, new JdbcTemplate(pool));
      assertThat(context.getBean(DSLContext.class).dialect()).isEqualTo(SQLDialect.H2);
    }
  }

  @Test
  void withAnyOtherUrlTheRepositoryIsToldItsType() throws Exception {
    JdbcTemplate jdbc = Urls.jdbc(Urls.FOLDER.in(scratch));
    DataSource source = jdbc.getDataSource();
    // The folder would otherwise close with each connection.
    try (java.sql.Connection unused = source.getConnection()) {
      jdbc.execute(TABLES);
      new ResourceDatabasePopulator(
              new ClassPathResource("org/springframework/batch/core/schema-h2.sql"))
          .execute(source);
      PlatformTransactionManager transactions = new JdbcTransactionManager(source);
      JobRepositoryFactoryBean factory = new JobRepositoryFactoryBean();
      factory.setDataSource(source);
      factory.setTransactionManager(transactions);
      factory.setDatabaseType("H2");
      factory.afterPropertiesSet();
      TaskExecutorJobLauncher launcher = new TaskExecutorJobLauncher();
      JobRepository repository = factory.getObject();
      launcher.setJobRepository(repository);
      launcher.afterPropertiesSet();
      ItemReader<Integer> cursor =
          new JdbcCursorItemReaderBuilder<Integer>()
              .name("customers")
              .dataSource(source)
              .sql("SELECT id FROM customer ORDER BY id")
              .rowMapper((row, number) -> row.getInt("id"))
              .build();

      failAndRestart(launcher, billing(repository, transactions, source, cursor), jdbc);
    }
  }

  private static Job billing(
      JobRepository repository,
      PlatformTransactionManager transactions,
      DataSource source,
      ItemReader<Integer> customers) {
    Step step =
        new StepBuilder("bill", repository)
            .<Integer, Integer>chunk(2, transactions)
            .reader(customers)
            .writer(
                new JdbcBatchItemWriterBuilder<Integer>()
                    .dataSource(source)
                    .sql("INSERT INTO invoice (fee) SELECT fee FROM customer WHERE id = ?")
                    .itemPreparedStatementSetter((id, insert) -> insert.setInt(1, id))
                    .build())
            .build();
    return new JobBuilder("billing", repository).start(step).build();
  }

  private static void failAndRestart(JobLauncher launcher, Job job, JdbcTemplate jdbc)
      throws Exception {
    JobParameters month =
        new JobParametersBuilder().addString("month", "2031-01").toJobParameters();
    String invoices = "SELECT num || ':' || fee FROM invoice ORDER BY num";
    assertThat(launcher.run(job, month).getStatus()).isEqualTo(BatchStatus.FAILED);
    assertThat(jdbc.queryForList(invoices, String.class)).containsExactly("1:1", "2:2");

    jdbc.update("UPDATE customer SET fee = 4 WHERE id = 4");
    assertThat(launcher.run(job, month).getStatus()).isEqualTo(BatchStatus.COMPLETED);
    assertThat(jdbc.queryForList(invoices, String.class))
        .containsExactly("1:1", "2:2", "3:3", "4:4", "5:5");
    assertThatThrownBy(() -> launcher.run(job, month))
        .isInstanceOf(JobInstanceAlreadyCompleteException.class);
  }
}
