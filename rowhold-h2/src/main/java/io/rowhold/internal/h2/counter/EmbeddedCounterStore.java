package io.rowhold.internal.h2.counter;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.CounterKey;
import io.rowhold.internal.engine.CounterRow;
import io.rowhold.internal.engine.CounterStore;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Counters as rows of Rowhold's own tables. */
final class EmbeddedCounterStore implements CounterStore {
  private final OwnSchema sql;
  private final Supplier<List<Name>> searchPath;
  private final CounterObjects objects;

  EmbeddedCounterStore(OwnSchema sql, Supplier<List<Name>> searchPath, CounterObjects objects) {
    this.sql = sql;
    this.searchPath = searchPath;
    this.objects = objects;
  }

  @Override
  public Optional<CounterRow> named(QualifiedName counter) throws SQLException {
    List<CounterRow> named = where("name = ?", counter.name().folded());
    return (counter.schema() == null ? searchPath.get() : List.of(counter.schema()))
        .stream()
            .flatMap(
                schema -> named.stream().filter(row -> schema.equals(row.key().name().schema())))
            .findFirst();
  }

  @Override
  public List<CounterRow> ofTable(QualifiedName table) throws SQLException {
    return where(
        "table_name = ? AND table_schema = ?",
        table.name().folded(),
        requireNonNull(table.schema()).folded());
  }

  @Override
  public List<CounterRow> all() throws SQLException {
    return where("TRUE");
  }

  @Override
  public boolean add(CounterRow counter) throws SQLException {
    objects.noteChange();
    return sql.insertUnlessPresent(
            "INSERT INTO rowhold.counters ("
                + String.join(", ", counter.fields().keySet())
                + ") VALUES ("
                + String.join(", ", Collections.nCopies(counter.fields().size(), "?"))
                + ")",
            counter.fields().values().toArray())
        > 0;
  }

  @Override
  public void replace(CounterKey old, CounterRow counter) throws SQLException {
    sql.write("DELETE FROM rowhold.counters WHERE id = ?", old.id());
    add(counter);
  }

  @Override
  public void remove(CounterKey counter) throws SQLException {
    objects.noteChange();
    sql.write("DELETE FROM rowhold.counters WHERE id = ?", counter.id());
    for (Part part : Part.values()) {
      sql.write(
          "DELETE FROM " + table(counter, part) + " WHERE counter_id = ?",
          part == Part.VALUES ? counter.id() : counter.origin());
    }
  }

  @Override
  public void equip(CounterKey counter) throws SQLException {
    objects.index(counter.origin());
  }

  @Override
  public String table(CounterKey counter, Part part) {
    return "rowhold.counter_" + part.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public QualifiedName ownSequence(CounterKey counter) {
    return CounterObjects.sequenceOf(counter.origin());
  }

  private List<CounterRow> where(String test, Object... values) throws SQLException {
    return sql
        .list(
            "SELECT "
                + String.join(", ", CounterRow.COLUMNS)
                + " FROM rowhold.counters WHERE "
                + test
                + " ORDER BY schema_name, name",
            values)
        .stream()
        .map(CounterRow::of)
        .toList();
  }
}
