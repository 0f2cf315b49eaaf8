package io.rowhold.internal.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ControlStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class OwnStatementTest {
  private static String outline(String sql) throws SQLException {
    return Trees.outline(Trees.parse(sql));
  }

  @Table(
      """
      DECLARE c SCROLL CURSOR WITH HOLD FOR LOCKING t FOR CHECKSUM SELECT a FROM t
        Declare(cursor=c scroll hold query=Select(locks=[LockRequest(scope=TABLE object=t
        severity=CHECKSUM)] query=<SELECT a FROM t>))
      DECLARE c NO SCROLL CURSOR WITHOUT HOLD FOR SELECT 1
        Declare(cursor=c query=Select(query=<SELECT 1>))
      OPEN c KEEP CURSOR WITH NOLOCKS USING 1, :x
        Open(cursor=c keep using=[1, :x])
      FETCH FIRST FROM c INTO :x, l.y
        Fetch(cursor=c direction=FIRST into=[:x, l.y])
      FETCH first
        Fetch(cursor=first direction=NEXT)
      FETCH prior
        Fetch(cursor=prior direction=NEXT)
      FETCH PRIOR last
        Fetch(cursor=last direction=PRIOR)
      FETCH LAST FROM c
        Fetch(cursor=c direction=LAST)
      FETCH ABSOLUTE -2 FROM c
        Fetch(cursor=c direction=ABSOLUTE count=(-2))
      FETCH RELATIVE n c INTO x
        Fetch(cursor=c direction=RELATIVE count=n into=[x])
      DELETE FROM t WHERE CURRENT OF c RETURNING * INTO x
        Delete(cursor=c table=Named(name=t) returning=Returning(items=[Star()] into=[x]))
      REFETCH c INTO x
        Refetch(cursor=c into=[x])
      CLOSE c
        Close(cursor=c)
      UPDATE t SET a = a + 1 WHERE CURRENT OF c
        Update(cursor=c table=Named(name=t) assignments=[Assignment(column=a value=(a + 1))])
      DEL s.t x WHERE CURRENT OF c
        Delete(cursor=c table=Named(name=s.t alias=x))
      SHOW cursors
        CURSORS
      """)
  void cursorStatementsAreRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Table(
      """
      CONNECT TO :store AS 'A' USER 'u' USING ?
        Connect(locator=:store name='A' user='u' password=?)
      START DBE 'x' AS 'a' MULTI NEW LOG MAXIMUM TIMEOUT = 1 MINUTES, DEFAULT TIMEOUT = MAXIMUM
        Start(locator='x' name='a' mode=NEWLOG maximumTimeout=Of(amount=1 unit=Minutes)
        defaultTimeout=MAXIMUM)
      START DBE 'x' MAXIMUM ROW LOCKS = NONE, MAXIMUM TIMEOUT = NONE
        Start(locator='x' mode=EXISTING maximumTimeout=NONE maximumRowLocks=RowLockLimit())
      START DBE 'x' NEW DUAL LOG, BUFFER = (100, 24), TRANSACTION = 5, LANG = NATIVE-3000
        Start(locator='x' mode=NEW)
      START DBE 'x' NEW LOG DBEFILE a AND b WITH PAGES = 256, NAME = 'f' AND 'g'
        Start(locator='x' mode=NEW)
      STOP DBE
        Stop()
      SET CONNECTION 'a'
        SetConnection(name='a')
      DISCONNECT 'a'
        Disconnect(name='a')
      DISCONNECT CURRENT
        Disconnect()
      RELEASE
        Disconnect()
      DISCONNECT ALL
        DisconnectAll()
      SET MULTITRANSACTION ON
        SetMultiTransaction(on)
      SET CURSOR RULES EXTENDED
        SetCursorRules(rules=EXTENDED)
      """)
  void connectionStatementsAreRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Table(
      """
      BEGIN;
        Begin()
      BEGIN WORK 10 CS LABEL 'x'
        Begin(settings=[Priority(number=10), IsolationLevel(level=CS), Label(text='x')])
      START TRANSACTION ISOLATION LEVEL REPEATABLE READ
        Begin(settings=[IsolationLevel(level=RR)])
      COMMIT WORK RELEASE
        Commit(release)
      ROLLBACK
        Rollback()
      ROLLBACK WORK TO s
        RollbackTo(savepoint=s)
      SAVEPOINT s
        Savepoint(name=s)
      RELEASE SAVEPOINT s
        ReleaseSavepoint(savepoint=s)
      SET USER TIMEOUT TO 0.5, ON TIMEOUT ROLLBACK QUERY
        SetSession(settings=[UserTimeout(timeout=Of(amount=0.5 unit=Seconds)), OnTimeout(rollbackQueryOnly)])
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED, PRIORITY :p, USER TIMEOUT NONE
        SetTransaction(settings=[IsolationLevel(level=RC), Priority(number=:p), UserTimeout(timeout=NONE)])
      """)
  void transactionStatementsAreRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Table(
      """
      CREATE COUNTER n
        Create(counter=n method=UsingRow())
      CREATE COUNTER n FOR t (a) PER (b) USING COLUMN p (last) ASSIGN ON COMMIT
        Create(counter=n target=TableColumn(table=t column=a) scopes=[b]
        method=UsingColumn(column=TableColumn(table=p column=last)) assign=ON_COMMIT)
      CREATE COUNTER n USING SEQUENCE START WITH 5 INCREMENT BY 2 MAXVALUE 9
        Create(counter=n method=UsingSequence(cache=1) start=5 increment=2 maximum=9)
      CREATE COUNTER n FORMAT '{N}' USING MAX RESET YEARLY BY d AT TIME ZONE 'UTC'
        Create(counter=n method=UsingMax() format={N} reset=Reset(period=YEARLY firstMonth=1 dateColumn=d zone=UTC))
      ALTER COUNTER n USING SEQUENCE s.q CACHE 20
        Alter(counter=n method=UsingSequence(existing=s.q cache=20))
      ALTER COUNTER n USING AUTONOMOUS IN 'far'
        Alter(counter=n method=UsingAutonomous(locator=far cache=1))
      ALTER COUNTER n USING PROCEDURE p
        Alter(counter=n method=UsingProcedure(procedure=p))
      DROP COUNTER IF EXISTS n
        Drop(counter=n ifExists)
      NEXT 3 VALUES FOR n('N')
        NextValues(counter=n count=3 arguments=['N'])
      RELEASE VALUE 2 FOR n(1)
        Release(counter=n value=2 arguments=[1])
      CHECK COUNTER n
        Check(counter=n)
      RESYNC COUNTER n
        Resync(counter=n)
      """)
  void counterStatementsAreRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Table(
      """
      LOAD FROM EXTERNAL 'a.csv' TO s.t
        Load(file='a.csv' table=s.t options=FileOptions(header) reading=LoadOptions())
      LOAD FROM :f TO t NO HEADER DELIMITER ';' DECIMAL ',' DATE FORMAT 'DD' ENCODING 'latin1'
        Load(file=:f table=t options=FileOptions(delimiter=; decimalMark=, dateFormat=DD encoding=latin1) reading=LoadOptions())
      """)
  void loadIsRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Table(
      """
      a:BEGIN DECLARE x, y INT DEFAULT 0; SET :x = y; BEGIN END; END a
        Block(label=a steps=[DeclareVariables(names=[x, y] type=INTEGER traits=Traits(values={} remark=) initial=0),
        SetVariable(target=:x value=y), Block()])
      BEGIN IF (a) THEN COMMIT; ELSEIF b THEN LEAVE l; ELSE ITERATE l; END IF; END
        Block(steps=[If(branches=[Branch(condition=a steps=[Commit()]),
        Branch(condition=b steps=[Leave(label=l)])] otherwise=[Iterate(label=l)])])
      BEGIN l: FOR r AS c CURSOR FOR SELECT a FROM t DO CLOSE d; END FOR l; END
        Block(steps=[For(label=l row=r cursor=c query=Select(query=<SELECT a FROM t>) steps=[Close(cursor=d)])])
      BEGIN WHILE a DO END WHILE; LOOP END LOOP; REPEAT COMMIT; UNTIL b END REPEAT; END
        Block(steps=[Loop(whileTrue=a), Loop(), Loop(steps=[Commit()] until=b)])
      BEGIN BEGIN WORK; SET CONNECTION name; SET connection = 1; END
        Block(steps=[Begin(), SetConnection(name=name), SetVariable(target=connection value=1)])
      """)
  void blocksAreRead(String sql, String expected) throws SQLException {
    assertThat(outline(sql)).isEqualTo(expected);
  }

  @Test
  void aStepKnowsItsPlaceInTheScript() throws SQLException {
    String sql = "BEGIN COMMIT;\r\n  ROLLBACK; END";
    var block = (ControlStatement.Block) Parser.statement(sql, new Position(7, 3)).statement();
    assertThat(block.steps())
        .extracting(ControlStatement.Step::position)
        .containsExactly(new Position(7, 9), new Position(8, 3));
  }

  @Test
  void aParsedStatementNeverPrintsItsPassword() throws SQLException {
    ParsedStatement parsed = Parser.statement("CONNECT TO 'x' USER 'u' USING 'secret'");
    assertThat(parsed + " " + parsed.statement()).doesNotContain("secret");
  }
}
