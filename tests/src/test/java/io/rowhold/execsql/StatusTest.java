package io.rowhold.execsql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rowhold.testing.Environments;
import io.rowhold.testing.OnBothEngines;
import java.sql.SQLException;

class StatusTest {
  @OnBothEngines
  void anErrorIsThrownFromTheLineOfItsStatement(Environments environments) {
    SQLException error =
        catchThrowableOfType(
            SQLException.class,
            () ->
                Programs.run(
                    environments,
                    """
        EXEC SQL CREATE TABLE t
            (a INTEGER NOT NULL);
        EXEC SQL INSERT INTO t -- it's refused
            VALUES (NULL);
        """));

    assertThat(error.getErrorCode()).isEqualTo(3604);
    assertThat(error.getStackTrace())
        .anyMatch(frame -> "P.jsql".equals(frame.getFileName()) && frame.getLineNumber() == 3);
  }

  @OnBothEngines
  void wheneverAppliesByPosition(Environments environments) throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL CREATE TABLE t (a INTEGER NOT NULL PRIMARY KEY);
        EXEC SQL INSERT INTO t VALUES (1), (2);
        EXEC SQL COMMIT;
        if (db == null) EXEC SQL WHENEVER SQLERROR CALL explain;
        EXEC SQL INSERT INTO t VALUES (1);
        EXEC SQL DECLARE c CURSOR FOR SELECT a FROM t ORDER BY a;
        EXEC SQL OPEN c;
        done: {
          EXEC SQL WHENEVER NOT FOUND GO TO done;
          for (int a; ; say(a)) EXEC SQL FETCH c INTO :a;
        }
        EXEC SQL CLOSE c;
        EXEC SQL WHENEVER NOT FOUND THROW;
        try {
          EXEC SQL DELETE FROM t WHERE a = 3;
        } catch (SQLException e) {
          say(e.getSQLState());
        }
        EXEC SQL WHENEVER SQLWARNING CALL explain;
        EXEC SQL DELETE FROM t;
        say(sqlca.sqlerrd[2]);
        EXEC SQL DISCONNECT CURRENT;
        """,
                """
        static void explain() {
          String message;
          do {
            int code = sqlca.sqlcode;
            EXEC SQL SQLEXPLAIN :message;
            say(code, !message.isEmpty());
          } while (sqlca.sqlcode != 0);
        }
        """))
        .isEqualTo("-2801 true\n1\n2\n02000\n2\n20101 true\n");
  }

  @OnBothEngines
  void onlyAnErrorThatUndoesTheTransactionSetsTheSeventhWarningFlag(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL CREATE TABLE t (a INTEGER NOT NULL);
        EXEC SQL INSERT INTO t VALUES (1);
        EXEC SQL COMMIT;
        EXEC SQL INSERT INTO t VALUES (NULL);
        say(sqlca.sqlcode, sqlca.sqlwarn[6] == 'W');
        EXEC SQL DECLARE c CURSOR FOR SELECT DISTINCT a FROM t;
        EXEC SQL OPEN c;
        say(sqlca.sqlcode, sqlca.sqlwarn[0]);
        EXEC SQL FETCH c;
        EXEC SQL DELETE FROM t WHERE CURRENT OF c;
        say(sqlca.sqlcode, sqlca.sqlwarn[6] == 'W');
        EXEC SQL FETCH c;
        say(sqlca.sqlcode, sqlca.sqlwarn[6] == 'W');
        """))
        .isEqualTo("-3604 false\n20102 W\n-20022 true\n-7631 false\n");
  }

  @OnBothEngines
  void eachThreadHasItsOwnSessionAndStatusUnlessAContextNamesOne(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL CREATE TABLE t (a INTEGER);
        EXEC SQL COMMIT;
        Thread other = new Thread(() -> { EXEC SQL DELETE FROM t; say(sqlca.sqlcode); });
        other.start();
        other.join();
        say(sqlca.sqlcode);
        int rows;
        try (Connection pooled = DriverManager.getConnection("jdbc:rowhold:" + db)) {
          pooled.setAutoCommit(false);
          EXEC SQL CONTEXT USE :pooled;
          EXEC SQL INSERT INTO t VALUES (1);
          pooled.rollback();
          EXEC SQL INSERT INTO t VALUES (2);
          pooled.commit();
          EXEC SQL CONTEXT USE DEFAULT;
        }
        EXEC SQL SELECT SUM(a) INTO :rows FROM t;
        say(rows);
        Session none = null;
        EXEC SQL CONTEXT USE :none;
        EXEC SQL COMMIT;
        say(sqlca.sqlcode);
        """))
        .isEqualTo("-20003\n0\n2\n-20003\n");
  }

  @OnBothEngines
  void btetCommitsEachStatementAndUndoesTheTransactionAtAnyError(Environments environments)
      throws Exception {
    assertThat(
            Programs.run(
                environments,
                """
        EXEC SQL OPTION TRANSACT(BTET);
        EXEC SQL INCLUDE SQLCA;
        EXEC SQL CREATE TABLE t (a INTEGER NOT NULL);
        EXEC SQL INSERT INTO t VALUES (1);
        EXEC SQL BT;
        EXEC SQL INSERT INTO t VALUES (2);
        EXEC SQL EXECUTE later;
        say(sqlca.sqlstate, sqlca.sqlwarn[6]);
        int total;
        EXEC SQL SELECT SUM(a) INTO :total FROM t;
        say(total);
        String text = "COMMIT";
        EXEC SQL PREPARE later FROM :text;
        """))
        .isEqualTo("26000 W\n1\n");
  }
}
