package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresTypes;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Describes the columns of a table. What holds in one of its partitions counts for the table. */
final class ColumnDescriptions {
  private static final String IS_DETERMINISTIC =
      "SELECT collisdeterministic FROM pg_collation WHERE oid = CAST(? AS oid)";

  /** A B-tree takes entries of about 2,700 bytes. */
  private static final int MOST_ENTRY_BYTES = 2_400;

  private static final int LARGEST_FIXED_BYTES = 64;

  private final Pipeline pipeline;
  private final Family family;
  private final Map<Long, Optional<UserType>> types = new HashMap<>();
  private final Map<Long, Boolean> deterministic = new HashMap<>();

  ColumnDescriptions(Pipeline pipeline, Family family) {
    this.pipeline = pipeline;
    this.family = family;
  }

  List<Table.Column> all() throws SQLException {
    Set<Name> guarded = new HashSet<>();
    Map<Name, Boolean> notNull = new HashMap<>();
    for (Relation member : family.members()) {
      List<Relation.Index> risky =
          member.indexes().stream().filter(index -> mayRefuse(index, member)).toList();
      for (Relation.Attribute column : member.attributes()) {
        boolean differs =
            notNull.computeIfAbsent(column.name(), unused -> column.notNull()) != column.notNull();
        if (differs || feedsMore(column, member, risky) || mayRefuseText(column)) {
          guarded.add(column.name());
        }
      }
    }
    List<Table.Column> columns = new ArrayList<>();
    for (Relation.Attribute column : family.head().attributes()) {
      columns.add(describe(column, guarded.contains(column.name())));
    }
    return List.copyOf(columns);
  }

  /** The defaults and CHECKs of the domains that {@link #all} has met. */
  Stream<NodeTree> expressionsOfDomains() {
    return types.values().stream()
        .flatMap(Optional::stream)
        .flatMap(type -> Stream.concat(Stream.of(type.fallback()), type.checks().stream()));
  }

  /** A domain is followed down to its base type. */
  private Table.Column describe(Relation.Attribute column, boolean guarded) throws SQLException {
    long oid = column.type();
    DataType type = PostgresTypes.of((int) oid, column.modifier(), column.typeName());
    boolean hasDefault = column.identity() || family.head().defaults().containsKey(column.number());
    for (UserType domain = domain(oid); domain != null; domain = domain(oid)) {
      oid = domain.base();
      type = PostgresTypes.of((int) oid, domain.modifier(), domain.baseName());
      hasDefault |= domain.hasDefault();
    }
    boolean partitions = family.partitionColumns().contains(column.name());
    // Only the server can tell whether a value fits one of its own types.
    boolean ownType = oid != column.type() || oid == Oid.NAME || type.kind() == DataType.Kind.OTHER;
    return new Table.Column(
        column.name(),
        type,
        column.notNull(),
        hasDefault,
        partitions,
        guarded || partitions || ownType,
        Traits.fromComment(family.head().comments().getOrDefault(column.number(), "")));
  }

  private @Nullable UserType domain(long oid) throws SQLException {
    Optional<UserType> type = types.get(oid);
    if (type == null) {
      type = UserType.find(pipeline, oid);
      types.put(oid, type);
    }
    return type.filter(found -> found.base() != 0).orElse(null);
  }

  private static boolean feedsMore(
      Relation.Attribute column, Relation table, List<Relation.Index> risky) {
    int number = column.number();
    return column.identity()
        || column.generated()
        || table.constraints().stream()
            .anyMatch(
                rule -> rule.kind() != 'c' && rule.kind() != 'n' && rule.columns().contains(number))
        || risky.stream()
            .anyMatch(index -> index.columns().contains(number) || index.dependsOn(number))
        || table.attributes().stream()
            .anyMatch(other -> other.generated() && table.defaultOf(other).uses(number));
  }

  /** A plain index takes any value that is small for certain. */
  private static boolean mayRefuse(Relation.Index index, Relation table) {
    return index.unique()
        || index.excludes()
        || !index.isPlain()
        || table.attributes().stream()
                .mapToLong(
                    column ->
                        Collections.frequency(index.columns(), column.number()) * mostBytes(column))
                .sum()
            > MOST_ENTRY_BYTES;
  }

  /** With its header and padding. A character takes up to four bytes, and two digits one. */
  private static long mostBytes(Relation.Attribute column) {
    if (!column.variesInLength()) {
      return LARGEST_FIXED_BYTES;
    }
    return switch (column.modifier() < 0 ? Oid.UNSPECIFIED : (int) column.type()) {
      case Oid.NUMERIC -> (column.modifier() >> 16) / 2 + 16;
      case Oid.VARCHAR, Oid.BPCHAR -> 4L * column.modifier() + 16;
      default -> Integer.MAX_VALUE;
    };
  }

  private boolean mayRefuseText(Relation.Attribute column) throws SQLException {
    long collation = column.collation();
    if (collation == 0) {
      return false;
    }
    Boolean plain = column.comparesBytes() ? Boolean.TRUE : deterministic.get(collation);
    if (plain == null) {
      plain = pipeline.test(Call.of(IS_DETERMINISTIC, collation));
      deterministic.put(collation, plain);
    }
    return !plain || !"UTF8".equals(pipeline.link().driver().getParameterStatus("server_encoding"));
  }
}
