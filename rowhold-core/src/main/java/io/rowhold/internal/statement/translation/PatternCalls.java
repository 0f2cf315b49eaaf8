package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Teradata's functions of regular expressions. The pattern itself is the engine's to read. */
final class PatternCalls {
  private PatternCalls() {}

  /** Null if the call is the engine's business. */
  static @Nullable Typed translate(String name, List<Typed> given, SessionMode mode)
      throws SQLException {
    int count = given.size();
    if (name.equals("regexp_similar") && (count == 2 || count == 3)) {
      return Template.integer(
          "CAST(REGEXP_LIKE(:a, '^(?:' || :b || ')$', :c) AS INTEGER)",
          Texts.of(given.get(0)),
          given.get(1),
          Typed.of(flags(given, 2)));
    } else if (name.equals("regexp_substr") && count > 1) {
      List<Typed> arguments = new ArrayList<>(given);
      arguments.set(0, Texts.of(given.get(0)));
      return Typed.call(name, DataType.TEXT, arguments);
    }
    // With three arguments the engines replace the first match, and Teradata all. Their fourth is
    // the flags.
    boolean teradatas =
        count == 2
            || (count == 3 && mode == SessionMode.TERADATA)
            || (count > 3 && given.get(3).type().isNumber());
    return name.equals("regexp_replace") && teradatas ? replaced(given, mode) : null;
  }

  /** INSTR from a place, which if negative is counted from the end and searches backwards. */
  static Typed occurrence(Typed text, Typed sought, Typed start, Typed nth) throws SQLException {
    // A backslash before each sign makes a pattern of the text.
    Typed pattern =
        Template.text("REGEXP_REPLACE(:a, '([ -/:-@\\[-^{-~])', '\\\\\\1', 'g')", sought);
    Typed forwards =
        Template.integer(
            "CHAR_LENGTH(REGEXP_SUBSTR(SUBSTR(:a, :b), '^(?:[\\s\\S]*?(?=' || :c || ')[\\s\\S]){' || CAST(:d AS VARCHAR) || '}')) + :b - 1",
            text,
            start,
            pattern,
            nth);
    Typed backwards =
        Template.integer(
            "CHAR_LENGTH(REGEXP_SUBSTR(SUBSTR(:a, 1, GREATEST(CAST(CHAR_LENGTH(:a) + :b + CHAR_LENGTH(:d) AS INTEGER), 0)), '^[\\s\\S]*(?=' || :c || ')')) + 1",
            text,
            start,
            pattern,
            sought);
    boolean onwards = start.constant() instanceof Integer place && place > 0;
    if (!onwards && !Objects.equals(nth.constant(), 1)) {
      throw Condition.NOT_SUPPORTED.error(
          "Not supported: INSTR of a later occurrence, unless its start is a positive literal.");
    }
    Typed found =
        onwards
            ? forwards
            : Template.integer(
                "CASE WHEN :a > 0 THEN :b WHEN :a < 0 THEN :c END", start, forwards, backwards);
    return Template.integer(
        "CAST(CASE WHEN :a IS NOT NULL AND :b IS NOT NULL AND :c + :d IS NOT NULL THEN COALESCE(:e, 0) END AS INTEGER)",
        text,
        sought,
        start,
        nth,
        found);
  }

  private static @Nullable Typed replaced(List<Typed> given, SessionMode mode) throws SQLException {
    Object start = given.size() > 3 ? given.get(3).constant() : Integer.valueOf(1);
    Object occurrence = given.size() > 4 ? given.get(4).constant() : Integer.valueOf(0);
    if (given.size() == 4 && mode != SessionMode.TERADATA) {
      return null;
    } else if (!Objects.equals(start, 1)
        || !(Objects.equals(occurrence, 0) || Objects.equals(occurrence, 1))) {
      return given.size() > 4
          ? null
          : Template.text("REGEXP_REPLACE(:a, :b, :c, :d, 0)", given.toArray(Typed[]::new));
    }
    return Template.text(
        "REGEXP_REPLACE(:a, :b, COALESCE(:c, ''), :d)",
        Texts.of(given.get(0)),
        given.get(1),
        given.size() > 2 ? given.get(2) : Typed.of(""),
        Typed.of(flags(given, 5) + (Objects.equals(occurrence, 0) ? "g" : "")));
  }

  private static String flags(List<Typed> given, int place) throws SQLException {
    if (place >= given.size() || given.get(place).isNull()) {
      return "c";
    } else if (given.get(place).constant() instanceof String flag
        && (flag.equals("c") || flag.equals("i"))) {
      return flag;
    }
    throw Condition.NOT_SUPPORTED.error(
        "Not supported: this match argument of a regular expression. Write 'c' or 'i'.");
  }
}
