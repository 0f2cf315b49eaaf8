package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SeriesMoves;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.postgres.catalog.Relations;
import io.rowhold.internal.postgres.catalog.TableDescription;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells up to which number a series can be counted in the client and stored later. */
final class Ceilings {
  /** For a counter whose every draw must be stored at once. */
  static final long NONE = Long.MIN_VALUE;

  private static final int MOST_LONG_DIGITS = 18;

  private Ceilings() {}

  /** Storing any number up to this can't fail, and sets nothing off. */
  static long of(SeriesMoves.Home home, Pipeline pipeline) throws SQLException {
    // SET CONSTRAINTS can make such a counter's trigger draw at any INSERT.
    if (home.drawnAtCommit()) {
      return NONE;
    }
    CounterStatement.TableColumn column = home.column();
    if (column == null) {
      return home.maximum();
    }
    Optional<Family> family = new Relations(pipeline).find(column.table());
    if (family.isEmpty()) {
      return NONE;
    }
    Table parent = TableDescription.of(pipeline, family.get());
    Optional<Table.Column> stored = parent.column(column.column());
    boolean plain =
        stored.isPresent()
            && !stored.get().guarded()
            && Set.of(Table.Hook.QUEUE, Table.Hook.OWN_INSERT_TRIGGER).containsAll(parent.hooks())
            && isUncheckedAndFoundExactly(
                family.get().head(), column.column(), parent.primaryKey());
    return plain ? Math.min(home.maximum(), largest(stored.get().type())) : NONE;
  }

  /** Under a collation of its own, a key could find one row by two spellings. */
  private static boolean isUncheckedAndFoundExactly(Relation parent, Name counted, List<Name> key) {
    for (Relation.Attribute column : parent.attributes()) {
      boolean checked =
          parent.constraints().stream().anyMatch(rule -> rule.condition().uses(column.number()));
      if ((column.name().equals(counted) && checked)
          || (key.contains(column.name()) && !column.comparesBytes())) {
        return false;
      }
    }
    return true;
  }

  private static long largest(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case BIGINT -> Long.MAX_VALUE;
      case DECIMAL ->
          type.scale() != 0
              ? NONE
              : BigInteger.TEN
                      .pow(
                          type.isBounded()
                              ? Math.min(type.size(), MOST_LONG_DIGITS)
                              : MOST_LONG_DIGITS)
                      .longValue()
                  - 1;
      default -> NONE;
    };
  }
}
