package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;

class CursorsAndBulkTest {
  private static final String ORDER =
      "record Order(int number, String vendor, BigDecimal total) {}";

  @OnBothEngines
  void aCursorReadsItsVariablesAtEachOpenAndIsPositionedWithoutForUpdate(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, a INTEGER);
        EXEC SQL INSERT INTO t VALUES (1, 0), (2, 0), (3, 0);
        int least = 99, a;
        EXEC SQL DECLARE c CURSOR FOR SELECT a FROM t WHERE id >= :least;
        for (least = 1; least <= 3; least++) {
          EXEC SQL OPEN c;
          while (true) {
            EXEC SQL FETCH c INTO :a;
            if (sqlca.sqlcode == 100) break;
            EXEC SQL UPDATE t SET a = :a + 1 WHERE CURRENT OF c;
          }
          EXEC SQL CLOSE c;
        }
        EXEC SQL DECLARE sorted CURSOR FOR SELECT a FROM t WHERE id > ? ORDER BY id DESC;
        EXEC SQL OPEN sorted USING 0;
        say(sqlca.sqlcode);
        int[] all = new int[4];
        EXEC SQL BULK FETCH sorted INTO :all;
        say(sqlca.sqlcode, sqlca.sqlerrd[2], Arrays.toString(all));
        EXEC SQL BULK FETCH sorted INTO :all;
        say(sqlca.sqlcode, sqlca.sqlerrd[2]);
        """))
        .isEqualTo("0\n0 3 [3, 2, 1, 0]\n100 0\n");
  }

  @OnBothEngines
  void eachColumnMayHaveAnArrayOfItsOwn(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL WHENEVER SQLERROR CONTINUE;
        EXEC SQL CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, name VARCHAR(9), n INTEGER);
        int[] ids = {1, 2, 3}, ns = {10, 0, 30}; String[] names = {"a", null, "c"}; short[] nulls = {0, -1, 0};
        EXEC SQL BULK INSERT INTO t VALUES (:ids, :names, :ns :nulls);
        say(sqlca.sqlcode, sqlca.sqlerrd[2]);
        ids = new int[4]; names = new String[4]; ns = new int[] {7, 7, 7, 7}; nulls = new short[4];
        int start = 1, count = 2;
        EXEC SQL BULK SELECT id, name, n INTO :ids, :names, :ns INDICATOR :nulls, :start, :count FROM t ORDER BY id;
        say(sqlca.sqlerrd[2], Arrays.toString(ids), Arrays.toString(names), Arrays.toString(ns), Arrays.toString(nulls));
        EXEC SQL DECLARE c CURSOR FOR SELECT id, n FROM t ORDER BY id DESC;
        EXEC SQL OPEN c;
        EXEC SQL BULK FETCH c INTO :ids, :ns;
        say(sqlca.sqlcode, sqlca.sqlerrd[2], Arrays.toString(ids), Arrays.toString(ns));
        Integer[] boxes = new Integer[4];
        EXEC SQL BULK FETCH c INTO :ids, :boxes;
        say(sqlca.sqlerrd[2], Arrays.toString(ids), Arrays.toString(boxes));
        record Pair(int id, String name) {}
        Pair[] pairs = {new Pair(8, "h"), new Pair(9, "i")};
        EXEC SQL BULK INSERT INTO t VALUES (:pairs, :ns);
        say(sqlca.sqlstate);
        EXEC SQL BULK INSERT INTO t VALUES (:pairs, :ns, 0, 2);
        say(sqlca.sqlcode, sqlca.sqlerrd[2]);
        """))
        .isEqualTo(
            """
            0 3
            2 [0, 1, 2, 0] [null, a, null, null] [7, 10, 7, 7] [0, 0, -1, 0]
            -305 1 [3, 1, 2, 0] [30, 10, 7, 7]
            2 [2, 1, 2, 0] [null, 10, null, null]
            2202E
            0 2
            """);
  }

  @OnBothEngines
  void aCursorReadsTheTextThatItsVariableHasAtEachOpen(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL WHENEVER SQLERROR CONTINUE;
        EXEC SQL CREATE TABLE t (n INTEGER);
        EXEC SQL INSERT INTO t VALUES (1), (2);
        EXEC SQL DECLARE c CURSOR FOR :text;
        int n, least = 0;
        for (String text : List.of("SELECT MAX(n) FROM t WHERE n > ?", "SELECT MIN(n) FROM t WHERE n > ?", "DELETE FROM t WHERE n > ?")) {
          EXEC SQL OPEN c USING :least;
          say(sqlca.sqlerrm);
          EXEC SQL FETCH c INTO :n;
          EXEC SQL CLOSE c;
          say(n);
        }
        """))
        .isEqualTo(
            "\n2\n\n1\nThe text of the cursor c is not one query, so it has no rows. Run it with EXECUTE IMMEDIATE.\n1\n");
  }

  @OnBothEngines
  void atRunsAStatementOrACursorOnAnotherConnection(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL WHENEVER SQLERROR CONTINUE;
        String other = "other"; int n;
        EXEC SQL START DBE 'mem:at' AS :other NEW;
        EXEC SQL SET CONNECTION 'main';
        EXEC SQL AT other CREATE TABLE t (n INTEGER);
        EXEC SQL AT :other
          BEGIN INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); END;
        EXEC SQL COMMIT;
        say(sqlca.sqlerrm);
        EXEC SQL AT 'other' COMMIT;
        EXEC SQL SET MULTITRANSACTION ON;
        EXEC SQL CREATE TABLE copies (n INTEGER);
        EXEC SQL AT :other DECLARE c CURSOR FOR SELECT n FROM t;
        EXEC SQL OPEN c;
        other = "main";
        while (true) {
          EXEC SQL FETCH c INTO :n;
          if (sqlca.sqlcode != 0) break;
          EXEC SQL INSERT INTO copies VALUES (:n);
          EXEC SQL UPDATE t SET n = 0 WHERE CURRENT OF c;
        }
        EXEC SQL CLOSE c;
        EXEC SQL AT other SELECT COUNT(*) INTO :n FROM t WHERE n = 0;
        say(n);
        EXEC SQL AT other SELECT n INTO :n FROM copies;
        say(sqlca.sqlstate);
        EXEC SQL AT other ROLLBACK WORK RELEASE;
        EXEC SQL AT other COMMIT;
        say(sqlca.sqlerrm);
        EXEC SQL SELECT SUM(n) INTO :n FROM copies;
        say(n);
        EXEC SQL COMMIT;
        EXEC SQL CONNECT TO 'mem:at';
        EXEC SQL STOP DBE;
        """
                    .replace("mem:at", "mem:at" + environments.engine())))
        .isEqualTo(
            """
            Connection 'other' has a transaction open. COMMIT or ROLLBACK it first, or SET MULTITRANSACTION ON.
            2
            42000
            There is no connection 'other'. This session has 'main'.
            3
            """);
  }

  @OnBothEngines
  void writesReturnIntoHostVariablesAndACursorScrollsByOne(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL CREATE TABLE t (id INTEGER NOT NULL PRIMARY KEY, a INTEGER DEFAULT 5);
        int a = 0, n = 2; short missing = 0; int[] ids = {1, 2, 2, 3};
        EXEC SQL INSERT INTO t (id) VALUES (1) RETURNING a INTO :a;
        say(sqlca.sqlcode, a);
        EXEC SQL INSERT INTO t (id) VALUES (1) ON CONFLICT DO NOTHING RETURNING id INTO :a;
        say(sqlca.sqlcode, a);
        EXEC SQL BULK INSERT INTO t (id) VALUES (:ids) ON CONFLICT (id) DO UPDATE SET a = t.a + 1;
        EXEC SQL UPDATE t SET a = NULL WHERE id = 3 RETURNING a INTO :a :missing;
        say(missing);
        EXEC SQL DECLARE c SCROLL CURSOR FOR SELECT id FROM t ORDER BY id FOR UPDATE SKIP LOCKED;
        EXEC SQL OPEN c;
        EXEC SQL FETCH ABSOLUTE :n FROM c INTO :a;
        EXEC SQL UPDATE t SET a = a * :n WHERE CURRENT OF c RETURNING a, id INTO :a, :n;
        say(a, n);
        EXEC SQL BULK FETCH ABSOLUTE :n c INTO :ids;
        say(sqlca.sqlerrd[2], ids[0], ids[1]);
        """))
        .isEqualTo("0 5\n100 5\n-1\n12 2\n2 2 3\n");
  }

  @OnBothEngines
  void dynamicTextTakesItsValuesFromUsing(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        String text = "INSERT INTO t VALUES (?, ?)", name = "one"; int id = 1; short absent = -1;
        EXEC SQL EXECUTE IMMEDIATE 'CREATE TABLE t (id INTEGER, name VARCHAR(9))';
        EXEC SQL PREPARE adding FROM :text;
        EXEC SQL EXECUTE adding USING :id, :name;
        EXEC SQL EXECUTE adding USING 2, :name :absent;
        EXEC SQL EXECUTE adding USING 3;
        say(sqlca.sqlcode);
        EXEC SQL PREPARE reading FROM 'SELECT name FROM t WHERE id >= ? ORDER BY id';
        EXEC SQL DECLARE c CURSOR FOR reading;
        EXEC SQL OPEN c USING :id;
        for (int i = 0; i < 2; i++) { EXEC SQL FETCH c INTO :name; say(name); }
        EXEC SQL EXECUTE reading USING 1 INTO :text;
        say(sqlca.sqlcode);
        EXEC SQL EXECUTE reading INTO :text USING 2;
        say(sqlca.sqlcode, text);
        EXEC SQL PREPARE adding FROM 'COMMIT NOW';
        EXEC SQL EXECUTE adding USING 1, 'x';
        say(sqlca.sqlstate);
        """))
        .isEqualTo("-3706\none\nnull\n-7627\n0 null\n26000\n");
  }

  @OnBothEngines
  void bulkKeepsToItsStartAndCount(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL CREATE TABLE t (n INTEGER NOT NULL PRIMARY KEY, vendor VARCHAR(9), total DECIMAL(6,2));
        Order[] orders = {null, new Order(1, null, null), new Order(2, "a\\tb\\\\N", new BigDecimal("1.005")),
            new Order(3, "", BigDecimal.TEN), null};
        int start = 1, count = 3;
        EXEC SQL BULK INSERT INTO t VALUES (:orders, :start, :count);
        say(sqlca.sqlcode, sqlca.sqlerrd[2]);
        orders = new Order[4];
        count = 2;
        EXEC SQL BULK SELECT * INTO :orders, :start, :count FROM t ORDER BY n;
        say(sqlca.sqlcode, sqlca.sqlerrd[2], Arrays.toString(orders));
        count = 4;
        EXEC SQL BULK SELECT * INTO :orders, :start, :count FROM t;
        say(sqlca.sqlstate, sqlca.sqlerrm);
        EXEC SQL BULK INSERT INTO t VALUES (:orders);
        say(sqlca.sqlerrm);
        EXEC SQL BULK SELECT * INTO :orders FROM t WHERE n > :count;
        say(sqlca.sqlcode);
        """,
                ORDER))
        .isEqualTo(
            """
        0 3
        0 2 [null, Order[number=1, vendor=null, total=null], Order[number=2, vendor=a\tb\\N, total=1.01], null]
        2202E The start 1 and the count 4 reach outside :orders, which has 4 elements. The first is number 0.
        Element 0 of the array is null. Fill it, or give the start and count of those that are filled.
        100
        """);
  }

  @OnBothEngines
  void aBulkInsertIsAllOrNothingAndLeavesEarlierWork(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL CREATE TABLE t (n INTEGER NOT NULL PRIMARY KEY, note VARCHAR(9) DEFAULT 'none');
        EXEC SQL INSERT INTO t (n) VALUES (2999);
        int[] numbers = java.util.stream.IntStream.range(0, 3000).toArray();
        long rows;
        EXEC SQL BULK INSERT INTO t (n) VALUES (:numbers);
        say(sqlca.sqlcode, sqlca.sqlerrd[2]);
        EXEC SQL BULK INSERT INTO t (n) VALUES (:numbers, 1, 2998);
        EXEC SQL SELECT COUNT(*) INTO :rows FROM t WHERE note = 'none';
        say(rows);
        """))
        .isEqualTo("-2801 0\n2999\n");
  }

  @OnBothEngines
  void aBulkInsertConvertsAsSingleInsertsDo(Environments environments) throws Exception {
    assertThat(
            distinctRows(
                environments,
                "a INTEGER, b DATE, c VARCHAR(30), d DECIMAL(9,1), e DATE, f INTEGER",
                "BigDecimal a, String b, Long c, Double d, LocalDateTime e, double f",
                "BigDecimal.valueOf(15 * i, i % 3), \"2030-01-02\", (long) i, 0.26 * i, LocalDateTime.of(2030, 1, 2, 3, 4), 1.3 * i",
                "null, null, null, null, null, 0"))
        .isEqualTo("300 150\n");
  }

  @OnBothEngines
  void aBulkInsertThatNeedsNoConversionStoresWhatSingleInsertsDo(Environments environments)
      throws Exception {
    assertThat(
            distinctRows(
                environments,
                "a DECIMAL(9,1), b VARCHAR(30), c TIMESTAMP WITH TIME ZONE, d BYTEA, e TIMESTAMP, f BOOLEAN",
                "BigDecimal a, String b, Instant c, byte[] d, LocalDateTime e, Boolean f",
                "BigDecimal.valueOf(15 * i, i % 4 - 1), \"é\\t\\\\N\\n\" + i, Instant.ofEpochSecond(i, 1234567), new byte[] {(byte) i, 92},"
                    + " LocalDateTime.of(2030, 1, 2, 3, 4, 5, 500 * i), i % 2 == 0",
                "null, null, null, null, null, null"))
        .isEqualTo("300 150\n");
  }

  /** Inserts 150 rows in both ways, and says how many there are and how many differ. */
  private static String distinctRows(
      Environments environments, String columns, String components, String values, String first)
      throws Exception {
    return Programs.run(
        environments,
        """
        EXEC SQL CREATE TABLE t (%s);
        Mixed[] rows = new Mixed[150];
        Arrays.setAll(rows, i -> i == 0 ? new Mixed(%s) : new Mixed(%s));
        EXEC SQL BULK INSERT INTO t VALUES (:rows);
        for (Mixed r : rows) EXEC SQL INSERT INTO t VALUES (:r.a, :r.b, :r.c, :r.d, :r.e, :r.f);
        int all, different;
        EXEC SQL SELECT COUNT(*) INTO :all FROM t;
        EXEC SQL SELECT COUNT(*) INTO :different FROM (SELECT DISTINCT * FROM t) AS x;
        say(all, different);
        """
            .formatted(columns, first, values),
        "record Mixed(" + components + ") {}");
  }
}
