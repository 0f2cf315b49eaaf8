package io.rowhold.procedure;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Generates the control statements, blocks and handlers inside a loop. Every loop ends. */
final class LoopBodies {
  private static final int DEEPEST = 3;

  /**
   * What a program may hold.
   *
   * @param independent whether no turn reads what another writes
   * @param cursor the loop's cursor, if it is updatable
   */
  record Features(
      boolean independent,
      boolean lasting,
      boolean commits,
      boolean savepoints,
      @Nullable String cursor) {}

  private final Dice dice;
  private final LoopValues values;
  private final LoopSql sql;
  private final Features features;
  private final List<String> loops = new ArrayList<>(List.of("main"));
  private int depth;
  private int atomicBlocks;
  private int names;

  LoopBodies(LoopValues values, Features features) {
    this.dice = values.dice();
    this.values = values;
    this.sql = new LoopSql(dice, values);
    this.features = features;
  }

  String statements(int least, int most) {
    depth++;
    String all =
        IntStream.range(0, dice.between(least, most))
            .mapToObj(unused -> statement() + ";\n")
            .collect(Collectors.joining());
    depth--;
    return all;
  }

  /** Writes down where control is, and what it sees there. */
  String trace() {
    String seen =
        dice.of(
            "SQLSTATE || ' ' || TRIM(SQLCODE) || ' ' || TRIM(ACTIVITY_COUNT)",
            "SQLSTATE",
            "CAST(" + dice.of("i1", "i2", "s1", "b1", "d1", "d2", "day1") + " AS VARCHAR(30))",
            values.textTarget() + " || '.'");
    return "INSERT INTO trace VALUES (" + ++names + ", turn, " + seen + ")";
  }

  /** The handlers of a block outside the loop, which can't name the row's columns. */
  String outerHandlers() {
    return (dice.percent(55) ? "DECLARE CONTINUE HANDLER FOR SQLEXCEPTION " + note() + ";\n" : "")
        + dice.menu()
            .add(6, () -> "")
            .add(2, () -> "DECLARE CONTINUE HANDLER FOR NOT FOUND SET i2 = -1;\n")
            .add(1, () -> "DECLARE CONTINUE HANDLER FOR SQLWARNING " + note() + ";\n")
            .add(1, () -> "DECLARE EXIT HANDLER FOR " + state() + " " + note() + ";\n")
            .add(
                1,
                () ->
                    "DECLARE EXIT HANDLER FOR "
                        + state()
                        + " BEGIN\nROLLBACK;\n"
                        + note()
                        + ";\nEND;\n")
            .choose();
  }

  /** The whole of a turn, as a careful author guards it. */
  String guardedTurn() {
    return dice.menu()
        .add(4, () -> statements(2, 5))
        .add(2, () -> block(true) + ";\n")
        .add(2, () -> block(false) + ";\n")
        .addIf(features.savepoints, 2, () -> underSavepoint() + ";\n")
        .choose();
  }

  private String statement() {
    boolean nests = depth < DEEPEST;
    boolean free = !features.independent;
    String cursor = features.cursor;
    return dice.menu()
        .add(10, values::assignment)
        .add(8, sql::lookUp)
        .add(12, sql::separateWrite)
        .add(7, this::trace)
        .add(2, sql::call)
        .add(cursor == null ? 4 : free ? 4 : 0, sql::writeOfItem)
        .addIf(cursor != null, 10, () -> sql.positionedWrite(String.valueOf(cursor)))
        .addIf(free, 12, sql::entangled)
        .addIf(features.lasting, 10, sql::lasting)
        .addIf(free, 1, () -> rarely(sql.dynamic()))
        .addIf(free, 1, () -> "GET DIAGNOSTICS i2 = " + dice.of("ROW_COUNT", "ROW_COUNT", "NUMBER"))
        .addIf(
            free && features.commits && atomicBlocks == 0,
            2,
            () -> rarely(dice.of("COMMIT", "COMMIT", "ROLLBACK")))
        .add(2, this::jump)
        .add(2, () -> rarely(signal()))
        .addIf(nests, 6, this::choice)
        .addIf(nests, 3, () -> block(dice.percent(50)))
        .addIf(nests && features.savepoints, 2, this::underSavepoint)
        .addIf(nests, free ? 5 : 1, this::innerLoop)
        .choose();
  }

  private String rarely(String statement) {
    return "IF turn MOD %d = %d THEN\n%s;\nEND IF"
        .formatted(dice.between(4, 9), dice.between(0, 3), statement);
  }

  private String jump() {
    String label = dice.of(loops);
    return dice.percent(60)
        ? "IF " + values.condition() + " THEN ITERATE " + label + "; END IF"
        : "IF turn > 6 AND "
            + values.condition()
            + " THEN "
            + dice.of("LEAVE " + label, "LEAVE " + label, "RETURN")
            + "; END IF";
  }

