package io.rowhold.engine;

import static io.rowhold.engine.Client.column;
import static io.rowhold.engine.Client.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.Table.Hook;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.postgres.TestPostgres;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

class PostgresCatalogTest extends TwoClients {
  @OnPostgres
  void aColumnIsGuardedIfAValidValueMayStillFail() throws SQLException {
    first.script(
        "CREATE DOMAIN positive AS numeric(6,2) CHECK (VALUE > 0)",
        "CREATE DOMAIN amount AS positive",
        """
        CREATE TABLE shop.wide (plain int DEFAULT 1, words text, price numeric(8,2), domain amount,
          feeds int, generated int GENERATED ALWAYS AS (feeds * 2) STORED,
          identity int GENERATED ALWAYS AS IDENTITY, indexed text, divisor int, filter int,
          document jsonb, excluded int, EXCLUDE ((excluded + 1) WITH =))
        """,
        "CREATE INDEX ON shop.wide (plain, price)",
        "CREATE INDEX ON shop.wide (indexed)",
        "CREATE INDEX ON shop.wide ((1 / divisor)) WHERE filter > 0");

    Table wide = first.table("wide");

    assertThat(unguarded(wide)).isEqualTo(names("plain", "words", "price"));
    assertThat(wide.column(Name.exact("domain")).orElseThrow().type())
        .isEqualTo(DataType.decimal(6, 2));
  }

  @OnPostgres
  void anIndexOnTheWholeRowGuardsEveryColumn() throws SQLException {
    first.script("CREATE UNIQUE INDEX ON shop.part ((part))");

    assertThat(unguarded(first.table("part"))).isEmpty();
  }

  @OnPostgres
  void whatHoldsForOnePartitionCountsForTheTable() throws SQLException {
    first.script(
        "CREATE TABLE shop.sale (a int, b int, c int, d int REFERENCES shop.part, e int, f int)"
            + " PARTITION BY LIST (a)",
        "CREATE TABLE shop.sale1 PARTITION OF shop.sale FOR VALUES IN (1) PARTITION BY RANGE ((b +"
            + " 1))",
        "CREATE TABLE shop.sale11 PARTITION OF shop.sale1 DEFAULT",
        "CREATE UNIQUE INDEX ON shop.sale11 (c)",
        "ALTER TABLE shop.sale11 ALTER e SET NOT NULL");

    Table sale = first.table("sale");

    assertThat(sale.columns())
        .filteredOn(Table.Column::partitions)
        .map(Table.Column::name)
        .isEqualTo(names("a", "b"));
    assertThat(unguarded(sale)).isEqualTo(names("f"));
    assertThat(unguarded(first.table("sale11"))).isEqualTo(names("e", "f"));
    assertThat(sale.uniqueKeys()).isEmpty();
    assertThat(sale.foreignKeys()).hasSize(1);
    assertThat(first.table("part").referencedBy()).isEqualTo(sale.foreignKeys());
  }

  @OnPostgres
  void whateverMayRefuseOrRedirectAWriteIsAHook() throws SQLException {
    String trigger = " FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()";
    Map<String, Hook> expected =
        Map.of(
            "CREATE TRIGGER mine AFTER UPDATE ON shop.part" + trigger,
            Hook.TRIGGER,
            "CREATE TRIGGER rowhold_in BEFORE INSERT ON shop.part" + trigger,
            Hook.OWN_INSERT_TRIGGER,
            "CREATE TRIGGER rowhold_out BEFORE DELETE ON shop.part" + trigger,
            Hook.OWN_WRITE_TRIGGER,
            "CREATE RULE keep AS ON DELETE TO shop.part DO INSTEAD NOTHING",
            Hook.RULE,
            "ALTER TABLE shop.part ENABLE ROW LEVEL SECURITY",
            Hook.RULE,
            "ALTER TABLE shop.part ADD CHECK (qty > 15) NOT VALID",
            Hook.RULE,
            "CREATE TABLE shop.big (CHECK (qty > 99)) INHERITS (shop.part)",
            Hook.RULE);

    for (Map.Entry<String, Hook> each : expected.entrySet()) {
      first.passThrough(each.getKey(), row -> {});
      assertThat(first.table("part").hooks()).as(each.getKey()).containsExactly(each.getValue());
      first.transactions().rollback();
    }
  }

  @OnPostgres
  void aKeyThatDoesNotAlwaysHoldIsNoKey() throws SQLException {
    first.script(
        "CREATE TABLE shop.late (id int PRIMARY KEY DEFERRABLE, n int)",
        "CREATE UNIQUE INDEX ON shop.late (n) WHERE n > 0",
        "CREATE TABLE shop.child () INHERITS (shop.part)");

    for (Table table : List.of(first.table("late"), first.table("part"))) {
      assertThat(table.primaryKey()).isEmpty();
      assertThat(table.uniqueKeys()).isEmpty();
    }
  }

  @OnPostgres
  void catalogsAndMaterialisedViewsAreUnlockable() throws SQLException {
    first.script("CREATE MATERIALIZED VIEW shop.copy AS SELECT * FROM shop.part");

    assertThat(first.table("copy").kind()).isEqualTo(Table.Kind.UNLOCKABLE);
    assertThat(first.engine().catalog().find(new QualifiedName(null, Name.exact("pg_tables"))))
        .map(Table::kind)
        .contains(Table.Kind.UNLOCKABLE);
  }

  @OnPostgres
  void textIsGuardedWhereTheEncodingMayRefuseIt() throws SQLException {
    TestPostgres server = TestPostgres.shared();
    String database = server.unusedName();
    server.execute(
        "CREATE DATABASE " + database + " TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'");
    try (Client client = Client.connect(server.locator(database), Map.of())) {
      client.run("CREATE TABLE shop.note (n INTEGER, words VARCHAR(9))");

      assertThat(unguarded(client.table("note"))).isEqualTo(names("n"));
    } finally {
      server.dropDatabase(database);
    }
  }

  private static List<Name> unguarded(Table table) {
    return table.columns().stream()
        .filter(column -> !column.guarded())
        .map(Table.Column::name)
        .toList();
  }
}
