package io.rowhold.procedure;

import io.rowhold.testing.Dice;

/** Generates the queries, writes, draws and calls of a loop's body. */
record LoopSql(Dice dice, LoopValues values) {
  /** Reads only tables that no loop writes. */
  String lookUp() {
    String group = values.column("grp");
    return dice.menu()
        .add(
            4,
            () -> "SELECT factor INTO " + values.numberTarget() + " FROM rate WHERE grp = " + group)
        .add(
            2,
            () ->
                "SELECT factor, label INTO d2, "
                    + values.textTarget()
                    + " FROM rate WHERE grp = "
                    + group)
        .add(1, () -> "SELECT weight INTO d1 FROM part WHERE grp = " + group)
        .add(
            2,
            () ->
                "SELECT COUNT(*), "
                    + dice.of("SUM", "AVG", "MIN")
                    + "(weight) INTO i2, "
                    + values.numberTarget()
                    + " FROM part WHERE grp = "
                    + group)
        .add(
            2,
            () ->
                // The server's choice of plan decides if a bound that no row reaches can fail.
                "SET d1 = "
                    + values.number()
                    + ";\nSELECT pos INTO s1 FROM part WHERE grp = "
                    + group
                    + " AND weight < d1 * 1.5 ORDER BY pos DESC LIMIT 1")
        .add(
            1,
            () ->
                "SELECT p.weight * x.factor INTO d1 FROM part p JOIN rate x ON x.grp = p.grp WHERE p.pos = 1 AND p.grp = "
                    + group)
        .choose();
  }

  /** A write that needs nothing of what other turns have written, unless their keys meet. */
  String separateWrite() {
    return dice.menu()
        .add(5, this::bill)
        .add(
            2,
            () ->
                bill(values.column("id"))
                    + ";\nINSERT INTO line VALUES ("
                    + values.column("id")
                    + ", 1, "
                    + values.integer()
                    + ")")
        .add(
            3,
            () ->
                "INSERT INTO document (id, shop, issued) VALUES (turn, "
                    + values.column("code")
                    + ", "
                    + values.date()
                    + ")"
                    + sometimes(" RETURNING code INTO t1"))
        .add(
            4,
            () ->
                "UPDATE account SET balance = balance - "
                    + values.number()
                    + " WHERE id = "
                    + values.key()
                    + sometimes(" RETURNING balance INTO " + values.numberTarget()))
        .add(
            1,
            () ->
                "DELETE FROM account WHERE id = "
                    + values.key()
                    + sometimes(" RETURNING balance INTO d1"))
        .add(2, () -> "INSERT INTO heap VALUES (" + values.integer() + ", " + values.number() + ")")
        .add(
            1,
            () ->
                "INSERT INTO heap SELECT pos, weight FROM part WHERE grp = " + values.column("grp"))
        .add(
            2,
            () ->
                "SET b1 = NEXT VALUE FOR "
                    + dice.of("bills", "bills", "few(" + values.column("grp") + ")"))
        .add(1, () -> "INSERT INTO receipt (id) VALUES (turn)")
        .choose();
  }

  String writeOfItem() {
    return dice.menu()
        .add(4, () -> "UPDATE item SET " + itemChange() + " WHERE id = " + values.key())
        .add(
            1,
            () ->
                "INSERT INTO item (id, grp, qty) VALUES ("
                    + values.column("id")
                    + " + "
                    + dice.of("2", "300")
                    + ", 1, 1)")
        .add(1, () -> "DELETE FROM item WHERE id = " + values.column("id") + dice.of("", " + 1"))
        .choose();
  }

  String positionedWrite(String cursor) {
    return dice.percent(85)
        ? "UPDATE item SET "
            + itemChange()
            + " WHERE CURRENT OF "
            + cursor
            + sometimes(" RETURNING revision INTO i2")
        : "DELETE FROM item WHERE CURRENT OF " + cursor;
  }

  /** One that sees, or changes, what other turns have done. */
  String entangled() {
    String group = values.column("grp");
    Dice.Menu menu = dice.menu();
    addReadsAndUpserts(menu, group);
    addWrites(menu, group);
    addDraws(menu, group);
    return menu.choose();
  }

  private void addReadsAndUpserts(Dice.Menu menu, String group) {
    menu.add(3, () -> "SELECT COUNT(*), SUM(amount) INTO i1, d1 FROM bill")
        .add(
            2,
            () ->
                "SELECT balance INTO d1 FROM account WHERE id = "
                    + values.key()
                    + sometimes(" FOR UPDATE"))
        .add(1, () -> "SELECT qty INTO i2 FROM item WHERE id = " + values.column("id") + " + 1")
        .add(
            3,
            () ->
                "INSERT INTO total (grp, amount) VALUES ("
                    + group
                    + ", "
                    + values.number()
                    + ")"
                    + onConflict())
        .add(
            1,
            () ->
                "INSERT INTO total (grp, amount) SELECT pos MOD 2, weight FROM part WHERE grp = "
                    + group
                    + " ORDER BY pos"
                    + onConflict())
        .add(
            1,
            () ->
                "UPDATE total SET turns = turns + 1 WHERE grp = "
                    + group
                    + " ELSE INSERT INTO total VALUES ("
                    + group
                    + ", 0, 1)")
        .add(
            1,
            () ->
                "MERGE INTO total USING (SELECT grp, factor FROM rate WHERE grp = "
                    + group
                    + ") x ON total.grp = x.grp WHEN MATCHED THEN UPDATE SET turns = turns + 1 WHEN NOT MATCHED THEN INSERT (grp, amount) VALUES (x.grp, x.factor)");
  }

