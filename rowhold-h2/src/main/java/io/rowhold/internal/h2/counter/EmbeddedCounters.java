package io.rowhold.internal.h2.counter;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.CounterSupport;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Sequences;
import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.definition.Definitions;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.lock.Resource;
import io.rowhold.internal.h2.store.GuardedTable;
import io.rowhold.internal.h2.store.Writers;
import io.rowhold.internal.h2.transaction.EmbeddedTransactions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.h2.index.Index;
import org.h2.result.SearchRow;
import org.h2.table.Column;
import org.h2.value.VersionedValue;

/** Counters lock names in the lock table. No other client writes here, so there are no triggers. */
public final class EmbeddedCounters implements CounterSupport, RowNumbering.ByCaller {
  private record DefinitionKey(long counter) implements Resource {
    @Override
    public String describe() {
      return "the definition of a counter";
    }
  }

  private record SeriesKey(long counter, String scope, String period) implements Resource {
    @Override
    public String describe() {
      return "a counter";
    }
  }

  private final EngineSession session;
  private final EmbeddedTransactions transactions;
  private final EmbeddedCatalog catalog;
  private final OwnSchema schema;
  private final Sequences sequences;

  public EmbeddedCounters(
      EngineSession session,
      EmbeddedTransactions transactions,
      EmbeddedCatalog catalog,
      OwnSchema schema,
      Definitions definitions) {
    this.session = session;
    this.transactions = transactions;
    this.catalog = catalog;
    this.schema = schema;
    this.sequences = new EmbeddedSequences(session, this::searchPath, schema, definitions);
  }

  @Override
  public List<Name> searchPath() {
    String[] others = requireNonNullElse(session.h2().getSchemaSearchPath(), new String[0]);
    return Stream.concat(Stream.of(catalog.defaultSchema()), Stream.of(others).map(Name::exact))
        .toList();
  }

  @Override
  public boolean holdDefinition(long counter) throws SQLException {
    session.run(() -> session.lock(new DefinitionKey(counter), Locks.TableLock.READ, false));
    return !schema.list("SELECT id FROM rowhold.counters WHERE id = ?", counter).isEmpty();
  }

  @Override
  public void lockDefinition(long counter) throws SQLException {
    session.run(() -> session.lock(new DefinitionKey(counter), Locks.TableLock.EXCLUSIVE, false));
  }

  @Override
  public void lockSeries(long counter, String scope, String period) throws SQLException {
    session.run(
        () ->
            session.lock(new SeriesKey(counter, scope, period), Locks.TableLock.EXCLUSIVE, false));
  }

  @Override
  public boolean hasIndex(QualifiedName table, List<Name> leading, Name last) throws SQLException {
    return session.call(
        () ->
            session.withStableDefinitions(
                () ->
                    catalog.table(table).stream()
                        .flatMap(stored -> stored.getIndexes().stream())
                        .anyMatch(index -> startsWith(index, leading, last))));
  }

  @Override
  public void searchNumbers(String query, RowSink sink, Object... values) throws SQLException {
    schema.query(query, sink, values);
  }

  @Override
  public String day(String column, DataType type, ZoneId zone) {
    SqlWriter out = H2Dialect.writer().text("CAST(");
    if (type.kind() == DataType.Kind.TIMESTAMP_WITH_ZONE) {
      // A plain cast would move the instant to the session's zone again.
      out.text("TO_CHAR(" + column + " AT TIME ZONE ").string(zone.getId()).text(", 'YYYY-MM-DD')");
    } else {
      out.text(column);
    }
    return out.text(" AS DATE)").toSql().text();
  }

  @Override
  public boolean spillsWindows() {
    return false;
  }

  @Override
  public Sequences sequences() {
    return sequences;
  }

  @Override
  public RowNumbering rowNumbering() {
    return this;
  }

  @Override
  public String rowNumberColumn() {
    return "_ROWID_";
  }

  @Override
  public boolean isNumberedByKey(QualifiedName table) {
    return catalog.table(table).filter(stored -> stored.getMainIndexColumn() >= 0).isPresent();
  }

  @Override
  public List<RowNumbering.Moves> takeMoves() {
    return transactions.takeMoves();
  }

  /** The transaction sees the row, so if no version of it is committed, the row is its own. */
  @Override
  public boolean isNew(QualifiedName table, long rowNumber) throws SQLException {
    return session.call(
        () -> {
          VersionedValue<SearchRow> entry =
              catalog.table(table).orElse(null) instanceof GuardedTable stored
                  ? stored.versions().get(rowNumber)
                  : null;
          return entry != null
              && entry.getCommittedValue() == null
              && Writers.isMarkedBy(session.h2().getTransaction().getId(), entry);
        });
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