  private String signal() {
    return "SIGNAL "
        + dice.of(
            "SQLSTATE 'U0001'",
            "SQLSTATE '23505'",
            "SQLSTATE '01U01'",
            "SQLSTATE '02000'",
            "trouble")
        + (dice.percent(50) ? "" : " SET MESSAGE_TEXT = " + values.text());
  }

  private String choice() {
    String otherwise = dice.percent(60) ? "ELSE\n" + statements(1, 2) : "";
    return dice.menu()
        .add(4, () -> "IF " + branch(values.condition()) + otherwise + "END IF")
        .add(
            1,
            () ->
                "IF "
                    + branch(values.condition())
                    + "ELSEIF "
                    + branch(values.condition())
                    + otherwise
                    + "END IF")
        .add(
            1,
            () ->
                "CASE WHEN "
                    + branch(values.condition())
                    + "WHEN "
                    + branch(values.condition())
                    + otherwise
                    + "END CASE")
        .add(
            1,
            () ->
                "CASE "
                    + values.integer()
                    + " WHEN "
                    + branch("1")
                    + "WHEN "
                    + branch(values.integer())
                    + otherwise
                    + "END CASE")
        .choose();
  }

  private String branch(String test) {
    return test + " THEN\n" + statements(1, 2);
  }

  private String block(boolean atomic) {
    String kind = atomic && dice.percent(70) ? "UNDO" : dice.of("EXIT", "CONTINUE");
    atomicBlocks += atomic ? 1 : 0;
    String block =
        (atomic ? "BEGIN ATOMIC\n" : "BEGIN\n")
            + (dice.percent(20) ? "DECLARE i2 INTEGER DEFAULT 5;\n" : "")
            + (dice.percent(85) ? handler(kind, "SQLEXCEPTION") : "")
            + (dice.percent(35)
                ? handler(
                    dice.of(kind, "CONTINUE"),
                    dice.of(state(), "NOT FOUND", "SQLWARNING", "trouble"))
                : "")
            + statements(2, 4)
            + "END";
    atomicBlocks -= atomic ? 1 : 0;
    return block;
  }

  private String handler(String kind, String condition) {
    String action =
        dice.menu()
            .add(6, this::note)
            .add(1, () -> "SET i1 = SQLCODE")
            .add(
                2,
                () ->
                    "BEGIN\n"
                        + note()
                        + ";\n"
                        + dice.of(values.assignment(), sql.separateWrite(), sql.lookUp())
                        + ";\nEND")
            .add(
                1,
                () ->
                    "BEGIN\n"
                        + note()
                        + ";\n"
                        + dice.of(
                            "RESIGNAL",
                            "RESIGNAL SQLSTATE 'U0002'",
                            "RESIGNAL SET MESSAGE_TEXT = 'again'")
                        + ";\nEND")
            .choose();
    return "DECLARE " + kind + " HANDLER FOR " + condition + "\n" + action + ";\n";
  }

  /** What a handler writes down of its condition. */
  private String note() {
    String insert = "INSERT INTO trace VALUES (" + ++names + ", turn, ";
    // A loop that can't be replayed has the server's words for a bad value or a missing parent.
    String blurring =
        features.lasting || !features.independent
            ? "IF SQLSTATE LIKE '22%' OR SQLSTATE = '23503' THEN SET words = NULL; END IF;\n"
            : "";
    return dice.menu()
        .add(8, () -> insert + "SQLSTATE || ' ' || TRIM(SQLCODE))")
        .add(
            3,
            () ->
                "BEGIN\nGET DIAGNOSTICS EXCEPTION 1 words = "
                    + diagnosticsItem()
                    + ";\n"
                    + blurring
                    + insert
                    + "words);\nEND")
        .choose();
  }

  private String diagnosticsItem() {
    return dice.of(
        "RETURNED_SQLSTATE",
        "MESSAGE_TEXT",
        "MESSAGE_TEXT",
        "MESSAGE_LENGTH",
        "CONDITION_IDENTIFIER",
        "CLASS_ORIGIN",
        "CONDITION_NUMBER");
  }

  private String state() {
    return "SQLSTATE '"
        + dice.of("23505", "23514", "23502", "23503", "22012", "22003", "U0001", "21000", "T2801")
        + "'";
  }

  private String underSavepoint() {
    String name = "point" + (dice.percent(80) ? ++names : 0);
    String back = "ROLLBACK TO SAVEPOINT " + name;
    String inside =
        dice.percent(60)
            ? "BEGIN\nDECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN\nSET c1 = SQLSTATE;\n"
                + back
                + ";\nINSERT INTO trace VALUES (0, turn, c1);\nEND;\n"
                + statements(2, 4)
                + "END"
            : statements(1, 3) + "IF " + values.condition() + " THEN " + back + "; END IF";
    return "SAVEPOINT "
        + name
        + ";\n"
        + inside
        + (dice.percent(75) ? ";\nRELEASE SAVEPOINT " + name : "");
  }

