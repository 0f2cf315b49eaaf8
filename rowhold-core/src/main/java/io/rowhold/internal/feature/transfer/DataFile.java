package io.rowhold.internal.feature.transfer;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.feature.transfer.fields.DatePattern;
import io.rowhold.internal.feature.transfer.fields.Notation;
import io.rowhold.internal.feature.transfer.records.FormulaGuard;
import io.rowhold.internal.feature.transfer.records.Origin;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.FileOptions;
import io.rowhold.internal.sql.tree.LoadOptions;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ValueText;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file of a LOAD or UNLOAD, with the statement's options checked.
 *
 * @param delimiter null if it is not given, and likewise the decimal mark and the dates
 */
record DataFile(
    Path path,
    @Nullable Character delimiter,
    @Nullable Character decimalMark,
    @Nullable DatePattern dates,
    Charset encoding,
    boolean header,
    boolean forSpreadsheet,
    boolean verbatim) {

  static DataFile of(Expression name, FileOptions options, Variables variables, Path directory)
      throws SQLException {
    return new DataFile(
        path(name, variables, directory),
        delimiter(options.delimiter()),
        decimalMark(options.decimalMark()),
        options.dateFormat() == null ? null : DatePattern.of(options.dateFormat()),
        encoding(options.encoding()),
        options.header(),
        options.forSpreadsheet(),
        options.verbatim());
  }

  static Path path(Expression name, Variables variables, Path directory) throws SQLException {
    String file = (String) variables.valueOf(name, DataType.TEXT, "file name");
    try {
      return directory.resolve(file);
    } catch (InvalidPathException e) {
      throw Condition.UNREADABLE_FILE.error(
          ValueText.quote(file) + " is no file name: " + e.getReason() + ".", e);
    }
  }

  /**
   * The delimiter where nothing tells otherwise. Spreadsheets pair a decimal comma with semicolons.
   */
  char usualDelimiter() {
    return requireNonNullElse(delimiter, Objects.equals(decimalMark, ',') ? ';' : ',');
  }

  /** Those that LOAD tries, with the usual one first. */
  List<Character> possibleDelimiters() {
    return delimiter != null
        ? List.of(delimiter)
        : Stream.of(usualDelimiter(), ',', ';', '\t', '|').distinct().toList();
  }

  FormulaGuard guard() {
    if (verbatim) {
      return FormulaGuard.NONE;
    }
    return forSpreadsheet ? FormulaGuard.EVERYWHERE : FormulaGuard.IN_QUOTES;
  }

  Notation notation(LoadOptions options) throws SQLException {
    return new Notation(
        decimalMark,
        dates,
        options.currency(),
        options.anyCurrency(),
        options.negative() == null ? null : Notation.Negative.of(options.negative()),
        options.percent(),
        options.nullTexts());
  }

  Origin origin() {
    return new Origin(path);
  }

  String wrongEncoding() {
    return "The text is not "
        + encoding
        + ". Name the file's encoding, as in ENCODING 'windows-1252'.";
  }

  private static @Nullable Character delimiter(@Nullable String given) throws SQLException {
    if (given == null) {
      return null;
    }
    if (given.equals("\\t")) {
      return '\t';
    }
    if (given.length() != 1 || "\"\r\n".contains(given)) {
      throw Condition.INVALID_VALUE.error(
          "DELIMITER takes one character other than a quote or a line end, not "
              + ValueText.quote(given)
              + ". For a tab, write '\\t'.");
    }
    return given.charAt(0);
  }

  private static @Nullable Character decimalMark(@Nullable String given) throws SQLException {
    if (given == null) {
      return null;
    }
    if (!given.equals(".") && !given.equals(",")) {
      throw Condition.INVALID_VALUE.error(
          "DECIMAL takes '.' or ',', not " + ValueText.quote(given) + ".");
    }
    return given.charAt(0);
  }

  private static Charset encoding(@Nullable String given) throws SQLException {
    try {
      return given == null ? StandardCharsets.UTF_8 : Charset.forName(given);
    } catch (IllegalArgumentException e) {
      throw Condition.INVALID_VALUE.error(
          "There is no ENCODING "
              + ValueText.quote(String.valueOf(given))
              + ". Use a name like 'UTF-8', 'windows-1252' or 'UTF-16LE'.",
          e);
    }
  }
}
