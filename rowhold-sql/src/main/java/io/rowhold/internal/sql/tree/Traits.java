package io.rowhold.internal.sql.tree;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Teradata knows of a table, a column or a value, and the engines have no place for. Those of
 * a stored object are kept in its comment, a line each, after the user's own remark.
 */
public record Traits(Map<Trait, String> values, String remark) {
  public static final Traits NONE = new Traits(Map.of(), "");

  /** Those that decide what text a value becomes. */
  public static final List<Trait> OF_TEXT_FORM =
      List.of(Trait.PADDED, Trait.FORMAT, Trait.BYTEINT, Trait.NUMBER, Trait.WIDTH, Trait.PERIOD);

  /** Those that a view keeps for each of its columns. */
  public static final List<Trait> OF_VIEW_COLUMNS =
      Stream.concat(OF_TEXT_FORM.stream(), Stream.of(Trait.TITLE, Trait.ZONE)).toList();

  /** It stands for the end of a line inside a trait. */
  private static final String LINE_END = "\u001F";

  private static final String LINE_START = "Rowhold: ";

  public enum Trait {
    SET,
    MULTISET,
    VOLATILE,
    GLOBAL_TEMPORARY,
    /** Only as written. A stored table's mark is one that every client's INSERT obeys. */
    QUEUE,
    /** A temporary table has ON COMMIT PRESERVE ROWS. */
    PRESERVE_ROWS,
    /** The positions of a view's columns that ignore case, with commas between them. */
    CASE_BLIND_COLUMNS,
    /** The other traits of a view's columns. */
    COLUMN_TRAITS,
    /** The sizes of a view's texts and NUMBERs, where the engine has worked out others. */
    COLUMN_LENGTHS,
    CASESPECIFIC,
    NOT_CASESPECIFIC,
    /** Of a VARCHAR whose blanks at the end don't count, since it may hold a CHAR's padding. */
    PADDED,
    UPPERCASE,
    FORMAT,
    /** What heads the column in a report. */
    TITLE,
    BYTEINT,
    /** A view has WITH CHECK OPTION, which is LOCAL or CASCADED. */
    CHECK_OPTION,
    /** The SQL functions whose expressions a view holds, with tabs between them. */
    FUNCTIONS,
    /** The schema in which the bare names of a view's SOURCE were looked up first. */
    HOME,
    /** What a view has lost, and waits for. Until then its query is one that fails. */
    WAITING,
    /** A table was made with NO PRIMARY INDEX. */
    NO_PRIMARY_INDEX,
    /** A column has CHARACTER SET UNICODE, which only the dictionary shows. */
    UNICODE,
    /** Of a decimal that Teradata has as a NUMBER, whose text has no padding. */
    NUMBER,
    /** The width of an integer's text, where Teradata's type is narrower than Rowhold's. */
    WIDTH,
    /** The statement that made a view, on one line. */
    SOURCE,
    /** Of an empty view that only keeps the name of a join index (I) or a hash index (N). */
    TUNING_INDEX,
    /** Of text that holds a {@link PeriodType}. */
    PERIOD,
    /** Of an instant that AT has given a {@link TeradataZone}, in which it is printed. */
    ZONE,
    /** ALWAYS or DEFAULT. */
    IDENTITY
  }

  /** Those that the words of a type give. */
  public static Traits of(DataType type) {
    PeriodType period = PeriodType.of(type);
    return switch (type.spelling()) {
      case BYTEINT -> NONE.with(Trait.BYTEINT);
      case NUMBER -> NONE.with(Trait.NUMBER);
      default -> period == null ? NONE : period.traits();
    };
  }

  public static Traits ofSource(String statement) {
    return NONE.with(Trait.SOURCE, String.join(LINE_END, statement.lines().toList()));
  }

  public @Nullable String source() {
    String line = get(Trait.SOURCE);
    return line == null ? null : line.replace(LINE_END, "\n");
  }

  public static Traits fromComment(@Nullable String comment) {
    if (comment == null) {
      return NONE;
    }
    Map<Trait, String> values = new EnumMap<>(Trait.class);
    List<String> remark = new ArrayList<>();
    for (String line : comment.lines().toList()) {
      Optional<Trait> stated =
          Stream.of(Trait.values())
              .filter(trait -> (line + "=").startsWith(LINE_START + trait + "="))
              .findFirst();
      stated.ifPresentOrElse(
          trait ->
              values.put(trait, line.contains("=") ? line.substring(line.indexOf('=') + 1) : ""),
          () -> remark.add(line));
    }
    return new Traits(Map.copyOf(values), String.join("\n", remark));
  }

  public String toComment() {
    Stream<String> lines =
        new TreeMap<>(values)
            .entrySet().stream()
                .map(
                    each ->
                        LINE_START
                            + each.getKey()
                            + (each.getValue().isEmpty() ? "" : "=" + each.getValue()));
    return Stream.concat(remark.lines(), lines).collect(Collectors.joining("\n"));
  }

  public boolean has(Trait trait) {
    return values.containsKey(trait);
  }

  public @Nullable String get(Trait trait) {
    return values.get(trait);
  }

  public Traits with(Trait trait) {
    return with(trait, "");
  }

  public Traits with(Trait trait, String value) {
    Map<Trait, String> more = new HashMap<>(values);
    more.put(trait, value);
    return new Traits(Map.copyOf(more), remark);
  }

  /** With all the traits of another too, which win. */
  public Traits and(Traits more) {
    Map<Trait, String> all = new HashMap<>(values);
    all.putAll(more.values);
    return new Traits(Map.copyOf(all), remark);
  }

  public Traits without(Trait... traits) {
    Map<Trait, String> rest = new HashMap<>(values);
    Stream.of(traits).forEach(rest::remove);
    return new Traits(Map.copyOf(rest), remark);
  }

  public Traits only(List<Trait> traits) {
    Map<Trait, String> kept = new HashMap<>(values);
    kept.keySet().retainAll(traits);
    return new Traits(Map.copyOf(kept), "");
  }

  public Traits withRemark(String text) {
    return new Traits(values, text);
  }
}