  private String innerLoop() {
    String label = "inner" + ++names;
    String count = "k" + depth;
    String group = values.column("grp");
    loops.add(label);
    String body = statements(1, 3);
    loops.remove(label);
    String start = "SET " + count + " = 0;\n" + label + ": ";
    String step = "SET " + count + " = " + count + " + 1;\n";
    String rows = label + ": FOR p" + depth + " AS ";
    String cursor = "c" + names + "_" + depth;
    Dice.Menu menu = dice.menu();
    addQueries(menu, group, body, rows);
    addUpdatableCursors(menu, group, body, rows, cursor);
    addOtherLoops(menu, label, count, group, body, start, step, rows, cursor);
    return menu.choose();
  }

  private void addQueries(Dice.Menu menu, String group, String body, String rows) {
    menu.add(
            4,
            () ->
                rows
                    + "SELECT pos, weight FROM part WHERE grp = "
                    + group
                    + " ORDER BY pos DO\nSET d1 = weight * pos;\n"
                    + body
                    + "END FOR")
        .add(
            2,
            () ->
                rows
                    + "SELECT pos, SUM(weight) AS weights, AVG(weight) AS mean FROM part WHERE grp <= "
                    + group
                    + " GROUP BY pos ORDER BY pos DO\nSET "
                    + dice.of(
                        "d1 = weights / 3",
                        "d2 = weights * mean",
                        "t1 = TRIM(weights)",
                        "d1 = weights + d2",
                        "i1 = weights",
                        "d1 = CASE WHEN weights > 3 THEN weights ELSE 0 END")
                    + ";\n"
                    + body
                    + "END FOR");
  }

  private void addUpdatableCursors(
      Dice.Menu menu, String group, String body, String rows, String cursor) {
    menu.add(
            2,
            () ->
                rows
                    + cursor
                    + " CURSOR FOR SELECT balance AS funds FROM account WHERE id BETWEEN "
                    + group
                    + " AND 2 ORDER BY id FOR UPDATE DO\n"
                    + body
                    + "UPDATE account SET balance = funds - 9 WHERE CURRENT OF "
                    + cursor
                    + ";\nEND FOR")
        .add(
            1,
            () ->
                rows
                    + cursor
                    + " CURSOR FOR SELECT qty AS held FROM heap WHERE id = "
                    + group
                    + " AND qty < 9 DO\nUPDATE heap SET qty = held + 1 WHERE CURRENT OF "
                    + cursor
                    + ";\nEND FOR")
        .add(
            1,
            () ->
                rows
                    + cursor
                    + " CURSOR FOR SELECT x.factor AS cut FROM account a JOIN rate x ON x.grp = a.id WHERE a.id <= "
                    + group
                    + " ORDER BY a.id FOR UPDATE OF a DO\n"
                    + body
                    + "UPDATE account SET balance = balance - cut WHERE CURRENT OF "
                    + cursor
                    + ";\nEND FOR");
  }

  private void addOtherLoops(
      Dice.Menu menu,
      String label,
      String count,
      String group,
      String body,
      String start,
      String step,
      String rows,
      String cursor) {
    menu.add(
            1, () -> start + "WHILE " + count + " < " + group + " DO\n" + step + body + "END WHILE")
        .add(
            2,
            () ->
                "BEGIN\nDECLARE "
                    + cursor
                    + " CURSOR FOR SELECT id, balance FROM account WHERE id <= "
                    + group
                    + " ORDER BY id FOR UPDATE;\nOPEN "
                    + cursor
                    + ";\n"
                    + start
                    + "LOOP\n"
                    + step
                    + "FETCH "
                    + cursor
                    + " INTO s1, d2;\nIF SQLCODE <> 0 OR "
                    + count
                    + " > 3 THEN LEAVE "
                    + label
                    + "; END IF;\n"
                    + body
                    + "UPDATE account SET balance = balance - 7 WHERE CURRENT OF "
                    + cursor
                    + ";\nEND LOOP;\nEND")
        .add(
            2,
            () ->
                rows
                    + "SELECT loose, factor * 1.5 AS scaled FROM rate WHERE grp <= "
                    + group
                    + " ORDER BY grp DO\nSET "
                    + dice.of("words", "words", "d2")
                    + " = "
                    + dice.of("COALESCE(%s, 1)", "%s / 3", "ROUND(%s, 1)", "%s * d2", "'is ' || %s")
                        .formatted(dice.of("loose", "scaled"))
                    + ";\nINSERT INTO trace VALUES (0, turn, words);\n"
                    + body
                    + "END FOR")
        .add(1, () -> start + "REPEAT\n" + step + body + "UNTIL " + count + " >= 2 END REPEAT")
        .add(
            1,
            () ->
                start
                    + "LOOP\n"
                    + step
                    + "IF "
                    + count
                    + " > 2 THEN LEAVE "
                    + label
                    + "; END IF;\n"
                    + body
                    + "END LOOP");
  }
}
