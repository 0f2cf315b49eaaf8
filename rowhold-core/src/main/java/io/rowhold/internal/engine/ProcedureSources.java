package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Where an engine keeps the source of procedures. A procedure follows its schema, and goes with it.
 */
public interface ProcedureSources {
  /** The source of each procedure of this name in some schemas, and in the default schema. */
  Map<Name, String> named(Name procedure, List<Name> schemas) throws SQLException;

  /** Those whose schema and name match two LIKE patterns. */
  Map<QualifiedName, String> matching(String schemas, String names) throws SQLException;

  /** The name has a schema. False if it is taken and not to be replaced. */
  boolean store(QualifiedName procedure, String source, boolean replace) throws SQLException;

  void remove(QualifiedName procedure) throws SQLException;
}
