package io.rowhold.clients.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.clients.embedded.Shop.CardPayment;
import io.rowhold.clients.embedded.Shop.Customer;
import io.rowhold.clients.embedded.Shop.Payment;
import io.rowhold.clients.embedded.Shop.Purchase;
import io.rowhold.clients.embedded.Shop.Sample;
import io.rowhold.clients.embedded.Shop.Status;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PessimisticLockException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.LockMode;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Hibernate is given the URL, and no dialect. */
class HibernateTest {
  private static SessionFactory shop;

  @BeforeAll
  static void createShop() {
    shop = start(Urls.inMemory(), "create-drop");
  }

  @AfterAll
  static void dropShop() {
    shop.close();
  }

  @BeforeEach
  void fillShop() {
    shop.getSchemaManager().truncateMappedObjects();
    shop.inTransaction(HibernateTest::addCustomers);
  }

  @ParameterizedTest
  @EnumSource
  void makesUpdatesValidatesAndDropsItsSchema(Urls form, @TempDir Path scratch) {
    String url = form.in(scratch);
    try (SessionFactory first = start(url, "create")) {
      first.inTransaction(HibernateTest::addCustomers);
    }
    Urls.jdbc(url).execute("ALTER TABLE purchase DROP COLUMN placed");
    assertThatThrownBy(() -> start(url, "validate")).hasMessageContaining("placed");
    start(url, "update").close();
    try (SessionFactory second = start(url, "validate")) {
      assertThat(ask(second, "select count(*) from Purchase where placed is null")).isEqualTo("6");
    }
    start(url, "create-drop").close();
    assertThatThrownBy(() -> start(url, "validate")).hasMessageContaining("missing table");
  }

