package io.rowhold.internal.support.observe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.parse.Secrets;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time, rows and round trips of each line that has run. At any moment one line is charged, so a
 * CALL has only what its procedure's lines don't, and the times add up.
 */
public final class Profile {
  /** How a line has run. */
  public enum Way {
    INTERPRETER,
    BLOCKS,
    ROUTINE
  }

  /**
   * A line of a script or a procedure.
   *
   * @param source its name; null for the one whose line is being charged
   */
  public record Line(@Nullable String source, int number) {}

  /** What is booked for one line in one way. */
  public static final class Entry {
    private final String source;
    private long runs;
    private long rows;
    private long roundTrips;
    private long nanos;

    private Entry(String source) {
      this.source = source;
    }

    public void countRun() {
      runs++;
    }

    public void countRows(long more) {
      rows = rows < 0 || more < 0 ? Observe.UNKNOWN_ROWS : rows + more;
    }

    private void add(Entry other) {
      runs += other.runs;
      countRows(other.rows);
      roundTrips += other.roundTrips;
      nanos += other.nanos;
    }
  }

  /** The text tells apart the versions of a procedure that is replaced. */
  private record Key(String source, int line, String text, Way way) {}

  private record Source(int firstLine, String text, List<String> lines) {}

  /** A script may have very many statements, so those that are quicker are booked as one. */
  private static final Duration NOTABLE = Duration.ofMillis(5);

  private static final int LONGEST_TEXT = 48;

  private final LongSupplier roundTrips;
  private final Map<String, Source> sources = new LinkedHashMap<>();
  private final Map<Key, Entry> entries = new LinkedHashMap<>();
  private final Entry others = new Entry("");
  private @Nullable Entry current;
  private long sinceNanos;
  private long roundTripsBefore;

  /** The supplier counts those of the whole session. */
  public Profile(LongSupplier roundTrips) {
    this.roundTrips = roundTrips;
  }

  /** Gives the text of a procedure, or of the part of a script that is about to run. */
  public void noteSource(String name, int firstLine, String text) {
    Source known = sources.get(name);
    if (known == null || known.firstLine() != firstLine || !known.text().equals(text)) {
      sources.put(name, new Source(firstLine, text, Secrets.hide(text).lines().toList()));
    }
  }

  /** Runs one statement of a script. */
  public <T> T statement(
      String script, int line, String text, Observe.Action<T> work, ToLongFunction<T> rows)
      throws SQLException {
    noteSource(script, line, text);
    Entry own = new Entry(script);
    try {
      return charging(own, work, result -> own.countRows(rows.applyAsLong(result)));
    } finally {
      (own.nanos < NOTABLE.toNanos() ? others : entry(new Line(script, line), Way.INTERPRETER))
          .add(own);
    }
  }

  /**
   * Runs work whose way is known only afterwards. If it fails, it is booked with what was running
   * before.
   */
  <T> T charge(Line line, Observe.Action<T> work, Function<T, Way> way, ToLongFunction<T> rows)
      throws SQLException {
    Entry own = new Entry(sourceOf(line));
    Entry[] booked = {requireNonNullElse(current, others)};
    try {
      return charging(
          own,
          work,
          result -> {
            own.countRows(rows.applyAsLong(result));
            booked[0] = entry(line, way.apply(result));
          });
    } finally {
      booked[0].add(own);
    }
  }

  public Entry entry(Line line, Way way) {
    String source = sourceOf(line);
    return entries.computeIfAbsent(
        new Key(source, line.number(), textOf(source, line.number()), way),
        unused -> new Entry(source));
  }

  public @Nullable Entry current() {
    return current;
  }

  /** Charges an entry from now on, and returns the one that was charged so far. */
  public @Nullable Entry switchTo(@Nullable Entry next) {
    long nowNanos = System.nanoTime();
    long tripsNow = roundTrips.getAsLong();
    Entry last = current;
    if (last != null) {
      last.nanos += nowNanos - sinceNanos;
      // A connection takes its count with it when it ends.
      last.roundTrips += Math.max(0, tripsNow - roundTripsBefore);
    }
    current = next;
    sinceNanos = nowNanos;
    roundTripsBefore = tripsNow;
    return last;
  }

  /** A row for each line and way, in the order of the texts, and then the total. */
  public Rows rows() {
    List<String> order = List.copyOf(sources.keySet());
    List<@Nullable Object[]> rows = new ArrayList<>();
    Entry total = new Entry("");
    total.add(others);
    entries.values().forEach(total::add);
    entries.keySet().stream()
        .sorted(
            Comparator.comparingInt((Key key) -> order.indexOf(key.source()))
                .thenComparingInt(Key::line)
                .thenComparing(Key::way))
        .forEach(
            key -> {
              Entry entry = requireNonNull(entries.get(key));
              if (entry.runs > 0 || entry.roundTrips > 0) {
                rows.add(
                    row(
                        key.source() + ":" + key.line(),
                        key.way().name().toLowerCase(Locale.ROOT),
                        entry,
                        total,
                        key.text()));
              }
            });
    rows.add(
        row("other", "", others, total, "statements of under " + NOTABLE.toMillis() + " ms each"));
    rows.add(new Object[] {"total", "", "", "", total.roundTrips, milliseconds(total), "", ""});
    return Rows.of(
        Stream.of("line", "way", "runs", "rows", "round_trips", "ms", "%", "text")
            .map(
                label ->
                    new ResultColumn(
                        label,
                        Set.of("line", "way", "text").contains(label)
                            ? DataType.TEXT
                            : DataType.DECIMAL,
                        false))
            .toList(),
        rows);
  }

  private <T> T charging(Entry own, Observe.Action<T> work, Consumer<T> succeeded)
      throws SQLException {
    own.countRun();
    Entry outer = switchTo(own);
    T result;
    try {
      result = work.run();
    } finally {
      switchTo(outer);
    }
    succeeded.accept(result);
    return result;
  }

  private static Object[] row(String line, String way, Entry entry, Entry total, String text) {
    long percent = Math.round(100.0 * entry.nanos / Math.max(1, total.nanos));
    return new Object[] {
      line,
      way,
      entry.runs,
      entry.rows < 0 ? "?" : entry.rows,
      entry.roundTrips,
      milliseconds(entry),
      percent,
      text
    };
  }

  private static BigDecimal milliseconds(Entry entry) {
    return BigDecimal.valueOf(entry.nanos / 100_000, 1);
  }

  private String sourceOf(Line line) {
    return line.source() != null ? line.source() : requireNonNullElse(current, others).source;
  }

  private String textOf(String name, int line) {
    Source source = sources.get(name);
    int index = source == null ? -1 : line - source.firstLine();
    if (source == null || index < 0 || index >= source.lines().size()) {
      return "";
    }
    String text = source.lines().get(index).strip().replace(Secrets.HIDDEN, '*');
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT - 3) + "...";
  }
}
