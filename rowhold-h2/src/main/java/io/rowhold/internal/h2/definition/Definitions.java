package io.rowhold.internal.h2.definition;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.dialect.ComputedKeys;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.dialect.H2Values;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.NestedPlans;
import io.rowhold.internal.h2.transaction.EmbeddedTransactions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.Refusals;
import io.rowhold.internal.h2.transaction.StatementRunner;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.command.CommandInterface;
import org.h2.constraint.Constraint;
import org.h2.constraint.ConstraintCheck;
import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.index.Index;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.schema.Schema;
import org.h2.table.Column;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** Runs standard and native DDL. Use it within {@link EngineSession#call}. */
public final class Definitions {
  /** The native commands that touch no table, or for which H2 asks before it changes one. */
  private static final Set<Integer> SELF_GUARDING =
      Set.of(
          CommandInterface.CREATE_TABLE,
          CommandInterface.CREATE_INDEX,
          CommandInterface.CREATE_VIEW,
          CommandInterface.CREATE_SCHEMA,
          CommandInterface.CREATE_SEQUENCE,
          CommandInterface.CREATE_DOMAIN,
          CommandInterface.CREATE_CONSTANT,
          CommandInterface.CREATE_ALIAS,
          CommandInterface.CREATE_AGGREGATE,
          CommandInterface.CREATE_SYNONYM,
          CommandInterface.CREATE_USER,
          CommandInterface.CREATE_ROLE,
          CommandInterface.DROP_TABLE,
          CommandInterface.DROP_SEQUENCE,
          CommandInterface.TRUNCATE_TABLE,
          CommandInterface.ALTER_SEQUENCE,
          CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_CHECK,
          CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_UNIQUE,
          CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_PRIMARY_KEY,
          CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_REFERENTIAL,
          CommandInterface.ALTER_TABLE_ALTER_COLUMN_NOT_NULL,
          CommandInterface.ALTER_TABLE_ALTER_COLUMN_DROP_NOT_NULL,
          CommandInterface.ALTER_TABLE_ALTER_COLUMN_DEFAULT,
          CommandInterface.ALTER_TABLE_ALTER_COLUMN_CHANGE_TYPE,
          CommandInterface.ALTER_TABLE_DROP_COLUMN,
          CommandInterface.COMMENT,
          CommandInterface.GRANT,
          CommandInterface.REVOKE,
          CommandInterface.ANALYZE,
          CommandInterface.CHECKPOINT,
          CommandInterface.CHECKPOINT_SYNC,
          CommandInterface.NO_OPERATION);

  private final EngineSession session;
  private final EmbeddedCatalog catalog;
  private final DefinitionRunner runner;

  public Definitions(
      EngineSession session,
      EmbeddedTransactions transactions,
      EmbeddedCatalog catalog,
      StatementRunner statements) {
    this.session = session;
    this.catalog = catalog;
    runner = new DefinitionRunner(session, transactions, statements);
  }

  /** The listener hears of DDL that has changed or removed a counter. */
  public void whenCountersChange(Runnable listener) {
    runner.whenCountersChange(listener);
  }

  public void define(Definition definition, @Nullable Object[] values) throws SQLException {
    if (definition instanceof Definition.RequireDistinctRows rule) {
      replaceRowRule(rule);
      return;
    } else if (definition instanceof Definition.DropCaseBlindKey key) {
      dropKey(key);
      return;
    }
    Sql sql =
        H2Dialect.finish(
            definition instanceof Definition.AddCaseBlindKey key
                ? ComputedKeys.caseBlind(key)
                : H2Dialect.writer().statement(adapted(definition)));
    runner.run(
        commandType(definition),
        (side, attempt) -> {
          claimTargets(definition, attempt);
          Name schema = definition.object().schema();
          if (schema == null || !makesObject(definition) || schema(schema) != null) {
            return execute(side, sql, values);
          }
          execute(side, "CREATE SCHEMA ", schema);
          try {
            return execute(side, sql, values);
          } catch (SQLException e) {
            execute(side, "DROP SCHEMA ", schema);
            throw e;
          }
        });
  }

  /** Where it can't be told which tables the statement changes, it waits for all of them. */
  public long runNative(int commandType, Sql sql, @Nullable Object[] values) throws SQLException {
    return runner.run(
        commandType,
        (side, attempt) -> {
          if (!SELF_GUARDING.contains(commandType)) {
            allTables().forEach(attempt::claim);
          }
          Set<Constraint> before = checks();
          long count = execute(side, sql, values);
          for (Constraint check : checks()) {
            if (!before.contains(check)) {
              noteIfUnproven(check, (SessionLocal) side.getSession());
            }
          }
          return count;
        });
  }

  /** Rowhold holds writes to a view's CHECK OPTION, which H2 lacks. */
  private static Definition adapted(Definition definition) throws SQLException {
    if (definition instanceof Definition.CreateView view) {
      return new Definition.CreateView(
          view.object(), view.replace(), view.columns(), view.query(), null);
    } else if (definition instanceof Definition.DropColumn drop) {
      return new Definition.DropColumn(drop.object(), drop.column());
    } else if (definition instanceof Definition.Truncate truncate
        && (truncate.cascade() || truncate.tables().size() > 1)) {
      throw Condition.NOT_SUPPORTED.error(
          "The embedded engine truncates one table at a time, with no CASCADE. Use DELETE.");
    }
    return definition;
  }

  private void dropKey(Definition.DropCaseBlindKey key) throws SQLException {
    Set<String> wanted = key.columns().stream().map(Name::folded).collect(Collectors.toSet());
    runner.run(
        CommandInterface.UNKNOWN,
        (side, attempt) -> {
          Optional<Table> table = catalog.table(key.object());
          table.ifPresent(attempt::claim);
          for (Column column :
              table.stream().flatMap(found -> Stream.of(found.getColumns())).toList()) {
            if (column.getName().startsWith(Definition.AddCaseBlindKey.NAME_START)
                && sourcesOf(column).equals(wanted)) {
              Definition drop =
                  new Definition.DropColumn(key.object(), Name.exact(column.getName()));
              execute(side, H2Dialect.writer().statement(drop).toSql(), new Object[0]);
            }
          }
          return 0;
        });
  }

  private static Set<String> sourcesOf(Column generated) {
    HashSet<Column> sources = new HashSet<>();
    generated
        .getDefaultExpression()
        .isEverything(ExpressionVisitor.getColumnsVisitor(sources, generated.getTable()));
    return sources.stream().map(Column::getName).collect(Collectors.toSet());
  }

  /** H2 keeps no record of NOCHECK. */
  private static void noteIfUnproven(Constraint check, SessionLocal side) {
    try {
      check.checkExistingData(side);
    } catch (DbException e) {
      check.setComment(EmbeddedCatalog.UNPROVEN_CHECK);
      side.getDatabase().updateMeta(side, check);
      side.commit(true);
    }
  }

  /** The old rule goes last, so that it stays if the rows break the new one. */
  private void replaceRowRule(Definition.RequireDistinctRows rule) throws SQLException {
    String start = Definition.RequireDistinctRows.NAME_START;
    runner.run(
        CommandInterface.UNKNOWN,
        (side, attempt) -> {
          Optional<Table> table = catalog.table(rule.object());
          table.ifPresent(attempt::claim);
          List<String> old =
              table.stream()
                  .flatMap(found -> Stream.of(found.getColumns()))
                  .map(Column::getName)
                  .filter(name -> name.startsWith(start))
                  .toList();
          if (!rule.columns().isEmpty()) {
            execute(side, ComputedKeys.wholeRow(rule, Name.invented(start)).toSql(), new Object[0]);
          }
          for (String column : old) {
            Definition drop = new Definition.DropColumn(rule.object(), Name.exact(column));
            execute(side, H2Dialect.writer().statement(drop).toSql(), new Object[0]);
          }
          return 0;
        });
  }

  private void claimTargets(Definition definition, DefinitionAttempt attempt) {
    if (definition instanceof Definition.Drop drop) {
      dropped(drop).forEach(table -> claimWithViews(table, attempt));
    } else if (definition instanceof Definition.CreateView view && view.replace()) {
      catalog.table(view.object()).ifPresent(attempt::claim);
    } else if (definition instanceof Definition.Rename
        || definition instanceof Definition.RenamePart
        || definition instanceof Definition.DropConstraint
        || definition instanceof Definition.SuspendView
        || definition instanceof Definition.AlterColumn) {
      catalog.table(definition.object()).ifPresent(table -> claimWithViews(table, attempt));
    } else if (definition instanceof Definition.AddColumn addition) {
      for (Definition.Constraint constraint : addition.constraints()) {
        if (constraint instanceof Definition.ForeignKey key) {
          catalog.table(key.parent()).ifPresent(attempt::claimUnchanged);
        }
      }
    }
  }

  private static void claimWithViews(Table table, DefinitionAttempt attempt) {
    attempt.claim(table);
    for (TableView view : table.getDependentViews()) {
      claimWithViews(view, attempt);
    }
  }

  private List<Table> dropped(Definition.Drop drop) {
    QualifiedName name = drop.object();
    return switch (drop.kind()) {
      case TABLE, VIEW -> catalog.table(name).stream().toList();
      case SEQUENCE, ROLE -> List.of();
      case SCHEMA -> {
        Schema schema = schema(name.name());
        yield schema == null ? List.of() : List.copyOf(schema.getAllTablesAndViews(null));
      }
      case INDEX -> {
        Schema schema = schema(requireNonNullElse(name.schema(), catalog.defaultSchema()));
        Index index = schema == null ? null : schema.findIndex(session.h2(), name.name().folded());
        yield index == null ? List.of() : List.of(index.getTable());
      }
    };
  }

  private List<Table> allTables() {
    return session.database().h2().getAllTablesAndViews().stream()
        .filter(table -> table instanceof GuardedTable || table instanceof TableView)
        .sorted(Comparator.comparing(Table::getId))
        .toList();
  }

  private Set<Constraint> checks() {
    return session.database().h2().getAllSchemasNoMeta().stream()
        .flatMap(schema -> schema.getAllConstraints().stream())
        .filter(ConstraintCheck.class::isInstance)
        .collect(Collectors.toSet());
  }

  private @Nullable Schema schema(Name name) {
    return session.database().h2().findSchema(name.folded());
  }

  private static boolean makesObject(Definition definition) {
    return definition instanceof Definition.CreateTable
        || definition instanceof Definition.FilledTable
        || definition instanceof Definition.CreateView
        || definition instanceof Definition.CreateSequence;
  }

  /** H2's name for the command, as far as it makes a difference to the locks. */
  private static int commandType(Definition definition) {
    if (definition instanceof Definition.CreateTable
        || definition instanceof Definition.FilledTable) {
      return CommandInterface.CREATE_TABLE;
    }
    if (definition instanceof Definition.CreateIndex) {
      return CommandInterface.CREATE_INDEX;
    }
    if (definition instanceof Definition.AddConstraint addition
        && addition.constraint() instanceof Definition.ForeignKey) {
      return CommandInterface.ALTER_TABLE_ADD_CONSTRAINT_REFERENTIAL;
    }
    if (definition instanceof Definition.Rename) {
      return CommandInterface.ALTER_TABLE_RENAME;
    }
    return definition instanceof Definition.Drop
        ? CommandInterface.DROP_TABLE
        : CommandInterface.UNKNOWN;
  }

  private static void execute(Connection side, String command, Name schema) throws SQLException {
    execute(side, H2Dialect.writer().text(command).name(schema).toSql(), new Object[0]);
  }

  private static long execute(Connection side, Sql sql, @Nullable Object[] values)
      throws SQLException {
    Refusals.checkCalls(sql.text());
    NestedPlans.beginIn((SessionLocal) ((JdbcConnection) side).getSession());
    try (PreparedStatement statement = side.prepareStatement(sql.text())) {
      H2Values.INSTANCE.bindAll(statement, 1, sql.parameters(), values);
      return statement.executeLargeUpdate();
    }
  }
}
