package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions of text. */
final class TextCalls {
  static final Set<String> NAMES =
      Set.of(
          "trim",
          "ltrim",
          "rtrim",
          "upper",
          "ucase",
          "lower",
          "substr",
          "substring",
          "characters",
          "chars",
          "character",
          "char_length",
          "character_length",
          "length",
          "index",
          "instr",
          "position",
          "oreplace",
          "replace",
          "otranslate",
          "strtok",
          "lpad",
          "rpad",
          "left",
          "right",
          "chr");

  /** Teradata's own functions, which convert a number as {@code ||} does. */
  private static final Set<String> SEE_PADDING =
      Set.of(
          "substr",
          "substring",
          "index",
          "position",
          "characters",
          "chars",
          "character",
          "char_length",
          "character_length");

  private TextCalls() {}

  /** Null if the arguments are not those of the function that is known by this name. */
  static @Nullable Typed translate(String name, List<Typed> written, SessionMode mode)
      throws SQLException {
    List<Typed> given = withNumberAsText(name, written, mode);
    Typed first = given.get(0);
    if (first.is(DataType.Kind.BINARY)
        || (first.is(DataType.Kind.OTHER) && first.type().intervalFields().isEmpty())) {
      return null;
    }
    return switch (name + given.size()) {
      case "trim1", "ltrim1", "rtrim1" ->
          Typed.call(name, DataType.TEXT, List.of(Texts.unpadded(first)));
      case "upper1", "ucase1" -> cased("upper", first, mode);
      case "lower1" -> cased("lower", first, mode);

      case "ltrim2", "rtrim2" ->
          Template.text(
              name.equals("ltrim") ? "TRIM(LEADING :b FROM :a)" : "TRIM(TRAILING :b FROM :a)",
              Texts.of(first),
              given.get(1));
      case "characters1", "chars1", "character1", "char_length1", "character_length1" ->
          Template.integer("CAST(CHAR_LENGTH(:a) AS INTEGER)", Texts.of(first));
      case "length1" -> Template.integer("CAST(CHAR_LENGTH(:a) AS INTEGER)", Texts.unpadded(first));
      case "chr1" -> Template.text("CHR(:a)", count(first));
      case "substr2", "substring2", "substr3", "substring3", "left2", "right2" -> cut(name, given);
      case "lpad2", "rpad2", "lpad3", "rpad3" ->
          Typed.call(
              name,
              DataType.TEXT,
              List.of(
                  Texts.of(first),
                  count(given.get(1)),
                  given.size() > 2 ? Texts.of(given.get(2)) : Typed.of(" ")));
      case "index2" -> position(given.get(1), first, mode);
      case "position2" -> position(first, given.get(1), mode);
      case "instr2" ->
          Template.integer("POSITION(:b IN :a)", Texts.of(first), Texts.of(given.get(1)));

      case "instr3", "instr4" ->
          PatternCalls.occurrence(
              Texts.of(first),
              Texts.of(given.get(1)),
              count(given.get(2)),
              given.size() > 3 ? count(given.get(3)) : Typed.of(1));
      case "replace3" ->
          Template.text(
              "REPLACE(:a, :b, :c)",
              Texts.of(first),
              Texts.of(given.get(1)),
              Texts.of(given.get(2)));
      case "oreplace2", "oreplace3" ->
          Template.text(
              "REPLACE(:a, :b, :c)", Texts.of(first), orEmpty(given, 1), orEmpty(given, 2));
      case "otranslate2", "otranslate3" ->
          Template.text(
              "TRANSLATE(:a, :b, :c)", Texts.of(first), orEmpty(given, 1), orEmpty(given, 2));
      case "strtok1", "strtok2", "strtok3" -> token(given);
      default -> null;
    };
  }

  private static Typed cased(String function, Typed text, SessionMode mode) throws SQLException {
    Typed cased = Typed.call(function, DataType.TEXT, List.of(Texts.unpadded(text)));
    return text.is(DataType.Kind.CHAR) && mode == SessionMode.TERADATA
        ? cased.cast(text.type())
        : cased;
  }

  private static List<Typed> withNumberAsText(String name, List<Typed> written, SessionMode mode)
      throws SQLException {
    List<Typed> given = new ArrayList<>(written);
    if (name.endsWith("trim")) {
      given.set(0, NumberText.trimmed(given.get(0), mode));
    } else if (SEE_PADDING.contains(name)) {
      int place = name.equals("position") ? given.size() - 1 : 0;
      given.set(place, NumberText.padded(given.get(place), mode));
    }
    return given;
  }

  static Typed count(Typed number) throws SQLException {
    return number.is(DataType.Kind.INTEGER) ? number : Casts.cast(number, DataType.INTEGER, true);
  }

  /** With text for a position, SUBSTRING is PostgreSQL's search for a pattern. */
  private static @Nullable Typed cut(String name, List<Typed> given) throws SQLException {
    if (name.equals("substring") && given.get(1).type().isText()) {
      return null;
    }
    List<Typed> arguments = new ArrayList<>(List.of(Texts.of(given.get(0))));
    for (Typed number : given.subList(1, given.size())) {
      arguments.add(count(number));
    }
    return Typed.call(name.equals("substring") ? "substr" : name, DataType.TEXT, arguments);
  }

  private static Typed position(Typed sought, Typed text, SessionMode mode) throws SQLException {
    Typed part = Texts.of(sought);
    Typed whole = Texts.of(text);
    boolean blind = Cases.areBlind(List.of(part, whole), mode);
    return Template.integer(
        blind ? "POSITION(UPPER(:a) IN UPPER(:b))" : "POSITION(:a IN :b)", part, whole);
  }

  private static Typed orEmpty(List<Typed> given, int index) throws SQLException {
    Typed text = index < given.size() ? Texts.of(given.get(index)) : Typed.of("");
    return text.constant() == null ? Template.text("COALESCE(:a, '')", text) : text;
  }

  /** Each delimiter becomes the character 1, so that the pattern need not quote any. */
  private static Typed token(List<Typed> given) throws SQLException {
    Typed delimiters = given.size() > 1 ? Texts.of(given.get(1)) : Typed.of(" ");
    Typed marked =
        Template.text(
            "TRANSLATE(:a, :b, REPEAT(CHR(1), CAST(LENGTH(:b) AS INTEGER)))",
            Texts.of(given.get(0)),
            delimiters);
    return Template.text(
        "NULLIF(REGEXP_REPLACE(:a, '^\\x01*(?:[^\\x01]+\\x01+){' || CAST(:b - 1 AS VARCHAR)"
            + " || '}([^\\x01]+)[\\s\\S]*$|^[\\s\\S]*$', '\\1'), '')",
        marked,
        given.size() > 2 ? count(given.get(2)) : Typed.of(1));
  }
}
