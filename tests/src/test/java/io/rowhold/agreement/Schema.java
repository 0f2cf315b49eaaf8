package io.rowhold.agreement;

import java.util.List;
import java.util.stream.Stream;

/** The tables of generated statements: with and without keys, indexes and foreign keys. */
final class Schema {
  static final Relation PART = table("part", "id:WHOLE n:WHOLE m:DECIMAL s:TEXT", "id");
  static final Relation HEAP = table("heap", "id:WHOLE n:WHOLE s:TEXT c:TEXT d:DATE f:TRUTH");
  static final Relation PAIR = table("pair", "id:WHOLE k:WHOLE m:DECIMAL d:DATE", "id k");
  static final Relation CODE = table("code", "s:TEXT k:WHOLE big:WHOLE f:TRUTH", "s", "k");
  static final Relation NODE = table("node", "id:WHOLE up:WHOLE n:WHOLE", "id");
  static final Relation LINE = table("line", "k:WHOLE id:WHOLE up:WHOLE c:TEXT");
  static final Relation ONCE = table("once", "n:WHOLE s:TEXT");

  /** Parents come before their children. */
  static final List<Relation> TABLES = List.of(PART, HEAP, PAIR, CODE, NODE, LINE, ONCE);

  private Schema() {}

  static List<String> definitions(Setting setting) {
    return Stream.of(
            "SET SESSION MODE " + setting.mode(),
            "CREATE MULTISET TABLE part (id INTEGER NOT NULL PRIMARY KEY, n INTEGER DEFAULT 2,"
                + " m DECIMAL(8,2), s VARCHAR(8)%s)",
            "CREATE MULTISET TABLE heap (id INTEGER, n INTEGER, s VARCHAR(8), c CHAR(8), d DATE,"
                + " f BOOLEAN)",
            "CREATE MULTISET TABLE pair (id INTEGER NOT NULL, k INTEGER NOT NULL,"
                + " m DECIMAL(6,1) CHECK (m <> 3), d DATE, PRIMARY KEY (id, k))",
            "CREATE MULTISET TABLE code (s VARCHAR(8) UNIQUE, k INTEGER, big BIGINT, f BOOLEAN)"
                + " UNIQUE PRIMARY INDEX (k)",
            "CREATE MULTISET TABLE node (id INTEGER NOT NULL PRIMARY KEY,"
                + " up INTEGER REFERENCES node (id), n INTEGER)",
            "CREATE MULTISET TABLE line (k INTEGER,"
                + " id INTEGER REFERENCES part (id) ON DELETE CASCADE ON UPDATE CASCADE,"
                + " up INTEGER REFERENCES node (id) ON DELETE SET NULL, c CHAR(8)%s)",
            "CREATE SET TABLE once (n INTEGER, s VARCHAR(8))",
            "CREATE INDEX part_n ON part (n)",
            "CREATE INDEX part_s ON part (s, m)",
            "CREATE INDEX pair_m ON pair (m DESC)",
            "CREATE INDEX pair_d ON pair (d, k)",
            "CREATE INDEX line_c ON line (c)")
        .map(sql -> sql.replace("%s", setting.caseRule()))
        .toList();
  }

  private static Relation table(String name, String columns, String... keys) {
    return new Relation(
        name,
        Stream.of(columns.split(" "))
            .map(each -> each.split(":"))
            .map(each -> new Column(name, each[0], Kind.valueOf(each[1])))
            .toList(),
        Stream.of(keys).map(key -> List.of(key.split(" "))).toList());
  }
}
