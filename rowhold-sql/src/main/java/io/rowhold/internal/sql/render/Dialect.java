package io.rowhold.internal.sql.render;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Statement;
import java.util.List;

/** Where an engine's SQL departs from the standard SQL that {@link SqlWriter} writes. */
public interface Dialect {
  Dialect STANDARD = new Dialect() {};

  default String typeName(DataType type) {
    return type.toString();
  }

  /** The words that make a query lock its rows as an UPDATE of them would. */
  default String rowLock() {
    return "FOR UPDATE";
  }

  /** Whether NULLS NOT DISTINCT follows the word UNIQUE in CREATE INDEX, and not the keys. */
  default boolean putsNullRuleBeforeIndex() {
    return false;
  }

  /** A query in the form in which it is written. The queries inside it are asked about in turn. */
  default Query adapt(Query query, SqlWriter out) {
    return query;
  }

  /** The keys of a SELECT's GROUP BY, in the form in which they are written. */
  default List<Expression> groupKeys(Query.Select select, List<Query.Ordering> orderBy) {
    return select.groupBy();
  }

  /** Writes an expression in the engine's own way and returns true, or leaves it to the writer. */
  default boolean write(Expression expression, SqlWriter out) {
    return false;
  }

  /** Writes a statement in the engine's own way and returns true, or leaves it to the writer. */
  default boolean write(Statement statement, SqlWriter out) {
    return false;
  }
}
