package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Teradata's further functions of text. */
final class WordCalls {
  static final Set<String> NAMES =
      Set.of(
          "initcap",
          "soundex",
          "reverse",
          "char2hexint",
          "nvp",
          "regexp_instr",
          "bytes",
          "char",
          "mcharacters",
          "mindex",
          "locate");

  private static final int LATIN_DIGITS = 2;
  private static final int UNICODE_DIGITS = 4;

  private WordCalls() {}

  static @Nullable Typed translate(String name, List<Typed> given, SessionMode mode)
      throws SQLException {
    if (given.isEmpty()) {
      return null;
    }
    Typed first = given.get(0);
    Typed text = Texts.of(first);
    DataType sameLength =
        Texts.hasLength(text) && mode == SessionMode.TERADATA
            ? DataType.TEXT.sized(text.type().size())
            : DataType.TEXT;
    Traits traits = Cases.common(List.of(first));
    return switch (name + given.size()) {
      case "initcap1" -> Typed.apply(Primitive.INITCAP, text).as(sameLength).with(traits);
      case "reverse1" -> Typed.apply(Primitive.REVERSE, text).as(sameLength).with(traits);
      case "char2hexint1" ->
          Typed.apply(
              Primitive.CODES_TEXT,
              text.cast(DataType.TEXT),
              Typed.of(CharacterSets.isUnicode(first) ? UNICODE_DIGITS : LATIN_DIGITS));
      case "soundex1" ->
          soundex(Template.text("REGEXP_REPLACE(UPPER(:a), '[^A-Z]', '', 'g')", text)).with(traits);
      case "bytes1" ->
          first.is(DataType.Kind.BINARY)
              ? Template.integer("CAST(OCTET_LENGTH(:a) AS INTEGER)", first)
              : null;
      case "char1", "mcharacters1" ->
          mode == SessionMode.TERADATA ? TextCalls.translate("characters", given, mode) : null;
      case "mindex2" -> TextCalls.translate("index", given, mode);
      case "locate2" -> TextCalls.translate("position", given, mode);
      case "nvp2", "nvp3", "nvp4", "nvp5" -> namedValue(text, given).with(traits);
      default -> name.equals("regexp_instr") ? PatternCalls.place(given, mode) : null;
    };
  }

  /** Neighbours with one code count once, also across an H or a W. A vowel's 0 keeps them apart. */
  private static Typed soundex(Typed letters) throws SQLException {
    Typed codes =
        Template.text(
            "TRANSLATE(TRANSLATE(LEFT(:a, 1), 'HW', 'AA') || SUBSTR(:a, 2), 'AEIOUYBFPVCGJKQSXZDTLMNRHW', '000000111122222222334556')",
            letters);
    return Template.text(
        "RPAD(LEFT(:a, 1) || REPLACE(SUBSTR(REGEXP_REPLACE(:b, '(.)\\1+', '\\1', 'g'), 2), '0', ''), 4, '0')",
        letters,
        codes);
  }

  /** The separators of pairs become the character 1, so that a value ends at one known sign. */
  private static Typed namedValue(Typed text, List<Typed> given) throws SQLException {
    boolean ownSeparators = given.size() > 3;
    Typed marked =
        Template.text(
            "CHR(1) || REGEXP_REPLACE(:a, :b, CHR(1), 'g')",
            text,
            ownSeparators ? anyOf(given.get(2)) : Typed.of("&"));
    Typed start =
        Template.text(
            "CHR(1) || :a || '(?:' || :b || ')+'",
            PatternCalls.quoted(Texts.of(given.get(1))),
            ownSeparators ? anyOf(given.get(3)) : Typed.of("="));
    Typed occurrence =
        given.size() % 2 == 0 ? Typed.of(1) : NumberCasts.count(given.get(given.size() - 1));
    return Template.text(
        "NULLIF(REGEXP_SUBSTR(:a, :b || '([^\\x01]*)', 1, :c, 'c', 1), '')",
        marked,
        start,
        occurrence);
  }

  /** Separators are listed with blanks between them. The longest that fits counts. */
  private static Typed anyOf(Typed separators) throws SQLException {
    if (!(separators.constant() instanceof String list) || list.isBlank()) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: NVP with separators that are no literal, or are blank.");
    }
    return Typed.of(
        Stream.of(list.strip().split(" +", -1))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(PatternCalls::quoted)
            .collect(Collectors.joining("|")));
  }
}
