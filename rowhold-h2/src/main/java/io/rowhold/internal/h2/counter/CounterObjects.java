package io.rowhold.internal.h2.counter;

import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.definition.Definitions;
import io.rowhold.internal.h2.transaction.EmbeddedTransactions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.h2.index.Index;
import org.h2.schema.Schema;
import org.h2.schema.Sequence;
import org.h2.table.Column;

/**
 * The index by which a counter finds a stored number, and its own sequence. No rollback undoes DDL
 * here, and a transaction can't index a table that it has written. So what is left to do is done
 * when a transaction has ended.
 */
public final class CounterObjects {
  private static final System.Logger LOG = System.getLogger(CounterObjects.class.getName());
  private static final String INDEX_START = "rowhold_numbers_";
  private static final String SEQUENCE_START = "counter_";

  private final EngineSession session;

  private final EmbeddedCatalog catalog;
  private final Definitions definitions;
  private boolean unsettled;

  public CounterObjects(
      EngineSession session,
      EmbeddedTransactions transactions,
      EmbeddedCatalog catalog,
      Definitions definitions) {
    this.session = session;

    this.catalog = catalog;
    this.definitions = definitions;
    transactions.afterEachEnd(this::settleIfDue);
    definitions.whenCountersChange(this::noteChange);
  }

  static QualifiedName sequenceOf(long origin) {
    return QualifiedName.exact("rowhold", SEQUENCE_START + origin);
  }

  public void noteChange() {
    unsettled = true;
  }

  /** Indexes a counter's table now, if that takes no wait. */
  void index(long origin) throws SQLException {
    noteChange();
    for (CounterRow counter : session.database().counters().all()) {
      if (counter.number("origin") == origin) {
        session.run(() -> defineIfFree(missingIndex(counter).stream().toList()));
      }
    }
  }

  boolean hasIndex(QualifiedName table, List<Name> leading, Name last) throws SQLException {
    return session.withStableDefinitions(
        () ->
            catalog.table(table).stream()
                .flatMap(stored -> stored.getIndexes().stream())
                .anyMatch(index -> startsWith(index, leading, last)));
  }

  /** Whatever would have to wait is left for the end of the next transaction. */
  private void settleIfDue() {
    if (unsettled && !session.database().hasFailed()) {
      try {
        List<Definition> due = session.withStableDefinitions(this::needless);
        for (CounterRow counter : session.database().counters().all()) {
          missingIndex(counter).ifPresent(due::add);
        }
        unsettled = !defineIfFree(due);
      } catch (SQLException e) {
        unsettled = false;
        LOG.log(
            System.Logger.Level.WARNING,
            "The index or the sequence of a counter was not brought up to date.",
            e);
      }
    }
  }

  private boolean defineIfFree(List<Definition> due) throws SQLException {
    boolean all = true;
    for (Definition definition : due) {
      try {
        session.withoutWaiting(() -> definitions.define(definition, new Object[0]));
      } catch (SQLException e) {
        if (!Condition.TIMED_OUT.is(e) && !Condition.DDL_CLASH.is(e)) {
          throw e;
        }
        all = false;
      }
    }
    return all;
  }

  private Optional<Definition> missingIndex(CounterRow counter) throws SQLException {
    QualifiedName name = counter.table();
    Table table =
        name == null || counter.text("method").equals("MAX")
            ? null
            : catalog.find(name).orElse(null);
    if (table == null
        || counter.names("scopes").stream().anyMatch(scope -> table.column(scope).isEmpty())) {
      return Optional.empty();
    }
    Name column = Name.exact(counter.text("column_name"));
    List<Name> scopes =
        counter.names("scopes").stream()
            .filter(scope -> !table.column(scope).orElseThrow().ignoresCase())
            .toList();
    if (table.uniqueKeys().contains(List.of(column)) || hasIndex(table.name(), scopes, column)) {
      return Optional.empty();
    }
    List<Name> date =
        counter.has("reset_period") && !counter.has("format")
            ? counter.names("date_column")
            : List.of();
    return Optional.of(
        new Definition.CreateIndex(
            table.name(),
            Name.exact(INDEX_START + counter.number("origin")),
            false,
            true,
            Stream.of(scopes, List.of(column), date)
                .flatMap(List::stream)
                .distinct()
                .map(each -> new Query.Ordering(Expression.Reference.to(each), false, null))
                .toList()));
  }

  private List<Definition> needless() {
    Set<String> needed = new HashSet<>();
    for (CounterRow counter : session.database().counters().all()) {
      needed.add(INDEX_START + counter.number("origin"));
      if (counter.text("method").equals("SEQUENCE") && !counter.has("source_name")) {
        needed.add(SEQUENCE_START + counter.number("origin"));
      }
    }
    List<Definition> drops = new ArrayList<>();
    for (Schema schema : session.database().h2().getAllSchemasNoMeta()) {
      schema.getAllIndexes().stream()
          .filter(index -> !index.getIndexType().getBelongsToConstraint())
          .map(Index::getName)
          .filter(name -> name.startsWith(INDEX_START) && !needed.contains(name))
          .forEach(
              name ->
                  drops.add(
                      new Definition.Drop(
                          Definition.ObjectKind.INDEX,
                          QualifiedName.exact(schema.getName(), name),
                          true,
                          false)));
      schema.getAllSequences().stream()
          .map(Sequence::getName)
          .filter(
              name ->
                  schema.getName().equals("rowhold")
                      && name.startsWith(SEQUENCE_START)
                      && !needed.contains(name))
          .forEach(
              name ->
                  drops.add(
                      new Definition.Drop(
                          Definition.ObjectKind.SEQUENCE,
                          QualifiedName.exact("rowhold", name),
                          true,
                          false)));
    }
    return drops;
  }

  private static boolean startsWith(Index index, List<Name> leading, Name last) {
    if (index.getIndexType().isScan()) {
      return false;
    }
    List<Name> columns =
        Stream.of(index.getColumns()).map(Column::getName).map(Name::exact).toList();
    return columns.indexOf(last) == leading.size()
        && columns.subList(0, leading.size()).containsAll(leading);
  }
}
