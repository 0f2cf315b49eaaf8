package io.rowhold.agreement.values;

import io.rowhold.internal.sql.tree.SessionMode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes expressions from the forms in a file. Their parts are known not to fail, since the engines
 * differ in which branches they compute.
 */
final class RandomValues {
  private static final Pattern CHOICE = Pattern.compile("\\[([^\\[\\]]*)]");
  private static final Pattern HOLE = Pattern.compile("\\{([A-Za-z=]+)}");
  private static final int LONGEST_PART = 120;
  private static final int MOST_PARTS = 200;

  /** The sort is null if the expression is to be no part of others. */
  record Value(String sql, @Nullable Sort sort, boolean approximate) {}

  private final Random random;
  private final List<String> forms;
  private final Map<Sort, List<String>> parts = new EnumMap<>(Sort.class);
  private Sort last = Sort.INTEGER;

  RandomValues(long seed, SessionMode mode) throws IOException {
    random = new Random(seed);
    try (InputStream file = RandomValues.class.getResourceAsStream("/agreement/forms.txt")) {
      forms =
          new String(file.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .filter(
                  line ->
                      !line.startsWith("#")
                          && (mode == SessionMode.TERADATA || !line.startsWith("!")))
              .map(line -> line.startsWith("!") ? line.substring(1) : line)
              .toList();
    }
    Stream.of(Sort.values()).forEach(sort -> parts.put(sort, new ArrayList<>()));
  }

  Value next() {
    String form = pick(forms);
    String chosen =
        CHOICE
            .matcher(form.substring(3))
            .replaceAll(
                choice ->
                    Matcher.quoteReplacement(
                        pick(List.of(choice.group(1).split("\\|", -1))).replace('¦', '|')));
    String sql =
        HOLE.matcher(chosen).replaceAll(hole -> Matcher.quoteReplacement(fill(hole.group(1))));
    char result = form.charAt(0);
    Sort sort = result == '=' ? last : "~-".indexOf(result) >= 0 ? null : Sort.of(result);
    return new Value(sql, sort, result == '~');
  }

  /** A column, a literal or an expression that has not failed. */
  String part(Sort sort) {
    List<String> made = parts.get(sort);
    int way = random.nextInt(40);
    if (way < 16 && !made.isEmpty()) {
      return pick(made);
    } else if (way == 16) {
      return "CAST(NULL AS "
          + pick(sort.columns).type().replaceAll(" (NOT )?CASESPECIFIC", "")
          + ")";
    }
    return way < 32 ? pick(sort.columns).name() : "(" + pick(sort.literals) + ")";
  }

  void keep(Value sound) {
    if (sound.sort() != null && sound.sql().length() <= LONGEST_PART) {
      List<String> made = parts.get(sound.sort());
      if (made.size() == MOST_PARTS) {
        made.remove(random.nextInt(MOST_PARTS));
      }
      made.add("(" + sound.sql() + ")");
    }
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String fill(String letters) {
    if (!letters.equals("=")) {
      last = Sort.of(letters.charAt(random.nextInt(letters.length())));
    }
    return part(last);
  }
}
