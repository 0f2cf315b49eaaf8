package io.rowhold.internal.feature.transfer.fields;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.support.value.ValueText;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a file's one decimal mark. Unless DECIMAL names it, the first number that can be
 * read in only one way settles it.
 */
public final class DecimalMark {
  /** When {@code 1.234} needs no proof to be a fraction, in a column that keeps three decimals. */
  public enum PointTrust {
    ALWAYS,

    /** If no number of the column lacks a point, as none would that a program has written. */
    IF_UNIFORM,
    NEVER
  }

  private static final Pattern POINTED = pattern('.', ',');
  private static final Pattern WITH_COMMA = pattern(',', '.');

  private final PointTrust trust;
  private final boolean given;
  private char mark;
  private String reason = "DECIMAL says so";

  public DecimalMark(@Nullable Character given, PointTrust trust) {
    this.trust = trust;
    this.given = given != null;
    mark = given == null ? 0 : given;
  }

  private static Pattern pattern(char decimal, char grouping) {
    String grouped =
        "[1-9]\\d{0,2}(?<group>["
            + grouping
            + " '\u2019])(?:\\d{2}\\k<group>){0,9}\\d{3}(?:\\k<group>\\d{3}){0,99}";
    return Pattern.compile(
        "(?=["
            + decimal
            + "]?\\d)(?<whole>\\d*+|"
            + grouped
            + ")(?:["
            + decimal
            + "](?<fraction>\\d*+))?(?<exponent>[eE][-+]?\\d{1,6})?");
  }

  /** The number that digits stand for with a mark, or null if they can't have that one. */
  static @Nullable BigDecimal read(String digits, char mark) {
    Matcher parts = (mark == ',' ? WITH_COMMA : POINTED).matcher(digits);
    if (!parts.matches()) {
      return null;
    }
    String group = parts.group("group");
    return new BigDecimal(
        (group == null ? parts.group("whole") : parts.group("whole").replace(group, ""))
            + "."
            + requireNonNullElse(parts.group("fraction"), "")
            + requireNonNullElse(parts.group("exponent"), ""));
  }

  static char other(char mark) {
    return mark == '.' ? ',' : '.';
  }

  public boolean isSettled() {
    return mark != 0;
  }

  /** Zero until it is settled. */
  public char mark() {
    return mark;
  }

  boolean isGiven() {
    return given;
  }

  PointTrust trust() {
    return trust;
  }

  /** Why it is the mark, as part of a sentence. */
  String reason() {
    return reason;
  }

  void settle(char proven, String proof) {
    mark = proven;
    reason = "it has " + ValueText.quote(proof);
  }
}