  private void addWrites(Dice.Menu menu, String group) {
    menu.add(
            1,
            () ->
                "UPDATE heap SET qty = qty + 1 WHERE id = "
                    + group
                    + sometimes(" RETURNING id INTO i2"))
        .add(1, () -> "UPDATE item SET qty = qty + 1 WHERE grp = " + group)
        .add(
            1,
            () ->
                "INSERT INTO item (id, grp, qty) VALUES ("
                    + values.column("id")
                    + dice.of(" + 1", " + 200", "")
                    + ", 1, 1)")
        .add(1, () -> "DELETE FROM bill WHERE id = " + values.column("id") + " - 1");
  }

  private void addDraws(Dice.Menu menu, String group) {
    menu.add(
            2,
            () ->
                "INSERT INTO posting VALUES ("
                    + group
                    + ", NEXT VALUE FOR lines("
                    + group
                    + "), "
                    + values.number()
                    + ")")
        .add(
            1,
            () ->
                "INSERT INTO posting SELECT grp, NEXT VALUE FOR lines(grp), weight FROM part WHERE grp = "
                    + group
                    + " ORDER BY pos")
        .add(
            2, () -> "INSERT INTO ticket VALUES (" + values.integer() + ", NEXT VALUE FOR tickets)")
        .add(1, () -> "SET b1 = bills.CURRVAL")
        .add(
            3,
            () ->
                "INSERT INTO bill VALUES ("
                    + values.key()
                    + ", 1, "
                    + "bills.NEXTVAL"
                    + ", "
                    + values.number()
                    + ", 'new') ON CONFLICT "
                    + dice.of(
                        "DO NOTHING",
                        "(id) DO NOTHING",
                        "(id) DO UPDATE SET amount = bill.amount + EXCLUDED.amount")
                    + sometimes(" RETURNING num INTO b1"))
        .add(
            1,
            () ->
                "INSERT INTO bill SELECT pos, grp, bills.NEXTVAL, weight, 'part' FROM part WHERE grp = "
                    + group
                    + " ORDER BY pos ON CONFLICT (id) DO NOTHING")
        .add(
            1,
            () ->
                "INSERT INTO item (id, grp, qty) SELECT "
                    + values.column("id")
                    + " + 1, grp, 1 FROM rate WHERE grp = "
                    + group)
        .add(2, () -> "CALL post(" + values.key() + ", " + values.number() + ", i1)")
        .add(
            1,
            () ->
                "BEGIN REQUEST\n"
                    + bill()
                    + ";\nUPDATE total SET turns = 0 WHERE grp = "
                    + group
                    + ";\nEND REQUEST");
  }

  /** One whose effect no rollback undoes, or whose trigger writes another table. */
  String lasting() {
    return dice.menu()
        .add(
            2,
            () ->
                // The server's choice of plan decides if a value that fails has used up a serial.
                "SET i1 = "
                    + values.integer()
                    + ";\nINSERT INTO event (id) VALUES (i1)"
                    + sometimes(" RETURNING serial INTO i2"))
        .add(
            2,
            () -> "INSERT INTO watched VALUES (" + values.key() + ", " + values.column("qty") + ")")
        .add(1, () -> "SET b1 = NEXT VALUE FOR stamps")
        .add(
            1,
            () ->
                "INSERT INTO bill VALUES ("
                    + values.key()
                    + ", 1, stamps.NEXTVAL + 500, 1, NULL) ON CONFLICT (id) DO UPDATE SET memo = 'again'")
        .add(1, () -> "INSERT INTO heap VALUES (stamps.NEXTVAL, " + values.integer() + ")")
        .choose();
  }

  String call() {
    return dice.percent(60)
        ? "CALL share("
            + values.number()
            + ", "
            + values.integer()
            + ", "
            + values.numberTarget()
            + ")"
        : "CALL weigh(" + values.column("grp") + ", d1)";
  }

  String dynamic() {
    return "EXECUTE IMMEDIATE 'UPDATE account SET balance = balance - 25 WHERE id = ' || TRIM("
        + values.key()
        + ")";
  }

  private String bill() {
    return bill(values.key());
  }

  private String bill(String key) {
    return "INSERT INTO bill VALUES (%s, %s, %s, %s, %s)"
        .formatted(
            key,
            dice.of(values.column("grp"), "1", "NULL"),
            dice.of("NEXT VALUE FOR bills", "bills.NEXTVAL", "NULL"),
            dice.percent(50) ? values.number() : "COALESCE(" + values.column("price") + ", 0)",
            dice.percent(70) ? "DEFAULT" : values.text());
  }

  private String itemChange() {
    return dice.menu()
        .add(3, () -> "qty = " + values.integer())
        .add(3, () -> "price = price + " + values.number())
        .add(1, () -> "name = " + values.text() + ", due = " + values.date())
        .add(1, () -> "qty = NEXT VALUE FOR bills")
        .add(1, () -> "qty = qty * 100")
        .choose();
  }

  private String onConflict() {
    return " ON CONFLICT (grp) DO "
        + dice.of(
            "NOTHING",
            "UPDATE SET amount = total.amount + EXCLUDED.amount, turns = total.turns + 1",
            "UPDATE SET amount = EXCLUDED.amount WHERE total.amount < EXCLUDED.amount");
  }

  private String sometimes(String clause) {
    return dice.percent(25) ? clause : "";
  }
}
