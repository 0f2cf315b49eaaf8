package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What the catalogs hold of one table or view, without its partitions. Letters are the catalogs'.
 *
 * @param attributes in their order
 * @param defaults by column number. That of a generated column is its formula
 * @param comments by column number, with 0 for the relation's own
 * @param foreignKeys its own, and those that point at it
 * @param triggers without the disabled ones and those behind constraints
 */
public record Relation(
    long oid,
    QualifiedName name,
    char kind,
    boolean isPartition,
    boolean mayHaveChildren,
    boolean mayHaveRules,
    boolean hasRowSecurity,
    Set<Table.Limit> limits,
    List<Attribute> attributes,
    Map<Integer, NodeTree> defaults,
    Map<Integer, String> comments,
    List<Index> indexes,
    List<Constraint> constraints,
    List<ForeignKey> foreignKeys,
    List<Trigger> triggers) {

  /** A column. The name of its type is SQL with no modifier. */
  public record Attribute(
      int number,
      Name name,
      long type,
      int modifier,
      String typeName,
      boolean variesInLength,
      boolean notNull,
      boolean identity,
      boolean generated,
      boolean inherited,
      long collation) {
    /** None, the database's own, C and POSIX. */
    private static final Set<Long> BYTEWISE_COLLATIONS = Set.of(0L, 100L, 950L, 951L);

    /** Whether its collation is sure to call only identical texts equal. */
    public boolean comparesBytes() {
      return BYTEWISE_COLLATIONS.contains(collation);
    }

    static Attribute read(Fields row) {
      return new Attribute(
          row.number(),
          row.name(),
          row.oid(),
          row.number(),
          row.text(),
          row.number() < 0,
          row.flag(),
          row.letter() != ' ',
          row.letter() != ' ',
          row.number() > 0,
          row.oid());
    }
  }

  /** An index. Its columns are the keys, with 0 for an expression, and then the included ones. */
  public record Index(
      long oid,
      List<Integer> columns,
      int keyCount,
      boolean primary,
      boolean unique,
      boolean excludes,
      boolean valid,
      boolean immediate,
      NodeTree expressions,
      NodeTree predicate,
      boolean nullMatches) {
    static Index read(Fields row) {
      return new Index(
          row.oid(),
          row.numbers(),
          row.number(),
          row.flag(),
          row.flag(),
          row.flag(),
          row.flag(),
          row.flag(),
          row.tree(),
          row.tree(),
          row.flag());
    }

    List<Integer> keys() {
      return columns.subList(0, keyCount);
    }

    @SuppressWarnings("ReferenceEquality") // A predicate that refers to nothing is still one.
    boolean isPlain() {
      return expressions == NodeTree.NONE && predicate == NodeTree.NONE;
    }

    /** Whether a column decides a row's key, or whether it has one. */
    public boolean dependsOn(int column) {
      return keys().contains(column) || expressions.uses(column) || predicate.uses(column);
    }
  }

  /** A constraint of any kind. Only a CHECK has a condition. */
  public record Constraint(
      char kind,
      List<Integer> columns,
      boolean validated,
      boolean local,
      boolean notInherited,
      NodeTree condition) {
    static Constraint read(Fields row) {
      return new Constraint(
          row.letter(), row.numbers(), row.flag(), row.flag(), row.flag(), row.tree());
    }
  }

  /** A foreign key. A partition's copy of one has the id of its original. */
  public record ForeignKey(
      long oid,
      long original,
      long child,
      long parent,
      char onDelete,
      char onUpdate,
      Table.ForeignKey named) {}

  /**
   * A trigger.
   *
   * @param own whether it is taken for one of Rowhold's, by its name or its function's schema
   * @param columns those of UPDATE OF
   */
  public record Trigger(
      String name,
      int type,
      long function,
      boolean own,
      List<Integer> columns,
      NodeTree condition,
      boolean seesAllRows) {
    private static final int ROW = 1;
    private static final int BEFORE = 2;
    private static final int INSERT = 4;
    private static final int DELETE = 8;
    private static final int UPDATE = 16;

    static Trigger read(Fields row) {
      String name = row.text();
      int type = row.number();
      return new Trigger(
          name,
          type,
          row.oid(),
          row.text().startsWith("rowhold.")
              || name.startsWith("rowhold_")
              || name.startsWith("~rowhold_"),
          row.numbers(),
          row.tree(),
          !(row.text() + row.text()).isEmpty() || (type & ROW) == 0);
    }

    public boolean firesOn(SideEffects.Event event) {
      int bit =
          switch (event) {
            case INSERT -> INSERT;
            case UPDATE -> UPDATE;
            case DELETE -> DELETE;
          };
      return (type & bit) != 0;
    }

    public boolean isForEachRow() {
      return (type & ROW) != 0;
    }

    public boolean mayChangeRow() {
      return isForEachRow() && (type & BEFORE) != 0;
    }
  }

  public NodeTree defaultOf(Attribute column) {
    return defaults.getOrDefault(column.number(), NodeTree.NONE);
  }

  public Set<Name> columnsWhere(Predicate<Attribute> test) {
    return attributes.stream().filter(test).map(Attribute::name).collect(Collectors.toSet());
  }

  boolean standsAlone() {
    return kind != 'p'
        && !isPartition
        && !mayHaveChildren
        && attributes.stream().noneMatch(Attribute::inherited);
  }
}
