package io.rowhold.internal.statement.eval;

import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.DataType.Kind;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The common functions of text, for the values at which the engines agree. */
final class TextFunctions {
  private static final int LONGEST_PADDING = 64_000;

  /** The forms with keywords, as the functions that they are. */
  private static final Map<List<String>, String> KEYWORD_FORMS =
      Map.of(
          List.of("TRIM(BOTH FROM ", ")"), "trim",
          List.of("TRIM(LEADING FROM ", ")"), "ltrim",
          List.of("TRIM(TRAILING FROM ", ")"), "rtrim",
          List.of("SUBSTRING(", " FROM ", ")"), "substr",
          List.of("SUBSTRING(", " FROM ", " FOR ", ")"), "substr",
          List.of("POSITION(", " IN ", ")"), "position");

  private interface Body {
    Object apply(String text, Object[] all) throws SQLException;
  }

  private TextFunctions() {}

  /** Empty for any other syntax. */
  static String nameOf(Expression.Opaque form) {
    return KEYWORD_FORMS.getOrDefault(form.text(), "");
  }

  static Computation call(String name, List<Computation> arguments) throws NotExact {
    String signature =
        arguments.stream()
            .map(TextFunctions::letter)
            .collect(Collectors.joining("", name + "(", ")"));
    return switch (signature) {
      case "trim(t)", "trim(c)" ->
          of(arguments, Kind.VARCHAR, (text, all) -> trim(text, true, true));
      case "trim(i)", "trim(b)" -> arguments.get(0).map(Kind.VARCHAR, Object::toString);
      case "ltrim(t)" -> of(arguments, Kind.VARCHAR, (text, all) -> trim(text, true, false));
      case "rtrim(t)", "rtrim(c)" ->
          of(arguments, Kind.VARCHAR, (text, all) -> trim(text, false, true));
      case "upper(t)" ->
          of(arguments, Kind.VARCHAR, (text, all) -> ascii(text).toUpperCase(Locale.ROOT));
      case "lower(t)" ->
          of(arguments, Kind.VARCHAR, (text, all) -> ascii(text).toLowerCase(Locale.ROOT));
      case "length(t)", "char_length(t)", "character_length(t)" ->
          of(arguments, Kind.INTEGER, (text, all) -> countable(text).length());
      case "substr(ti)", "substr(tii)", "substring(ti)", "substring(tii)" ->
          of(arguments, Kind.VARCHAR, TextFunctions::substring);
      case "position(tt)" ->
          of(
              arguments,
              Kind.INTEGER,
              (text, all) -> countable((String) all[1]).indexOf(filled(text)) + 1);
      case "replace(ttt)" ->
          of(
              arguments,
              Kind.VARCHAR,
              (text, all) -> text.replace(filled((String) all[1]), (String) all[2]));
      case "lpad(tit)" -> of(arguments, Kind.VARCHAR, (text, all) -> padding(text, all) + text);
      case "rpad(tit)" -> of(arguments, Kind.VARCHAR, (text, all) -> text + padding(text, all));
      default -> throw new NotExact();
    };
  }

  /** A cast to VARCHAR that cuts nothing off, or one of plain digits to a number. */
  static Computation cast(Computation operand, DataType type) throws NotExact {
    if (type.kind() == Kind.VARCHAR) {
      NotExact.unless(operand.kind() == Kind.VARCHAR || DataType.of(operand.kind()).isInteger());
      return operand.map(
          Kind.VARCHAR,
          value -> {
            Unsure.unless(!type.isBounded() || value.toString().length() <= type.size());
            return value.toString();
          });
    }
    NotExact.unless(operand.kind() == Kind.VARCHAR && type.isExactNumber());
    return operand.map(
        type.kind(),
        value -> {
          Unsure.unless(
              filled((String) value).chars().allMatch(each -> each >= '0' && each <= '9'));
          return Conversions.convert(value, type);
        });
  }

  static String trim(String text, boolean leading, boolean trailing) {
    int start = 0;
    int end = text.length();
    while (leading && start < end && text.charAt(start) == ' ') {
      start++;
    }
    while (trailing && start < end && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(start, end);
  }

  private static String letter(Computation argument) {
    return switch (argument.kind()) {
      case VARCHAR -> "t";
      case CHAR -> "c";
      case SMALLINT, INTEGER -> "i";
      case BIGINT -> "b";
      default -> "?";
    };
  }

  /** The engines differ in what a NULL after the first argument does. */
  private static Computation of(List<Computation> arguments, Kind kind, Body body) {
    return new Computation(
        kind,
        (row, parameters) -> {
          Object text = arguments.get(0).compute(row, parameters);
          Object[] all = new Object[arguments.size()];
          for (int i = 1; i < all.length; i++) {
            Object value = arguments.get(i).compute(row, parameters);
            Unsure.unless(value != null);
            all[i] = Objects.requireNonNull(value);
          }
          return text == null ? null : body.apply((String) text, all);
        });
  }

  private static String substring(String text, Object[] all) throws Unsure {
    long start = (Integer) all[1] - 1L;
    long length = all.length > 2 ? (Integer) all[2] : text.length();
    Unsure.unless(start >= 0 && length >= 0 && start + length < Integer.MAX_VALUE);
    return countable(text)
        .substring(
            (int) Math.min(start, text.length()), (int) Math.min(start + length, text.length()));
  }

  private static String padding(String text, Object[] all) throws Unsure {
    int length = (Integer) all[1];
    String filler = (String) all[2];
    Unsure.unless(
        filler.length() == 1 && length >= countable(text).length() && length <= LONGEST_PADDING);
    return filler.repeat(length - text.length());
  }

  private static String ascii(String text) throws Unsure {
    Unsure.unless(text.chars().allMatch(each -> each < 0x80));
    return text;
  }

  /** One engine counts a surrogate pair as two characters. */
  private static String countable(String text) throws Unsure {
    Unsure.unless(text.codePointCount(0, text.length()) == text.length());
    return text;
  }

  private static String filled(String text) throws Unsure {
    Unsure.unless(!text.isEmpty());
    return text;
  }
}
