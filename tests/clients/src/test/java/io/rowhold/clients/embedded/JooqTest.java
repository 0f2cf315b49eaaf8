package io.rowhold.clients.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.constraint;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.DSL.val;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.CommonTableExpression;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.DatePart;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.Record;
import org.jooq.Record1;
import org.jooq.SQLDialect;
import org.jooq.Sequence;
import org.jooq.Table;
import org.jooq.exception.IntegrityConstraintViolationException;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** jOOQ is given a connection, and no dialect. */
class JooqTest {
  private static final Table<Record> PART = table(name("part"));
  private static final Field<Long> ID =
      field(name("part", "id"), SQLDataType.BIGINT.identity(true));
  private static final Field<String> CODE =
      field(name("part", "code"), SQLDataType.VARCHAR(9).notNull());
  private static final Field<BigDecimal> PRICE =
      field(name("part", "price"), SQLDataType.DECIMAL(9, 2));
  private static final Field<LocalDate> ADDED = field(name("part", "added"), SQLDataType.LOCALDATE);
  private static final LocalDate DAY = LocalDate.of(2031, 1, 31);

  private final String url = Urls.inMemory();
  private Connection connection;
  private DSLContext sql;

  @BeforeEach
  void createParts() throws SQLException {
    connection = DriverManager.getConnection(url);
    sql = DSL.using(connection);
    sql.createTableIfNotExists(PART)
        .columns(ID, CODE, PRICE, ADDED)
        .constraints(constraint("part_key").primaryKey(ID), constraint("part_code").unique(CODE))
        .execute();
    sql.batch(sql.insertInto(PART, CODE, PRICE, ADDED).values((String) null, null, null))
        .bind("a", 1, DAY)
        .bind("b", 2, DAY)
        .bind("c", 3, null)
        .execute();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @EnumSource
  void findsItsDialect(Urls form, @TempDir Path scratch) throws SQLException {
    try (Connection first = DriverManager.getConnection(form.in(scratch));
        Connection second = DriverManager.getConnection(first.getMetaData().getURL())) {
      assertThat(DSL.using(first).dialect()).isEqualTo(SQLDialect.H2);
      DSL.using(first).createTable(PART).columns(ID).execute();
      assertThat(DSL.using(second).fetchCount(PART)).isZero();
    }
  }

  @Test
  void writesGiveKeysAndUpsert() {
    assertThat(sql.insertInto(PART).set(CODE, "d").returningResult(ID).fetchSingle().value1())
        .isEqualTo(4);
    assertThat(
            sql.update(PART)
                .set(PRICE, PRICE.mul(2))
                .where(CODE.in("a", "b"))
                .returningResult(PRICE)
                .fetch(PRICE))
        .containsExactlyInAnyOrder(new BigDecimal("2.00"), new BigDecimal("4.00"));
    sql.insertInto(PART, CODE, PRICE)
        .values("a", BigDecimal.TEN)
        .values("e", BigDecimal.ONE)
        .onConflict(CODE)
        .doUpdate()
        .set(PRICE, DSL.excluded(PRICE))
        .execute();
    assertThat(sql.insertInto(PART, CODE).values("b").onConflict(CODE).doNothing().execute())
        .isZero();
    sql.mergeInto(PART)
        .using(select(val("c").as("wanted")).asTable("source"))
        .on(CODE.eq(field(name("source", "wanted"), String.class)))
        .whenMatchedThenUpdate()
        .set(PRICE, BigDecimal.ZERO)
        .execute();
    assertThat(sql.deleteFrom(PART).where(PRICE.isNull()).returningResult(CODE).fetch(CODE))
        .containsExactly("d");
    assertThat(sql.select(DSL.concat(CODE, PRICE)).from(PART).orderBy(CODE).fetch(Record1::value1))
        .containsExactly("a10.00", "b4.00", "c0.00", "e1.00");
  }

  @Test
  void pagesAndLocks() throws SQLException {
    assertThat(sql.select(CODE).from(PART).orderBy(ID).limit(1).offset(1).fetch(CODE))
        .containsExactly("b");
    assertThat(
            sql.select(CODE)
                .from(PART)
                .orderBy(PRICE, ID)
                .seek(BigDecimal.ONE, 1L)
                .limit(5)
                .fetch(CODE))
        .containsExactly("b", "c");
    try (Connection other = DriverManager.getConnection(url)) {
      sql.transaction(
          holder -> {
            holder.dsl().select(CODE).from(PART).orderBy(ID).limit(1).forUpdate().fetch();
            assertThat(
                    DSL.using(other)
                        .select(CODE)
                        .from(PART)
                        .orderBy(ID)
                        .forUpdate()
                        .skipLocked()
                        .fetch(CODE))
                .containsExactly("b", "c");
          });
    }
  }

  @Test
  void aNestedTransactionFailsAlone() {
    sql.transaction(
        outer -> {
          outer.dsl().insertInto(PART, CODE).values("d").execute();
          assertThatThrownBy(
                  () ->
                      outer
                          .dsl()
                          .transaction(
                              inner -> {
                                inner.dsl().deleteFrom(PART).where(CODE.eq("a")).execute();
                                inner.dsl().insertInto(PART, CODE).values("d").execute();
                              }))
              .isInstanceOf(IntegrityConstraintViolationException.class);
        });
    assertThat(sql.fetchCount(PART)).isEqualTo(4);
  }

  @Test
  void definesAndDescribes() {
    Sequence<Long> lots = DSL.sequence(name("lots"), SQLDataType.BIGINT);
    sql.createSequence(lots).startWith(10).execute();
    assertThat(List.of(sql.nextval(lots), sql.nextval(lots), sql.currval(lots)))
        .containsExactly(10L, 11L, 11L);
    sql.alterTable(PART).add("colour", SQLDataType.VARCHAR(9).defaultValue("red")).execute();
    sql.alterTable(PART).renameColumn("colour").to("shade").execute();
    sql.alterTable(PART).alter("shade").set(SQLDataType.VARCHAR(20)).execute();
    sql.createIndex("by_shade").on("part", "shade").execute();
    sql.createView("cheap").as(select(CODE).from(PART).where(PRICE.lt(BigDecimal.TEN))).execute();

    Table<?> found = sql.meta().getTables("part").get(0);
    assertThat(found.fields())
        .extracting(Field::getName)
        .containsExactly("id", "code", "price", "added", "shade");
    assertThat(found.getPrimaryKey().getFields()).extracting(Field::getName).containsExactly("id");
    assertThat(sql.fetchCount(table(name("cheap")))).isEqualTo(3);
    sql.dropView("cheap").execute();
    sql.truncate(PART).restartIdentity().execute();
    sql.dropTableIfExists(PART).cascade().execute();
    assertThat(sql.meta().getTables("part")).isEmpty();
  }

  @Test
  void recursesAndNests() {
    Field<Integer> n = field(name("n"), SQLDataType.INTEGER);
    CommonTableExpression<Record1<Integer>> upTo =
        name("up_to")
            .fields("n")
            .as(select(val(1)).unionAll(select(n.plus(1)).from(name("up_to")).where(n.lt(3))));
    assertThat(sql.withRecursive(upTo).select(n).from(upTo).fetch(n)).containsExactly(1, 2, 3);
    assertThat(
            sql.select(DSL.multisetAgg(CODE, PRICE).orderBy(CODE))
                .from(PART)
                .fetchSingle()
                .value1()
                .getValues(CODE))
        .containsExactly("a", "b", "c");
  }

  static Stream<Arguments> expressions() {
    return Stream.of(
        Arguments.of(DSL.localDateAdd(ADDED, 1, DatePart.MONTH), "2031-02-28"),
        Arguments.of(ADDED.plus(1), "2031-02-01"),
        Arguments.of(DSL.localDateDiff(ADDED, val(DAY.minusDays(4))), "4"),
        Arguments.of(DSL.extract(ADDED, DatePart.ISO_DAY_OF_WEEK), "5"),
        Arguments.of(DSL.lpad(CODE, 3, "0"), "00a"),
        Arguments.of(DSL.position(CODE, "a"), "1"),
        Arguments.of(field(CODE.containsIgnoreCase("A").and(CODE.likeRegex("^a"))), "true"),
        Arguments.of(DSL.nvl2(ADDED, "set", "unset"), "set"),
        Arguments.of(DSL.when(PRICE.gt(BigDecimal.ONE), "dear").otherwise("cheap"), "cheap"),
        Arguments.of(DSL.round(PRICE.div(3), 2).cast(PRICE.getDataType()), "0.33"),
        Arguments.of(DSL.bitAnd(ID, 3L), "1"),
        Arguments.of(DSL.rowNumber().over().orderBy(CODE.desc()), "1"),
        Arguments.of(DSL.groupConcat(CODE).orderBy(CODE), "a"),
        Arguments.of(DSL.count().filterWhere(PRICE.isDistinctFrom(BigDecimal.TEN)), "1"),
        Arguments.of(DSL.jsonObject(DSL.key("code").value(CODE)), "{\"code\":\"a\"}"),
        Arguments.of(field(ID.eq(DSL.any(1L, 7L))), "true"));
  }

  @ParameterizedTest
  @MethodSource
  void expressions(Field<?> expression, String value) {
    assertThat(sql.select(expression).from(PART).where(CODE.eq("a")).fetchSingle().value1())
        .hasToString(value);
  }

  static Stream<Arguments> types() {
    return Stream.of(
        Arguments.of(SQLDataType.BOOLEAN, true),
        Arguments.of(SQLDataType.TINYINT, (byte) -3),
        Arguments.of(SQLDataType.DOUBLE, 0.1),
        Arguments.of(SQLDataType.CLOB, "text"),
        Arguments.of(SQLDataType.BLOB, new byte[] {0, -1}),
        Arguments.of(SQLDataType.VARBINARY(9), new byte[] {0, -1}),
        Arguments.of(SQLDataType.LOCALTIME, LocalTime.of(9, 30)),
        Arguments.of(SQLDataType.LOCALDATETIME(6), LocalDateTime.parse("2031-01-02T03:04:05.678")),
        Arguments.of(SQLDataType.OFFSETDATETIME(6), OffsetDateTime.parse("2031-01-02T03:04:05Z")),
        Arguments.of(SQLDataType.UUID, new UUID(1, 2)),
        Arguments.of(SQLDataType.JSON, JSON.json("{\"a\":1}")),
        Arguments.of(SQLDataType.INTEGER.array(), new Integer[] {1, null}));
  }

  @ParameterizedTest
  @MethodSource
  <T> void types(DataType<T> type, T value) {
    Table<Record> sample = table(name("sample"));
    Field<T> content = field(name("content"), type);
    sql.createTable(sample).column(content).execute();
    sql.insertInto(sample).set(content, value).execute();
    assertThat(sql.select(content).from(sample).fetchSingle().value1()).isEqualTo(value);
  }
}
