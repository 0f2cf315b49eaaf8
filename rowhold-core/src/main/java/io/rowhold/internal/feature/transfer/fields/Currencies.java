package io.rowhold.internal.feature.transfer.fields;

import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows a currency from other words beside a number, such as {@code k}, which would scale it. */
final class Currencies {
  /** As in {@code €} and {@code US$}. A cent is a hundredth, and {@code k$} or {@code M$} many. */
  private static final Pattern SIGN =
      Pattern.compile(
          "[\\p{Sc}&&[^\u00A2\uFFE0\u20A5]]|(?:US|U|AU|A|CA|C|NZ|HK|SG|S|MX|NT|AR|CL|CO|RD|R)\\$"
              + "|\\$(?:US|CA|AU|NZ)|(?:CN|JP)\u00A5|E\u00A3");

  private static final Set<String> CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  private static final Set<String> NAMES =
      Set.of(
          "zł", "kč", "ft", "lei", "tl", "rm", "円", "元", "원", "euro", "euros", "eur", "usd", "gbp",
          "chf");

  /** These may end in a point. After any other, a point may be the number's. */
  private static final Set<String> ABBREVIATIONS =
      Set.of("kr", "fr", "sfr", "rs", "s/", "лв", "руб", "грн");

  private Currencies() {}

  static boolean isOne(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return SIGN.matcher(word).matches()
        || CODES.contains(word)
        || NAMES.contains(lower)
        || ABBREVIATIONS.contains(
            lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower);
  }
}
