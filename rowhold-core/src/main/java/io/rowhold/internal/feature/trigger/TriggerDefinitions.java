package io.rowhold.internal.feature.trigger;

import io.rowhold.internal.engine.BoundTrigger;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TriggerSupport;
import io.rowhold.internal.engine.TriggerSupport.Stored;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CodeKind;
import io.rowhold.internal.sql.tree.CodeStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Dictionary;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.text.StoredCode;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * Makes, alters, shows and drops triggers, and keeps those that an engine runs up to date. Call it
 * inside a statement.
 */
public record TriggerDefinitions(Connection connection, Dictionary dictionary) {
  public void create(CodeStatement.CreateTrigger create) throws SQLException {
    StoredCode code = connection.code().made(create);
    Table table = subjectOf(create);
    BoundTrigger bound = TriggerBinder.bind(code, locked(table.name()), connection, dictionary);
    keep(create, code, table, bound);
  }

  /** Refuses what CREATE would, and keeps nothing. */
  public void rehearse(CodeStatement.CreateTrigger create) throws SQLException {
    StoredCode code = connection.code().made(create);
    Table table = subjectOf(create);
    if (table.hasUnknownColumns()) {
      TriggerBody.of(code, connection);
    } else {
      TriggerBinder.bind(code, table, connection, dictionary);
    }
  }

  private Table subjectOf(CodeStatement.CreateTrigger create) throws SQLException {
    Table table = connection.tables().get(create.table());
    if (table.kind() != Table.Kind.TABLE || TriggerBinder.isTemporary(table)) {
      throw create
          .table()
          .mark(
              Condition.NOT_SUPPORTED.error(
                  "A trigger needs a lasting table, and " + table.name() + " is none."));
    }
    return table;
  }

  private void keep(
      CodeStatement.CreateTrigger create, StoredCode code, Table table, BoundTrigger bound)
      throws SQLException {
    List<Stored> all = engine().all();
    Stored old =
        all.stream().filter(each -> each.name().equals(code.name())).findFirst().orElse(null);
    if (old != null && !create.replace()) {
      throw create
          .name()
          .mark(
              Condition.OBJECT_EXISTS.error(
                  "The trigger " + code.name() + " exists already. Use REPLACE TRIGGER."));
    } else if (old != null) {
      remove(old);
    }
    store(
        new Stored(code.name(), table.name(), code.text(), nextSerial(all), create.enabled()),
        bound);
  }

  public void alter(CodeStatement.AlterTrigger alter) throws SQLException {
    List<Stored> all = engine().all();
    List<Stored> meant = find(alter.name(), all).stream().toList();
    if (meant.isEmpty()) {
      Table table =
          connection
              .tables()
              .find(alter.name())
              .filter(unused -> alter.enabled() != null)
              .orElseThrow(() -> missing(alter.name()));
      meant = all.stream().filter(each -> each.table().equals(table.name())).toList();
    }
    for (Stored old : meant) {
      remove(old);
      Boolean enabled = alter.enabled();
      store(
          new Stored(
              old.name(),
              old.table(),
              old.text(),
              enabled == null ? nextSerial(all) : old.serial(),
              enabled == null ? old.enabled() : enabled),
          bound(read(old), old.table()));
    }
  }

  public List<String> source(QualifiedName name) throws SQLException {
    return List.of(
        read(find(name, engine().all()).orElseThrow(() -> missing(name)))
            .definitions()
            .get(0)
            .source());
  }

  /** False if Rowhold has none of this name. */
  public boolean drop(QualifiedName name) throws SQLException {
    Optional<Stored> trigger = find(name, engine().all());
    if (trigger.isPresent()) {
      remove(trigger.get());
    }
    return trigger.isPresent();
  }

  /** Call it after DDL, which may have changed the tables that triggers were bound to. */
  public void follow(Definition definition) throws SQLException {
    if (engine() instanceof TriggerSupport.ByEngine engine && mayChangeColumns(definition)) {
      if (definition instanceof Definition.Drop) {
        engine.sweep();
      }
      Set<Name> changed = namesIn(definition);
      rebind(
          engine,
          (trigger, tree) ->
              changed.contains(trigger.table().name())
                  || !Collections.disjoint(changed, namesIn(tree)));
    }
  }

  /** Call it after a macro or a function has changed. */
  public void followCode() throws SQLException {
    if (engine() instanceof TriggerSupport.ByEngine engine) {
      rebind(
          engine,
          (trigger, tree) -> !Nodes.functions(tree).stream().allMatch(Functions::isReserved));
    }
  }

  public static SQLException missing(QualifiedName name) {
    return name.mark(
        Condition.NO_SUCH_OBJECT.error(
            "There is no trigger " + name + ". Check its spelling and schema."));
  }

  static StoredCode read(Stored trigger) throws SQLException {
    return StoredCode.read(CodeKind.TRIGGER, trigger.name(), trigger.text());
  }

  BoundTrigger bound(StoredCode code, QualifiedName table) throws SQLException {
    return TriggerBinder.bindOrFail(code, connection.tables().get(table), connection, dictionary);
  }

  /** Binds anew the triggers that a change may bear on, and those that run macros. */
  private void rebind(
      TriggerSupport.ByEngine engine, BiPredicate<Stored, CodeStatement.CreateTrigger> affected)
      throws SQLException {
    for (Stored trigger : engine.all()) {
      StoredCode code = read(trigger);
      CodeStatement.CreateTrigger tree = TriggerBody.treeOf(code);
      if (affected.test(trigger, tree) || !Nodes.find(tree, CodeStatement.Exec.class).isEmpty()) {
        engine.rebind(trigger, bound(code, trigger.table()));
      }
    }
  }

  private static boolean mayChangeColumns(Definition definition) {
    return !definition.makesVolatileTable()
        && !(definition instanceof Definition.CollectStatistics
            || definition instanceof Definition.Comment
            || definition instanceof Definition.Truncate
            || definition instanceof Definition.Privileges
            || definition instanceof Definition.CreateIndex);
  }

  private static Set<Name> namesIn(Statement statement) {
    return Nodes.find(statement, QualifiedName.class).stream()
        .map(QualifiedName::name)
        .collect(Collectors.toSet());
  }

  private Optional<Stored> find(QualifiedName name, List<Stored> all) throws SQLException {
    List<QualifiedName> meanings =
        name.schema() != null
            ? List.of(name)
            : List.of(
                connection.code().placed(name),
                new QualifiedName(connection.engine().catalog().defaultSchema(), name.name()));
    return meanings.stream()
        .flatMap(meaning -> all.stream().filter(each -> each.name().equals(meaning)))
        .findFirst();
  }

  private static long nextSerial(List<Stored> all) {
    return all.stream().mapToLong(Stored::serial).max().orElse(0) + 1;
  }

  /** No other transaction writes a table while its triggers change. */
  private Table locked(QualifiedName name) throws SQLException {
    Locks locks = connection.engine().locks();
    locks.lockTable(connection.tables().get(name), Locks.TableLock.SOLE_WRITER, false);
    locks.acquireRequested();
    return connection.tables().confirmed(name);
  }

  private void store(Stored trigger, BoundTrigger bound) throws SQLException {
    connection.change(
        Change.DEFINITION,
        () -> {
          engine().store(trigger, bound);
          return true;
        });
  }

  private void remove(Stored trigger) throws SQLException {
    locked(trigger.table());
    connection.change(
        Change.DEFINITION,
        () -> {
          engine().remove(trigger);
          return true;
        });
  }

  private TriggerSupport engine() {
    return connection.engine().triggers();
  }
}
