package io.rowhold.internal.support.primitive;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * TO_CHAR of a number, for a picture of 9, 0, commas and one point. FM before it drops the padding.
 */
public final class NumberPicture {
  private static final String UNPADDED = "FM";

  private NumberPicture() {}

  public static boolean isKnown(String picture) {
    String places = places(picture);
    int point = places.indexOf('.');
    return (places.startsWith("9") || places.startsWith("0"))
        && (places.endsWith("9") || places.endsWith("0"))
        && places.chars().allMatch(each -> "90,.".indexOf(each) >= 0)
        && (point < 0
            || (places.charAt(point - 1) != ','
                && places.chars().skip(point + 1L).allMatch(Character::isDigit)));
  }

  static String print(BigDecimal value, String picture) {
    String places = places(picture);
    boolean padded = places.length() == picture.length();
    int point = places.indexOf('.');
    String whole = point < 0 ? places : places.substring(0, point);
    String fraction = point < 0 ? "" : places.substring(point + 1);
    BigDecimal number = value.setScale(fraction.length(), RoundingMode.HALF_UP);
    String sign = number.signum() < 0 ? "-" : padded ? " " : "";
    String plain = number.abs().toPlainString();
    String digits = number.abs().toBigInteger().toString();
    if (digits.length() > whole.replace(",", "").length()) {
      return sign + places.replace('9', '#').replace('0', '#');
    }
    String tail = plain.substring(digits.length());
    while (!padded && tail.endsWith("0") && tail.length() > fraction.lastIndexOf('0') + 2) {
      tail = tail.substring(0, tail.length() - 1);
    }
    String head = filled(whole, digits.equals("0") && tail.length() > 1 ? "" : digits);
    return " ".repeat(padded ? whole.length() - head.length() : 0) + sign + head + tail;
  }

  /** From the first digit of the number, or from the first 0 of the picture. */
  private static String filled(String places, String digits) {
    StringBuilder shown = new StringBuilder();
    int left = digits.length();
    int firstZero = places.contains("0") ? places.indexOf('0') : places.length();
    for (int at = places.length() - 1; left > 0 || at >= firstZero; at--) {
      shown.append(places.charAt(at) == ',' ? ',' : left > 0 ? digits.charAt(--left) : '0');
    }
    return shown.reverse().toString();
  }

  private static String places(String picture) {
    return picture.regionMatches(true, 0, UNPADDED, 0, 2) ? picture.substring(2) : picture;
  }
}
