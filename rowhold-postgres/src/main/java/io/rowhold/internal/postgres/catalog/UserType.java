package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A type that isn't built in.
 *
 * @param base 0 unless it is a domain. The modifier and the name are those of the base
 * @param parts the types of its elements, fields or bounds
 */
public record UserType(
    long base,
    int modifier,
    String baseName,
    boolean hasDefault,
    NodeTree fallback,
    List<Long> parts,
    List<NodeTree> checks) {
  private static final String QUERY =
      """
      SELECT 'type', ROW(typbasetype, typtypmod, format_type(typbasetype, -1), typdefault IS NOT NULL,
        typdefaultbin,
        typelem || ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid AND attnum > 0)
          || ARRAY(SELECT rngsubtype FROM pg_range WHERE t.oid IN (rngtypid, rngmultitypid)),
        ARRAY(SELECT conbin::text FROM pg_constraint WHERE contypid = t.oid AND contype = 'c'))::text
      FROM pg_type t WHERE oid = CAST(? AS oid)
      """;

  /** Empty for a built-in type, and for one that has just been dropped. */
  public static Optional<UserType> find(Pipeline pipeline, long oid) throws SQLException {
    return oid < NodeTree.FIRST_ADDED_OID
        ? Optional.empty()
        : CatalogQuery.run(pipeline, Call.of(QUERY, oid)).rows("type").stream()
            .findFirst()
            .map(UserType::read);
  }

  private static UserType read(Fields row) {
    return new UserType(
        row.oid(),
        row.number(),
        row.text(),
        row.flag(),
        row.tree(),
        row.texts().stream().map(Long::valueOf).toList(),
        row.texts().stream().map(NodeTree::read).toList());
  }
}
