package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import io.rowhold.testing.OnEmbedded;

class HostVariablesTest {
  @OnEmbedded
  void localTypesAndPatternsAreUnderstood(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        enum Size { SMALL { int cm() { return 1; } }, LARGE; int cm() { return 9; } }
        interface Named { String PREFIX = "p"; }
        record Part(int id, String name) implements Named {
          Part { try { EXEC SQL SELECT :PREFIX || :name INTO :name; } catch (SQLException e) { throw new IllegalStateException(e); } }
        }
        Part part = new Part(Size.LARGE.cm(), "x");
        Object any = part;
        if (!(any instanceof Part found)) return;
        int a, b[] = {0}, c;
        String text;
        switch (part.id()) { case 9 -> EXEC SQL SELECT :found.id, :part.name, :b.length INTO :a, :text, :c; default -> { return; } }
        say(a, text, c);
        """))
        .isEqualTo("9 px 1\n");
  }

  @OnBothEngines
  void everyTypeComesBackAsItWent(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL CREATE TABLE t (a BOOLEAN, b SMALLINT, c SMALLINT, d BIGINT, e REAL, f DOUBLE PRECISION, g CHAR(1),
            h VARCHAR(40), i DECIMAL(9,2), j DATE, k TIME, l TIMESTAMP, m TIMESTAMP WITH TIME ZONE, n BYTEA, o UUID);
        boolean a = true; byte b = -3; short c = 300; long d = 1L << 40; float e = 1.5f; Double f = 2.25; char g = 'é';
        String h = "x'); DROP TABLE t; --"; BigDecimal i = new BigDecimal("19.99");
        LocalDate j = LocalDate.of(2030, 1, 2); LocalTime k = LocalTime.of(3, 4, 5); LocalDateTime l = j.atTime(k);
        Instant m = Instant.ofEpochSecond(86_400); byte[] n = {1, -1}; UUID o = new UUID(1, 2);
        EXEC SQL INSERT INTO t VALUES (:a, :b, :c, :d, :e, :f, :g, :h, :i, :j, :k, :l, :m, :n, :o);
        a = false; b = 0; c = 0; d = 0; e = 0; f = null; g = 0; h = null; i = null; j = null; k = null; l = null;
        m = null; n = null; o = null;
        EXEC SQL SELECT * INTO :a, :b, :c, :d, :e, :f, :g, :h, :i, :j, :k, :l, :m, :n, :o FROM t;
        say(a, b, c, d, e, f, g, h, i);
        say(j, k, l, m, Arrays.toString(n), o);
        """))
        .isEqualTo(
            """
        true -3 300 1099511627776 1.5 2.25 é x'); DROP TABLE t; -- 19.99
        2030-01-02 03:04:05 2030-01-02T03:04:05 1970-01-02T00:00:00Z [1, -1] 00000000-0000-0001-0000-000000000002
        """);
  }

  @OnBothEngines
  void nullNeedsAReferenceOrAnIndicatorAndAFailureAssignsNothing(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL BEGIN DECLARE SECTION;
        int v = 7, w = 8; short isNull = -1, ind; Integer boxed = 9;
        EXEC SQL END DECLARE SECTION;
        EXEC SQL CREATE TABLE t (a INTEGER, b INTEGER);
        EXEC SQL INSERT INTO t VALUES (:v, :v :isNull);
        v = 0;
        EXEC SQL SELECT a, b INTO :v, :w FROM t;
        say(sqlca.sqlcode, sqlca.sqlstate, v, w);
        EXEC SQL SELECT a, b, b INTO :v:isNull, :w INDICATOR :ind, :boxed FROM t;
        say(sqlca.sqlcode, v, isNull, w, ind, boxed);
        EXEC SQL SELECT a + 1 INTO :v FROM t WHERE a = 0;
        say(sqlca.sqlcode, sqlca.sqlstate, v);
        EXEC SQL SELECT 1, 100000 INTO :v, :ind FROM t;
        say(sqlca.sqlcode, v, ind);
        """))
        .isEqualTo("-305 22002 0 8\n0 7 0 8 -1 null\n100 02000 7\n-2616 7 -1\n");
  }

  @OnBothEngines
  void namesMeanWhatTheyMeanInJava(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        int id = 1, ID = 2, exec = 3; var order = new Order(4, new Box()); var sum = 0L;
        java.awt.Point unseen = new java.awt.Point(6, 0);
        EXEC SQL SELECT :id + 10 * :ID + 100 * :exec, :order.number + :order.box.size + :unseen.x INTO :id, :sum;
        say(id, sum);
        for (String text : List.of("a")) {
          Object any = 5;
          if (any instanceof Integer number) EXEC SQL SELECT :text || 'b', :number + :Integer.BYTES INTO :shared, :id;
          else say("never");
        }
        say(shared, id);
        new Box().grow();
        new java.awt.Point() { void fill() throws SQLException { EXEC SQL SELECT 8 INTO :y; say(y); } }.fill();
        say("EXEC SQL in a string;", '"'); // EXEC SQL in a comment
        """,
                """
        static String shared;
        record Order(int number, Box box) {}
        static class Box {
          int size = 5;
          void grow() throws SQLException { int size = 2; EXEC SQL SELECT :this.size * :size INTO :this.size; say(this.size); }
        }
        """))
        .isEqualTo("321 15\nab 9\n10\n8\nEXEC SQL in a string; \"\n");
  }

  @OnBothEngines
  void aTypeThatOnlyTheCompilerKnowsKeepsItsBox(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
      var boxed = Integer.valueOf(1); var truth = Boolean.TRUE; var plain = 2; var letter = 'a';
      EXEC SQL SELECT CAST(NULL AS INTEGER), CAST(NULL AS BOOLEAN), 'b' INTO :boxed, :truth, :letter;
      say(boxed, truth, letter);
      EXEC SQL SELECT 3 INTO :boxed;
      EXEC SQL WHENEVER SQLERROR CONTINUE;
      EXEC SQL SELECT CAST(NULL AS INTEGER) INTO :plain;
      say(boxed, plain, sqlca.sqlcode);
      """))
        .isEqualTo("null null b\n3 2 -305\n");
  }

  @OnBothEngines
  void blocksAndCallsAssignHostVariables(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL CREATE PROCEDURE twice (IN a INTEGER, OUT b INTEGER, INOUT c INTEGER)
          BEGIN SET b = 2 * :a; SET c = c + 1; END;
        int given = 21, doubled, calls = 0; final int fixed = 0;
        Runnable captures = () -> say(given);
        EXEC SQL CALL twice(:given, :doubled, :calls);
        EXEC SQL BEGIN DECLARE step INTEGER DEFAULT 5; SET :calls = :calls + :step; SET :calls = :calls * 2; END;
        say(doubled, calls);
        EXEC SQL WHENEVER SQLERROR CONTINUE;
        EXEC SQL CALL twice(1, :fixed, :calls);
        say(sqlca.sqlstate, calls);
        """))
        .isEqualTo("42 12\n42T09 12\n");
  }
}
