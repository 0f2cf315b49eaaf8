package io.rowhold.internal.h2.counter;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.CounterRights;
import io.rowhold.internal.engine.CounterStore;
import io.rowhold.internal.engine.CounterSupport;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.RowNumbering;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Sequences;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.h2.catalog.EmbeddedCatalog;
import io.rowhold.internal.h2.definition.Definitions;
import io.rowhold.internal.h2.dialect.H2Dialect;
import io.rowhold.internal.h2.lock.Resource;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.StatementRunner;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
  private final StatementRunner runner;
  private final CounterObjects objects;
  private final CounterStore store;
  private final EmbeddedCatalog catalog;
  private final OwnSchema schema;
  private final Sequences sequences;

  public EmbeddedCounters(
      EngineSession session,
      StatementRunner runner,
      CounterObjects objects,
      EmbeddedCatalog catalog,
      OwnSchema schema,
      Definitions definitions) {
    this.session = session;
    this.runner = runner;
    this.objects = objects;
    this.store = new EmbeddedCounterStore(schema, this::searchPath, objects);
    this.catalog = catalog;
    this.schema = schema;
    this.sequences = new EmbeddedSequences(session, this::searchPath, schema, definitions);
  }

  @Override
  public CounterStore store() {
    return store;
  }

  /** There are no roles, so a record names the user of the process. */
  @Override
  public CounterRights rights() {
    return () -> System.getProperty("user.name", "");
  }

  @Override
  public Optional<String> sealedForm(Table table, Table.Column column) {
    String name = H2Dialect.writer().name(column.name()).toSql().text();
    return switch (column.type().kind()) {
      case OTHER, UNKNOWN -> Optional.empty();
      case CHAR -> Optional.of("RTRIM(" + name + ")");
      default -> Optional.of(name);
    };
  }

  @Override
  public List<Name> searchPath() {
    String[] others = requireNonNullElse(session.h2().getSchemaSearchPath(), new String[0]);
    return Stream.concat(Stream.of(catalog.defaultSchema()), Stream.of(others).map(Name::exact))
        .toList();
  }

  @Override
  public boolean holdDefinition(CounterKey counter) throws SQLException {
    session.run(() -> session.lock(new DefinitionKey(counter.id()), Locks.TableLock.READ, false));
    return !schema.list("SELECT id FROM rowhold.counters WHERE id = ?", counter.id()).isEmpty();
  }

  @Override
  public void lockDefinition(CounterKey counter) throws SQLException {
    session.run(
        () -> session.lock(new DefinitionKey(counter.id()), Locks.TableLock.EXCLUSIVE, false));
  }

  @Override
  public void lockSeries(CounterKey counter, String scope, String period) throws SQLException {
    session.run(
        () ->
            session.lock(
                new SeriesKey(counter.id(), scope, period), Locks.TableLock.EXCLUSIVE, false));
  }

  @Override
  public boolean hasIndex(QualifiedName table, List<Name> leading, Name last) throws SQLException {
    return session.call(() -> objects.hasIndex(table, leading, last));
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
  public void tell(RowNumbering.Listener listener) {
    runner.tell(listener);
  }
}
