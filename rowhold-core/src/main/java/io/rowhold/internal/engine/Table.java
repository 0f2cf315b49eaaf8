package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What Rowhold knows of a table or view.
 *
 * @param name with its schema
 * @param columns in their order, without hidden ones
 * @param primaryKey empty if there is none, or none that holds for all rows at every moment (one
 *     that is deferrable, or on a table with inheritance children)
 * @param uniqueKeys each set of plain columns that is unique over all rows, the primary key too
 * @param keysWhereNullMatches those of them in which NULL is a value like any other
 * @param checks the conditions of the CHECK constraints, as the engine's SQL
 * @param foreignKeys those of this table
 * @param referencedBy those that point at this table, its own among them
 * @param view null unless the kind is VIEW
 * @param sharding null unless the rows lie in the shards of a cluster
 */
public record Table(
    QualifiedName name,
    Kind kind,
    List<Column> columns,
    List<Name> primaryKey,
    List<List<Name>> uniqueKeys,
    List<String> checks,
    List<ForeignKey> foreignKeys,
    List<ForeignKey> referencedBy,
    Set<Hook> hooks,
    @Nullable View view,
    Traits traits,
    Set<Limit> limits,
    Set<Set<Name>> keysWhereNullMatches,
    @Nullable Sharding sharding) {

  /** One that only binding sees, with no keys and no rules. */
  public static Table ofColumns(
      QualifiedName name, Kind kind, List<Column> columns, Traits traits, Set<Limit> limits) {
    return new Table(
        name, kind, columns, List.of(), List.of(), List.of(), List.of(), List.of(), Set.of(), null,
        traits, limits, Set.of(), null);
  }

  /**
   * How a cluster spreads a table. One query can lock the rows of only one shard.
   *
   * @param column the one that decides a row's shard; null if there is just one
   * @param replicated whether each server has a copy. A lock on one row then covers all
   */
  public record Sharding(@Nullable Name column, boolean replicated) {}

  /** What the role's privileges or the table's storage keep Rowhold from. */
  public enum Limit {
    /** It can't read where rows are stored. */
    HIDDEN_PLACES,
    /** It may read some columns at most. */
    NO_WHOLE_READ,
    /** It may write some columns at most. */
    NO_WHOLE_WRITE,
    /** It may delete rows, but not update them, and so not lock them. */
    DELETES_ONLY,
    /** Some or all of its rows are on a foreign server, which a lock on the table doesn't reach. */
    FOREIGN_ROWS,
    /** It stands in for a table that a check can't see, and may have any other columns. */
    UNKNOWN_COLUMNS
  }

  public enum Kind {
    TABLE,
    VIEW,
    /**
     * Readable, but with neither locks nor row access: a catalogue, a materialised view, a foreign
     * table.
     */
    UNLOCKABLE
  }

  /**
   * What the engine runs by itself when rows are written, on the table or any of its partitions.
   */
  public enum Hook {
    /** A user's trigger. Those behind foreign keys are not. */
    TRIGGER,
    /** One of those that may drop a row, and has no inheritance child to pass it on to. */
    ROW_FILTER,
    /** One of those that is in Teradata's form and fires once for each statement. */
    STATEMENT_TRIGGER,
    /** One of Rowhold's own triggers that fires on INSERT. */
    OWN_INSERT_TRIGGER,
    /** One of Rowhold's own triggers that fires on UPDATE or DELETE. */
    OWN_WRITE_TRIGGER,
    /** A default or a CHECK, also a domain's, that calls a user's function. */
    FUNCTION,
    /** What makes it a queue table. It refuses and changes nothing. */
    QUEUE,
    /**
     * A rule, a row policy, or anything else that may refuse or redirect a write of valid values.
     */
    RULE
  }

  /**
   * A column.
   *
   * @param type of a domain, its base type
   * @param hasDefault also true of an identity or generated column
   * @param partitions whether the partition key depends on it
   * @param guarded whether a change to a value that fits the type, NOT NULL and the CHECKs might
   *     still fail or change more: it is generated, an identity or of a domain, or it feeds a key,
   *     a foreign key, another constraint, a generated column, the partition key, or an index other
   *     than a non-unique one on plain values of fixed size
   */
  public record Column(
      Name name,
      DataType type,
      boolean notNull,
      boolean hasDefault,
      boolean partitions,
      boolean guarded,
      Traits traits) {
    public Column(
        Name name,
        DataType type,
        boolean notNull,
        boolean hasDefault,
        boolean partitions,
        boolean guarded) {
      this(name, type, notNull, hasDefault, partitions, guarded, Traits.NONE);
    }

    /** Whether it compares its values as {@code UPPER(RTRIM(value))}. */
    public boolean ignoresCase() {
      return traits.has(Traits.Trait.NOT_CASESPECIFIC);
    }
  }

  /**
   * The flags say whether that change to a parent row changes child rows, as CASCADE and SET NULL
   * do.
   */
  public record ForeignKey(
      QualifiedName child,
      List<Name> childColumns,
      QualifiedName parent,
      List<Name> parentColumns,
      boolean actsOnDelete,
      boolean actsOnUpdate) {}

  /**
   * The definition of a view.
   *
   * @param query as the engine's SQL, with its select list in the order of the view's columns
   * @param reads the tables and views that the query names
   */
  public record View(String query, List<QualifiedName> reads, boolean checkOption) {
    /** A bare name in the query means the table that the view was made on. */
    public QualifiedName meaningOf(QualifiedName name) {
      List<QualifiedName> candidates =
          reads.stream().filter(read -> read.name().equals(name.name())).toList();
      return name.schema() == null && candidates.size() == 1 ? candidates.get(0) : name;
    }
  }

  public boolean hasUnknownColumns() {
    return limits.contains(Limit.UNKNOWN_COLUMNS);
  }

  public Optional<Column> column(Name name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }
}
