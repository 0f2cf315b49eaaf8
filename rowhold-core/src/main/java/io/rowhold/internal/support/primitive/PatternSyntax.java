package io.rowhold.internal.support.primitive;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A regular expression in PostgreSQL's syntax, cut into its parts: escapes, bracket expressions,
 * quantifiers and single characters.
 */
public record PatternSyntax(List<String> parts) {
  private static final Map<String, String> IN_JAVA =
      Map.ofEntries(
          Map.entry("\\y", "\\b"),
          Map.entry("\\Y", "\\B"),
          Map.entry("\\m", "\\b(?=\\w)"),
          Map.entry("\\M", "\\b(?<=\\w)"),
          Map.entry("\\b", "\\x08"),
          Map.entry("\\B", "\\\\"),
          Map.entry("\\v", "\\x0B"),
          Map.entry("\\d", "[0-9]"),
          Map.entry("\\D", "[^0-9]"),
          Map.entry("\\Z", "\\z"),
          Map.entry("$", "\\z"),
          Map.entry("{", "\\{"));

  /** The letters that mean the same to Java after a backslash. */
  private static final String SHARED_ESCAPES = "sSwWnrtfeaAu";

  private static final Set<String> CLASSES =
      Set.of(
          "alnum", "alpha", "blank", "cntrl", "graph", "lower", "print", "space", "upper",
          "xdigit");

  public static PatternSyntax of(String pattern) {
    List<String> parts = new ArrayList<>();
    for (int at = 0; at < pattern.length(); ) {
      int end = Math.min(endOfPart(pattern, at), pattern.length());
      parts.add(pattern.substring(at, end));
      at = end;
    }
    return new PatternSyntax(parts);
  }

  /**
   * PostgreSQL makes a whole pattern as greedy as its first quantifier, where others go by each. An
   * anchor at the end hides that.
   */
  public boolean mixesGreed() {
    return parts.stream().anyMatch(PatternSyntax::isLazy)
        && parts.stream()
            .anyMatch(part -> isQuantifier(part) && !isLazy(part) && !isFixedCount(part))
        && !parts.get(parts.size() - 1).equals("$");
  }

  /**
   * Whether its last alternatives have one that a later one starts with. Most libraries take the
   * first that matches, and PostgreSQL the longest.
   */
  public boolean endsInShorterChoice() {
    List<String> choices = new ArrayList<>(List.of(""));
    int end =
        parts.size() - (parts.lastIndexOf(")") == parts.size() - 1 && !parts.isEmpty() ? 1 : 0);
    for (int at = end - 1, depth = 0; at >= 0; at--) {
      String part = parts.get(at);
      depth += part.equals(")") ? 1 : part.startsWith("(") ? -1 : 0;
      if (depth < 0) {
        break;
      } else if (depth == 0 && part.equals("|")) {
        choices.add(0, "");
      } else {
        choices.set(0, part + choices.get(0));
      }
    }
    return IntStream.range(0, choices.size())
        .anyMatch(
            first ->
                choices.stream()
                    .skip(first + 1L)
                    .anyMatch(
                        later ->
                            later.startsWith(choices.get(first))
                                && !later.equals(choices.get(first))));
  }

  /** Whether the first match that Java finds may not be the longest, which PostgreSQL takes. */
  boolean mayStopShort() {
    return parts.stream().noneMatch(PatternSyntax::isLazy)
        && (parts.contains("|")
            || IntStream.range(1, parts.size())
                .anyMatch(at -> parts.get(at - 1).equals(")") && isQuantifier(parts.get(at))));
  }

  String inJava() throws SQLException {
    StringBuilder java = new StringBuilder();
    for (String part : parts) {
      java.append(part.startsWith("[") ? bracket(part) : single(part));
    }
    return java.toString();
  }

  static SQLException invalid(String problem) {
    return Primitives.error("2201B", "The regular expression can't be read: " + problem + ".");
  }

  private static boolean isQuantifier(String part) {
    return "*+?".indexOf(part.charAt(0)) >= 0 || (part.startsWith("{") && part.length() > 1);
  }

  private static boolean isLazy(String part) {
    return isQuantifier(part) && part.length() > 1 && part.endsWith("?");
  }

  private static boolean isFixedCount(String part) {
    return part.startsWith("{") && !part.contains(",");
  }

  private static int endOfPart(String pattern, int at) {
    char first = pattern.charAt(at);
    boolean bound =
        first == '{' && at + 1 < pattern.length() && Character.isDigit(pattern.charAt(at + 1));
    if (first == '\\') {
      return endOfEscape(pattern, at);
    } else if (first == '[') {
      return endOfBracket(pattern, at);
    } else if (bound || "*+?".indexOf(first) >= 0) {
      int end = bound ? after(pattern, "}", at) : at + 1;
      return pattern.startsWith("?", end) ? end + 1 : end;
    }
    return pattern.startsWith("(?", at) ? at + 3 : pattern.offsetByCodePoints(at, 1);
  }

  private static int endOfEscape(String pattern, int at) {
    int end = at + 2;
    while (pattern.startsWith("x", at + 1)
        && end < pattern.length()
        && HexFormat.isHexDigit(pattern.charAt(end))) {
      end++;
    }
    return end;
  }

  /** A closing bracket that comes first is one of the characters. */
  private static int endOfBracket(String pattern, int start) {
    int at = start + (pattern.startsWith("[^", start) ? 2 : 1);
    do {
      at = endOfMember(pattern, at);
    } while (at < pattern.length() && pattern.charAt(at) != ']');
    return at + 1;
  }

  private static int endOfMember(String pattern, int at) {
    if (pattern.startsWith("[:", at)) {
      return after(pattern, ":]", at + 2);
    }
    return pattern.startsWith("\\", at) ? endOfEscape(pattern, at) : at + 1;
  }

  private static int after(String pattern, String closing, int from) {
    int at = pattern.indexOf(closing, from);
    return at < 0 ? pattern.length() : at + closing.length();
  }

  private static String single(String part) throws SQLException {
    if (part.startsWith("\\x")) {
      return "\\x{" + part.substring(2) + "}";
    } else if (part.length() == 2
        && part.startsWith("\\")
        && Character.isLetter(part.charAt(1))
        && !IN_JAVA.containsKey(part)
        && SHARED_ESCAPES.indexOf(part.charAt(1)) < 0) {
      throw invalid(part + " is no escape");
    }
    return IN_JAVA.getOrDefault(part, part);
  }

  private static String bracket(String part) throws SQLException {
    if (part.length() < 3
        || !part.endsWith("]")
        || part.indexOf("[.", 1) > 0
        || part.indexOf("[=", 1) > 0) {
      throw invalid(part + " is no list of characters");
    }
    StringBuilder java = new StringBuilder("[");
    for (int at = 1; at < part.length() - 1; ) {
      String member = part.substring(at, Math.min(endOfMember(part, at), part.length()));
      java.append(
          member.startsWith("[:")
              ? named(member)
              : member.startsWith("\\")
                  ? single(member)
                  : "[]&".contains(member) ? "\\" + member : member);
      at += member.length();
    }
    return java.append(']').toString();
  }

  private static String named(String member) throws SQLException {
    String name = member.substring(2, Math.max(2, member.length() - 2));
    if (CLASSES.contains(name)) {
      return "\\p{" + name + "}";
    }
    return switch (name) {
      case "digit" -> "0-9";
      case "word" -> "\\w";
      case "punct" -> "\\p{Punct}$+<=>\\^`|~";
      default -> throw invalid(member + " is no class of characters");
    };
  }
}
