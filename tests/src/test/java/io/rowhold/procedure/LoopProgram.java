package io.rowhold.procedure;

import io.rowhold.testing.Dice;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A generated procedure or block with one main loop over {@link LoopTables}, and how it is run.
 *
 * @param definition null for a block
 * @param request the CALL or the block
 * @param commits whether the caller commits afterwards, or else rolls back
 */
record LoopProgram(
    Map<String, String> options,
    boolean autoCommit,
    int items,
    @Nullable String definition,
    String request,
    boolean commits) {
  /** Enough for a session that is left to choose to send the loop to the server. */
  static final int MANY_ITEMS = 60;

  private static final String COLUMNS = "id, grp, qty, price, name, code, due";

  private static final String LOCALS =
      """
      DECLARE turn, k1, k2, k3 INTEGER DEFAULT 0;
      DECLARE words VARCHAR(300);
      DECLARE v_id, v_grp, v_qty INTEGER;
      DECLARE v_price DECIMAL(8,2);
      DECLARE v_name VARCHAR(10);
      DECLARE v_code CHAR(4);
      DECLARE v_due DATE;
      DECLARE trouble CONDITION;
      """;

  private static final String FIRST_VALUES =
      "SET i1 = 1; SET i2 = 2; SET s1 = 3; SET d1 = 0; SET d2 = 1.5; SET f1 = 0.1; SET t1 = 't';\n";

  private static final String LAST_VALUES =
      """
      INSERT INTO trace VALUES (-1, turn, SQLSTATE || ' ' || TRIM(ACTIVITY_COUNT));
      INSERT INTO trace VALUES (-2, i1, CAST(d1 AS VARCHAR(20)));
      INSERT INTO trace VALUES (-3, i2, t1);
      """;

  static LoopProgram generate(long seed) {
    Dice dice = new Dice(seed);
    boolean teradata = dice.percent(25);
    boolean insideBt = teradata && dice.percent(50);
    int items = dice.percent(15) ? MANY_ITEMS : dice.between(8, 16);
    String body = body(dice, teradata, insideBt, items);
    Map<String, String> options =
        Map.of("mode", teradata ? "teradata" : "ansi", "isolation", dice.of("RC", "RR"));
    boolean autoCommit = dice.percent(teradata ? 70 : 30);
    boolean commits = dice.percent(85);
    if (dice.percent(20)) {
      String declarations = joined("DECLARE %s;\n", "", LoopValues.VARIABLES);
      return new LoopProgram(
          options, autoCommit, items, null, "BEGIN\n" + declarations + body + "END", commits);
    }
    List<String> names = LoopValues.VARIABLES.stream().map(each -> each.split(" ", 2)[0]).toList();
    return new LoopProgram(
        options,
        autoCommit,
        items,
        "REPLACE PROCEDURE job ("
            + joined("OUT %s", ", ", LoopValues.VARIABLES)
            + ")\nBEGIN\n"
            + body
            + "END",
        "CALL job(" + String.join(", ", names) + ")",
        commits);
  }

  boolean undoesTurns() {
    return text().contains("ROLLBACK TO") || text().contains("ATOMIC");
  }

  boolean hasDynamicSql() {
    return text().contains("EXECUTE IMMEDIATE");
  }

  boolean hasUpdatableCursor() {
    return text().contains("FOR UPDATE");
  }

  @Override
  public String toString() {
    return "%s, auto-commit %s, %d items, then %s:%n%s"
        .formatted(options, autoCommit, items, commits ? "COMMIT" : "ROLLBACK", text());
  }

  private String text() {
    return definition == null ? request : definition;
  }

  private static String body(Dice dice, boolean teradata, boolean insideBt, int items) {
    String form = dice.of("FOR", "FOR", "FOR", "FETCH", "FETCH", "WHILE", "REPEAT");
    boolean hasCursor = form.equals("FOR") || form.equals("FETCH");
    boolean updatable = hasCursor && !teradata && dice.percent(40);
    boolean independent = dice.percent(45);
    boolean commits = !teradata && dice.percent(35);
    LoopValues values =
        new LoopValues(dice, form.equals("FOR") ? "r." : "v_", dice.of(List.of(0, 3, 12)));
    LoopBodies bodies =
        new LoopBodies(
            values,
            new LoopBodies.Features(
                independent,
                dice.percent(independent ? 10 : 35),
                commits,
                !teradata || insideBt,
                updatable ? "c" : null));
    String cursor =
        "c CURSOR %sFOR SELECT %s FROM item%s ORDER BY id%s"
            .formatted(
                dice.percent(commits ? 92 : 20) ? "WITH HOLD " : "",
                COLUMNS,
                dice.of("", "", " WHERE qty < 11", " WHERE grp <> i1"),
                updatable ? " FOR UPDATE" : "");
    String turn =
        bodies.guardedTurn()
            + (commits ? "IF turn MOD " + dice.between(2, 7) + " = 0 THEN COMMIT; END IF;\n" : "");
    return LOCALS
        + (form.equals("FETCH") ? "DECLARE " + cursor + ";\n" : "")
        + bodies.outerHandlers()
        + FIRST_VALUES
        + (insideBt ? "BT;\n" : "")
        + (dice.percent(30) ? "INSERT INTO bill VALUES (-1, 1, bills.NEXTVAL, 1, 'first');\n" : "")
        + loop(form, cursor, "SET turn = turn + 1;\n", turn, items)
        + LAST_VALUES
        + (insideBt ? "ET;\n" : "");
  }

  private static String loop(String form, String cursor, String count, String turn, int items) {
    String variables = "v_" + COLUMNS.replace(", ", ", v_");
    String read = "SELECT " + COLUMNS + " INTO " + variables + " FROM item WHERE id = turn;\n";
    return switch (form) {
      case "FOR" -> "main: FOR r AS " + cursor + " DO\n" + count + turn + "END FOR;\n";
      case "FETCH" ->
          """
          OPEN c;
          main: LOOP
          %sFETCH c INTO %s;
          IF SQLSTATE = '02000' OR turn > %d THEN LEAVE main; END IF;
          %sEND LOOP;
          """
              .formatted(count, variables, items + 1, turn);
      case "WHILE" ->
          "main: WHILE turn < " + items + " DO\n" + count + read + turn + "END WHILE;\n";
      default ->
          "main: REPEAT\n" + count + read + turn + "UNTIL turn >= " + items + " END REPEAT;\n";
    };
  }

  private static String joined(String pattern, String separator, List<String> parts) {
    return parts.stream().map(pattern::formatted).collect(Collectors.joining(separator));
  }
}
