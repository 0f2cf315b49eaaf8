package io.rowhold.internal.statement.translation;

import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that give the same answer on both engines. */
public final class PortableCalls {
  private PortableCalls() {}

  /**
   * Whether the name, in lower case, is that of such a function which depends on its arguments
   * alone.
   */
  public static boolean isPure(String name) {
    return TextCalls.NAMES.contains(name)
        || DateCalls.NAMES.contains(name)
        || NumberCalls.NAMES.contains(name)
        || PatternCalls.NAMES.contains(name);
  }

  /** Whether a call of that name, in lower case, may differ from the engine's in ANSI mode. */
  public static boolean mayTranslate(String name) {
    return isPure(name);
  }

  /** The same for syntax with keywords. */
  public static boolean mayTranslate(List<String> syntax) {
    return Stream.of("POSITION(", "SUBSTRING(", "TRIM(").anyMatch(syntax.get(0)::startsWith);
  }

  /** Null if the call is the engine's business. */
  public static @Nullable Typed translate(String name, List<Typed> arguments, SessionMode mode)
      throws SQLException {
    if (arguments.isEmpty()) {
      return null;
    }

    Typed result =
        TextCalls.NAMES.contains(name)
            ? TextCalls.translate(name, arguments, mode)
            : DateCalls.translate(name, arguments, mode);
    if (PatternCalls.NAMES.contains(name)) {
      result = PatternCalls.translate(name, arguments, mode);
    }
    if (result == null) {
      return NumberCalls.translate(name, arguments, mode);
    }
    List<Typed> sources = name.startsWith("concat") ? arguments : arguments.subList(0, 1);
    return ShownZones.like(
        result.with(result.type().isText() ? Cases.common(sources) : Traits.NONE),
        arguments.get(0));
  }

  /** SUM or AVG. */
  public static Typed aggregate(
      String name, Typed argument, UnaryOperator<Typed> call, SessionMode mode)
      throws SQLException {
    return NumberCalls.aggregate(name, argument, call, mode);
  }

  public static Typed extract(String field, Typed source) throws SQLException {
    return DateCalls.extract(field, source);
  }

  /** TRIM, SUBSTRING and POSITION with their keywords, and operators. Null for any other syntax. */
  public static @Nullable Typed translate(
      List<String> syntax, List<Typed> operands, SessionMode mode) throws SQLException {
    return switch (syntax.get(0)) {
      case "" -> operator(syntax, operands);
      case "END(" -> Periods.bound(operands.get(0), true);
      case "PERIOD(" ->
          syntax.get(1).startsWith(",") ? Periods.untilChanged(operands.get(0)) : null;
      case "TRANSLATE(", "TRANSLATE_CHK(" ->
          syntax.get(1).startsWith(" USING ")
              ? CharacterSets.translate(
                  operands.get(0), syntax.get(1), syntax.get(0).contains("CHK"))
              : null;
      case "POSITION(" -> translate("position", operands, mode);
      case "SUBSTRING(" ->
          translate(
              "substring",
              syntax.get(1).equals(" FROM ")
                  ? operands
                  : List.of(operands.get(0), Typed.of(1), operands.get(1)),
              mode);
      case "TRIM(BOTH FROM " -> translate("trim", operands, mode);
      case "TRIM(LEADING FROM " -> translate("ltrim", operands, mode);
      case "TRIM(TRAILING FROM " -> translate("rtrim", operands, mode);
      case "TRIM(BOTH " -> translate("btrim", List.of(operands.get(1), operands.get(0)), mode);
      case "TRIM(LEADING " -> translate("ltrim", List.of(operands.get(1), operands.get(0)), mode);
      case "TRIM(TRAILING " -> translate("rtrim", List.of(operands.get(1), operands.get(0)), mode);
      default -> null;
    };
  }

  private static @Nullable Typed operator(List<String> syntax, List<Typed> operands)
      throws SQLException {
    String words = syntax.get(1).strip();
    if (words.equals("AT TIME ZONE")) {
      return Zones.at(operands.get(0), operands.get(1));
    } else if (words.endsWith(" UNTIL_CHANGED") && words.startsWith("IS ")) {
      return Periods.isUntilChanged(operands.get(0), words.contains(" NOT "));
    }
    Typed ofPeriods = Periods.operator(words, operands);
    return ofPeriods == null ? PatternCalls.operator(syntax, operands) : ofPeriods;
  }
}
