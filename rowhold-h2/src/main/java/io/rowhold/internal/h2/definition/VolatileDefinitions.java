package io.rowhold.internal.h2.definition;

import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.catalog.VolatileTables;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.TableKey;
import io.rowhold.internal.h2.transaction.EmbeddedTransactions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.StatementRunner;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import org.h2.table.Table;

/** Makes and drops one connection's volatile tables, and empties them at a commit. */
public final class VolatileDefinitions {
  private static final System.Logger LOG = System.getLogger(VolatileDefinitions.class.getName());

  private final EngineSession session;
  private final EmbeddedTransactions transactions;
  private final Definitions definitions;
  private final VolatileTables tables;
  private final StatementRunner runner;

  /** Out of sight already, but the transaction may have changed their rows. */
  private final List<Name> dropped = new ArrayList<>();

  public VolatileDefinitions(
      EngineSession session,
      EmbeddedTransactions transactions,
      Definitions definitions,
      EmbeddedCatalog catalog,
      StatementRunner runner) {
    this.session = session;
    this.transactions = transactions;
    this.definitions = definitions;
    this.tables = catalog.volatileTables();
    this.runner = runner;
    transactions.aroundEnd(this::deleteRows, this::sweep);
  }

  /** Returns false, having done nothing, if the definition makes or drops no volatile table. */
  public boolean apply(Definition definition) throws SQLException {
    QualifiedName name = definition.object();
    Optional<Table> existing = session.withStableDefinitions(() -> tables.find(name.name()));
    if (definition instanceof Definition.CreateTable create
        && create.traits().has(Traits.Trait.VOLATILE)) {
      if (existing.isPresent()) {
        throw name.mark(
            Condition.OBJECT_EXISTS.error(
                "The volatile table " + name + " exists already. Drop it first."));
      }
      Name schema = Name.invented(VolatileTables.SCHEMA_START);
      definitions.define(
          new Definition.CreateTable(
              new QualifiedName(schema, name.name()),
              false,
              create.columns(),
              create.constraints()),
          new Object[0]);
      tables.add(schema);
      return true;
    }
    if (definition instanceof Definition.Drop drop
        && drop.kind() == Definition.ObjectKind.TABLE
        && existing.isPresent()) {
      Name schema = Name.exact(existing.get().getSchema().getName());
      if (name.schema() == null || name.schema().equals(schema)) {
        hide(schema);
        runner.forgetNames();
        return true;
      }
    }
    return false;
  }

  /** They go when the transaction next ends. */
  public void dropAll() {
    tables.schemas().forEach(this::hide);
  }

  private void hide(Name schema) {
    tables.remove(schema);
    dropped.add(schema);
  }

  private void deleteRows() throws SQLException {
    for (Table table : session.withStableDefinitions(() -> tables.tables().toList())) {
      if (table instanceof GuardedTable guarded
          && transactions.hasChanged(guarded)
          && !Traits.fromComment(table.getComment()).has(Traits.Trait.PRESERVE_ROWS)) {
        String delete =
            H2Dialect.writer()
                .text("DELETE FROM ")
                .name(TableKey.of(table).qualifiedName())
                .toSql()
                .text();
        runner.write(delete, (statement, attempt) -> statement.executeLargeUpdate());
      }
    }
  }

  /**
   * A failure here must not look like one of the commit. The next opening of the database tidies
   * up.
   */
  private void sweep() {
    for (Name schema : dropped) {
      try {
        definitions.define(
            new Definition.Drop(
                Definition.ObjectKind.SCHEMA, new QualifiedName(null, schema), true, true),
            new Object[0]);
      } catch (SQLException | DbException | MVStoreException e) {
        LOG.log(System.Logger.Level.DEBUG, "A dropped volatile table still takes up space.", e);
      }
    }
    dropped.clear();
  }
}