  @Test
  void eachTypeComesBackAsItWent() {
    Sample full = new Sample();
    full.flag = true;
    full.tiny = -3;
    full.little = 300;
    full.letter = 'x';
    full.approximate = 1.1f;
    full.wide = 0.1;
    full.huge = BigInteger.TEN.pow(30);
    full.ranked = Status.PAID;
    full.digest = new byte[] {0, -1};
    full.story = "é".repeat(70_000);
    full.picture = new byte[70_000];
    full.opens = LocalTime.of(9, 30, 5);
    full.closes = OffsetTime.parse("17:00+02:00");
    full.planned = LocalDateTime.parse("2031-03-30T02:30:00.123456");
    full.happened = Instant.parse("2031-01-01T23:00:00.5Z");
    full.reported = OffsetDateTime.parse("2031-01-02T10:00+05:30");
    full.due = ZonedDateTime.parse("2031-01-02T10:00-03:00");
    full.legacy = new java.sql.Timestamp(1_900_000_000_123L);
    full.took = Duration.ofMillis(90_500);
    full.reference = UUID.randomUUID();
    full.aliases = new String[] {"a, b", null, "'"};
    full.scores = List.of(1, 2);
    full.extras = Map.of("colour", "red");
    for (Sample sample : List.of(full, new Sample())) {
      shop.inTransaction(session -> session.persist(sample));
      Sample read = shop.fromSession(session -> session.find(Sample.class, sample.id));
      assertThat(read)
          .usingRecursiveComparison()
          .withEqualsForType(OffsetTime::isEqual, OffsetTime.class)
          .withEqualsForType(OffsetDateTime::isEqual, OffsetDateTime.class)
          .withEqualsForType(ZonedDateTime::isEqual, ZonedDateTime.class)
          .isEqualTo(sample);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '"',
      textBlock =
          """
          select c.name from Customer c join c.purchases p group by c.name having sum(p.total) > 10 order by 1 -> b c
          select name from Customer where 'tag b' member of tags -> b
          select name from Customer c where size(c.purchases) = 1 or name ilike 'C%' order by name desc nulls last -> c a
          select name || '-' || upper(left(city, 2)) from Customer where locate('a', name) = 1 -> a-OS
          select distinct year(placed) * 100 + month(placed + 1 month) from Purchase -> 203102
          select format(max(placed) as 'dd.MM.yyyy') from Purchase -> 03.01.2031
          select (max(placed) - min(placed)) by day from Purchase -> 2
          select count(*) from Purchase where status = OPEN and placed > local date - 100 year -> 6
          select distinct trunc(placed, month) from Purchase -> 2031-01-01
          select distinct extract(day of week from placed) from Purchase where total = 15 -> 6
          select distinct extract(week of year from placed) + extract(quarter from placed) from Purchase -> 2
          select extract(epoch from datetime 1970-01-02 00:00:00 + 90 second) > 0 -> true
          select name from Customer c where not exists (select 1 from Purchase p where p.customer = c and p.total > all (select total from Purchase where customer.name = 'a')) -> a
          select pad(name with 3 leading '0') || repeat('x', 2) || replace(city, 'O', 'o') from Customer where name like '_' escape '!' order by 1 limit 1 -> 00axxoslo
          select cast(round(sqrt(power(total, 2)) / 2, 0) as Integer) % 5 from Purchase where total = 15 -> 3
          select every(total > 1) and any(total > 14) from Purchase -> true
          select count(distinct (customer.id, status)) from Purchase -> 3
          select greatest(edition, 2) + bitand(6, 3) + coalesce(nullif(edition, 0), 1) from Customer where name = 'a' -> 5
          select case status when OPEN then 'o' else 'p' end from Purchase where total = 15 -> o
          select array_length(array_agg(name) within group (order by name)) from Customer -> 3
          select count(*) from Payment p where type(p) = CardPayment -> 0
          select count(*) filter (where total > 5) from Purchase -> 3
          select listagg(name, '+') within group (order by name) from Customer -> a+b+c
          select rank() over (order by name desc) from Customer order by name -> 3 2 1
          with big as (select total as t from Purchase where total > 10) select t from big -> 15.00
          select name from Customer where name < 'b' union select city from Customer order by 1 -> Oslo a
          select cast(avg(total) as Integer) from Purchase -> 8
          select name from Customer where (name, city) in (('a', 'Oslo'), ('b', 'Rome')) -> a
          select name from Customer order by name offset 1 rows fetch first 1 rows only -> b
          select count(*) from Customer where current_timestamp > datetime 2020-01-01 00:00:00 -> 3
          """)
  void answersQueries(String query, String answer) {
    assertThat(ask(shop, query)).isEqualTo(answer);
  }

  @Test
  void pagesAlsoUnderALock() {
    for (LockModeType lock : List.of(LockModeType.NONE, LockModeType.PESSIMISTIC_WRITE)) {
      List<Customer> page =
          shop.fromTransaction(
              session ->
                  session
                      .createQuery("from Customer where city = :city order by name", Customer.class)
                      .setParameter("city", "Oslo")
                      .setFirstResult(1)
                      .setMaxResults(1)
                      .setLockMode(lock)
                      .getResultList());
      assertThat(page).extracting(customer -> customer.name).containsExactly("b");
    }
  }

  @Test
  void locksHoldAgainstAnotherSession() {
    shop.inTransaction(
        holder -> {
          Customer held = customer(holder, "a");
          holder.lock(held, LockModeType.PESSIMISTIC_WRITE);
          for (int millis : new int[] {0, 600}) {
            Map<String, Object> patience = Map.of("jakarta.persistence.lock.timeout", millis);
            assertThatThrownBy(
                    () ->
                        shop.inTransaction(
                            other ->
                                other.find(
                                    Customer.class,
                                    held.id,
                                    LockModeType.PESSIMISTIC_WRITE,
                                    patience)))
                .isInstanceOfAny(LockTimeoutException.class, PessimisticLockException.class);
          }
          List<Customer> free =
              shop.fromTransaction(
                  other ->
                      other
                          .createQuery("from Customer order by name", Customer.class)
                          .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
                          .getResultList());
          assertThat(free).extracting(customer -> customer.name).containsExactly("b", "c");
        });
  }

  @Test
  void aStaleVersionAndADuplicateAreRecognised() {
    Customer stale = shop.fromSession(session -> customer(session, "a"));
    shop.inTransaction(session -> customer(session, "a").city = "Rome");
    assertThatThrownBy(() -> shop.inTransaction(session -> session.merge(stale)))
        .isInstanceOf(OptimisticLockException.class);
    assertThatThrownBy(() -> shop.inTransaction(HibernateTest::addCustomers))
        .isInstanceOfSatisfying(
            ConstraintViolationException.class,
            error ->
                assertThat(error.getKind())
                    .isEqualTo(ConstraintViolationException.ConstraintKind.UNIQUE));
  }

  @Test
  void bulkWritesSpanAHierarchyAndRollBack() {
    shop.inTransaction(
        session -> {
          for (int cents = 1; cents <= 3; cents++) {
            Payment payment = cents == 1 ? new Payment() : new CardPayment();
            payment.cents = cents;
            session.persist(payment);
          }
        });
    shop.inSession(
        session -> {
          session.beginTransaction();
          session.remove(customer(session, "a"));
          assertThat(write(session, "update CardPayment set cents = cents * 10, card = 'x'"))
              .isEqualTo(2);
          assertThat(write(session, "delete from Payment where cents < 30")).isEqualTo(2);
          assertThat(
                  write(session, "update Purchase p set status = PAID where p.customer.name = 'b'"))
              .isEqualTo(2);
          assertThat(write(session, "insert into Purchase (total) select total from Purchase"))
              .isEqualTo(5);
          assertThat(
                  write(
                      session, "insert into Rate (country, permille) values ('NO', 1), ('SE', 2)"))
              .isEqualTo(2);
          write(
              session,
              "insert into Rate (country, permille) values ('NO', 5) on conflict (country) do update set permille = excluded.permille");
          assertThat(session.find(Shop.Rate.class, "NO").permille).isEqualTo(5);
          session.getTransaction().rollback();
        });
    assertThat(ask(shop, "select cents from Payment order by 1")).isEqualTo("1 2 3");
    assertThat(ask(shop, "select count(*) from Purchase")).isEqualTo("6");
  }

  @Test
  void aStatelessSessionUpserts() {
    Shop.Rate rate = new Shop.Rate();
    rate.country = "NO";
    for (rate.permille = 240; rate.permille <= 250; rate.permille += 10) {
      shop.inStatelessTransaction(session -> session.upsert(rate));
    }
    assertThat(ask(shop, "select permille from Rate")).isEqualTo("250");
  }

  private static SessionFactory start(String url, String schemaAction) {
    Configuration configuration =
        new Configuration()
            .setProperty("jakarta.persistence.jdbc.url", url)
            .setProperty("hibernate.hbm2ddl.auto", schemaAction)
            .setProperty("hibernate.hbm2ddl.halt_on_error", "true")
            .setProperty("hibernate.jdbc.batch_size", "20");
    Shop.ENTITIES.forEach(configuration::addAnnotatedClass);
    return configuration.buildSessionFactory();
  }

  /** The customers a, b and c have 1, 2 and 3 purchases, of 5, 10 and 15. */
  private static void addCustomers(Session session) {
    for (String name : List.of("a", "b", "c")) {
      Customer customer = new Customer();
      customer.name = name;
      customer.city = "Oslo";
      customer.tags.add("tag " + name);
      for (int i = 1; i <= "abc".indexOf(name) + 1; i++) {
        Purchase purchase = new Purchase();
        purchase.customer = customer;
        purchase.total = BigDecimal.valueOf(5L * i);
        purchase.placed = LocalDate.of(2031, 1, i);
        purchase.status = Status.OPEN;
        customer.purchases.add(purchase);
      }
      session.persist(customer);
    }
  }

  private static Customer customer(Session session, String name) {
    return session
        .createQuery("from Customer where name = ?1", Customer.class)
        .setParameter(1, name)
        .getSingleResult();
  }

  private static int write(Session session, String statement) {
    return session.createMutationQuery(statement).executeUpdate();
  }

  private static String ask(SessionFactory factory, String query) {
    List<Object> values =
        factory.fromSession(session -> session.createQuery(query, Object.class).getResultList());
    return String.join(" ", values.stream().map(String::valueOf).toList());
  }
}
