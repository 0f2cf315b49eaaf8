package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * Citus makes a table anew when it undistributes it, or when a foreign key to a reference table
 * comes or goes, and drops its comments. Those hold what Rowhold keeps of its definition, such as
 * SET and NOT CASESPECIFIC, so they are put back.
 */
public final class RemadeTables {
  /** A statement with none of these is not worth a look at the catalog. */
  private static final List<String> CLUES = List.of("distribut", "reference", "citus_", "drop ");

  private static final String COMMENTS =
      """
      SELECT objoid, name, coalesce(CAST(attname AS text), ''), CASE objsubid WHEN 0 THEN format('COMMENT ON TABLE %s IS %L', name, description)
        ELSE format('COMMENT ON COLUMN %s.%I IS %L', name, attname, description) END
      FROM pg_catalog.pg_description JOIN pg_catalog.pg_class ON oid = objoid
        LEFT JOIN pg_catalog.pg_attribute ON attrelid = objoid AND attnum = objsubid,
        format('%s.%I', CAST(relnamespace AS regnamespace), relname) name
      WHERE classoid = CAST('pg_class' AS regclass) AND objoid >= 16384 AND relkind IN ('r', 'p') AND relpersistence <> 't'
        AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(relnamespace, 'USAGE')""";

  private static final String REMADE =
      """
      SELECT place FROM unnest(CAST(? AS bigint[]), CAST(? AS text[]), CAST(? AS text[])) WITH ORDINALITY AS known (id, name, col, place)
      WHERE CAST(to_regclass(name) AS oid) <> CAST(id AS oid)
        AND (col = '' OR col IN (SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = to_regclass(name)))""";

  private record Comment(long table, String name, String column, String statement) {}

  private RemadeTables() {}

  /**
   * Runs a statement of this text, and gives its count. One that replaces a table means to lose
   * them.
   */
  public static long keepingComments(Pipeline pipeline, String text, Pipeline.Counted statement)
      throws SQLException {
    String words = Citus.isBehind(pipeline) ? text.toLowerCase(Locale.ROOT) : "";
    boolean replaces =
        words.contains("drop table") && (words.contains("create ") || words.contains(" rename "));
    if (replaces || CLUES.stream().noneMatch(words::contains)) {
      return statement.run();
    }
    List<Comment> before =
        pipeline.list(
            Call.of(COMMENTS).with(Call.Trait.READS_CATALOG),
            row ->
                new Comment(row.getLong(1), row.getString(2), row.getString(3), row.getString(4)));
    long count = statement.run();
    Call remade =
        Call.of(
            REMADE,
            before.stream().map(Comment::table).toArray(Long[]::new),
            before.stream().map(Comment::name).toArray(String[]::new),
            before.stream().map(Comment::column).toArray(String[]::new));
    for (int place : pipeline.list(remade.with(Call.Trait.READS_CATALOG), row -> row.getInt(1))) {
      pipeline.execute(Call.of(before.get(place - 1).statement()));
    }
    return count;
  }
}
