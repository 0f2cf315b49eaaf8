package io.rowhold.internal.sql.utility;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the words of one command of FastLoad, MultiLoad or FastExport. */
final class LoadCommands {
  private static final String[] AFTER_TABLES = {
    "WORKTABLES",
    "ERRORTABLES",
    "ERRORTABLE",
    "ERRLIMIT",
    "CHECKPOINT",
    "SESSIONS",
    "TENACITY",
    "SLEEP",
    "AMPCHECK",
    "NOTIFY",
    "TABLEWAIT"
  };

  private LoadCommands() {}

  /** FastLoad has no variables, but its scripts are often given MultiLoad's last line. */
  private static Command quit(Words words) throws SQLException {
    String code = words.isAtEnd() ? "" : words.textUntil().strip();
    return new Command.Quit(
        code.isEmpty() || code.equalsIgnoreCase("&SYSRC") ? null : constant(code));
  }

  static Command read(Utility utility, Words words) throws SQLException {
    String name = words.word();
    Command command =
        switch (name) {
          case "LOGOFF", "QUIT", "EXIT" -> quit(words);
          case "RUN" -> run(words);
          case "SYSTEM" -> new Command.Shell(words.string());
          case "IF" -> new Command.IfBlock(test(words));
          case "ELSE" -> new Command.Else();
          case "ENDIF" -> new Command.EndIf();
          case "SET" -> set(words);
          case "HELP" ->
              words.take("TABLE")
                  ? new Command.OfLoad(new LoadCommand.DefineLike(words.table()))
                  : BteqCommands.ignored(words);
          case "DATEFORM",
              "LOGDATA",
              "LOGMECH",
              "LOGTABLE",
              "NOTIFY",
              "RELEASE",
              "ROUTE",
              "SESSIONS",
              "SHOW",
              "SLEEP",
              "TENACITY",
              "VERSION",
              "NAME" ->
              BteqCommands.ignored(words);
          default -> new Command.OfLoad(own(utility, name, words));
        };
    words.expectEnd();
    return command;
  }

  private static LoadCommand own(Utility utility, String name, Words words) throws SQLException {
    return switch (name) {
      case "BEGIN" -> begin(words);
      case "END" -> end(words);
      case "DEFINE", "DEF" -> Fields.define(words);
      case "FIELD", "FILLER" -> new LoadCommand.Define(List.of(Fields.field(words)), null);
      case "TABLE" -> new LoadCommand.DefineLike(words.table());
      case "CLEAR" -> new LoadCommand.Clear();
      case "RECORD" ->
          new LoadCommand.Range(
              words.isAtNumber() ? words.number() : 1,
              words.take("THRU") ? words.number() : Command.ALL);
      case "ERRLIMIT" -> new LoadCommand.ErrorLimit(words.number());
      case "LAYOUT" -> layout(words);
      case "DML" -> dml(words);
      case "IMPORT" -> input(words);
      case "EXPORT" -> output(words);
      case "ACCEPT" -> accept(words);
      case "DISPLAY" -> display(words);
      case "AXSMOD" -> throw foreignCode(name);
      case "PAUSE" ->
          throw Condition.NOT_SUPPORTED.error(
              "Rowhold can't PAUSE ACQUISITION. Import all the files in one run.");
      default ->
          throw Condition.SYNTAX_ERROR.error(
              "."
                  + name
                  + " is no command of "
                  + utility
                  + "'s that Rowhold knows. Check its spelling; docs/bteq.md lists them.");
    };
  }

  static SQLException foreignCode(String word) {
    return Condition.NOT_SUPPORTED.error(
        word
            + " calls a program that is built for Teradata, which Rowhold can't do. Use a file of text.");
  }

  private static Expression constant(String text) throws SQLException {
    return Formulas.read(text, Formulas.NO_NAMES);
  }

  private static Expression test(Words words) throws SQLException {
    Expression test = Formulas.read(words.textUntil("THEN"));
    words.take("THEN");
    return test;
  }

  private static Command run(Words words) throws SQLException {
    words.take("FILE");
    return new Command.Run(words.file(), 0);
  }

  private static Command set(Words words) throws SQLException {
    if (words.take("RECORD")) {
      return new Command.OfLoad(new LoadCommand.SetRecord(format(words)));
    } else if (words.take("SESSION")) {
      words.expect("CHARSET");
      return new Command.Encoding(CharacterSets.named(words.file()));
    }
    String name = words.name().text();
    if (!words.take("TO")) {
      words.take('=');
    }
    return new Command.OfLoad(new LoadCommand.SetVariable(name, Formulas.read(words.textUntil())));
  }

  private static RecordFormat format(Words words) throws SQLException {
    if (words.take("VARTEXT")) {
      return Fields.vartext(words);
    } else if (words.take("TEXT")) {
      return RecordFormat.FIXED;
    } else if (words.isAt("FORMATTED", "UNFORMATTED", "UNFORMAT", "BINARY", "FASTLOAD")) {
      throw RecordFormat.binary(words.word(), "Use VARTEXT or TEXT.");
    }
    throw words.wanted("VARTEXT or TEXT");
  }

  private static LoadCommand begin(Words words) throws SQLException {
    if (words.take("LOADING")) {
      String table = words.table();
      words.expect("ERRORFILES");
      String errors = words.table();
      words.take(',');
      return options(words, List.of(new LoadCommand.Target(table, errors, words.table())));
    } else if (words.isAt("EXPORT", "DELETE")) {
      boolean exports = words.isAt("EXPORT");
      words.skipAll();
      return exports ? new LoadCommand.BeginExport() : new LoadCommand.BeginDelete();
    } else if (words.isAt("LOAD")) {
      throw Condition.NOT_SUPPORTED.error(
          "BEGIN LOAD starts a script of TPump's, which Rowhold doesn't run. Write BEGIN MLOAD TABLES and the table.");
    }
    words.take("IMPORT");
    words.expect("MLOAD");
    words.take("TABLES", "TABLE");
    List<LoadCommand.Target> targets = new ArrayList<>();
    do {
      String table = words.table();
      targets.add(new LoadCommand.Target(table, prefixed("ET_", table), prefixed("UV_", table)));
    } while (words.take(','));
    return options(words, targets);
  }

  private static String prefixed(String prefix, String table) {
    int name =
        table.endsWith("\"")
            ? table.lastIndexOf('"', table.length() - 2) + 1
            : table.lastIndexOf('.') + 1;
    return table.substring(0, name) + prefix + table.substring(name);
  }

  private static LoadCommand options(Words words, List<LoadCommand.Target> given)
      throws SQLException {
    List<LoadCommand.Target> targets = new ArrayList<>(given);
    long limit = Command.ALL;
    while (!words.isAtEnd()) {
      if (words.take("ERRORTABLES")) {
        for (int i = 0; i < targets.size() && !words.isAtEnd() && !words.isAt(AFTER_TABLES); i++) {
          LoadCommand.Target target = targets.get(i);
          String errors = words.table();
          if (targets.size() == 1) {
            words.take(',');
          }
          boolean hasSecond = !words.isAtEnd() && !words.isAt(',') && !words.isAt(AFTER_TABLES);
          targets.set(
              i,
              new LoadCommand.Target(
                  target.table(), errors, hasSecond ? words.table() : target.violations()));
          words.take(',');
        }
      } else if (words.take("ERRLIMIT")) {
        limit = words.number();
        words.textUntil(AFTER_TABLES);
      } else if (words.isAt("INDICATORS")) {
        throw RecordFormat.binary("INDICATORS", "Use VARTEXT, in which an empty field is NULL.");
      } else if (words.take(AFTER_TABLES) || words.take("NODROP", "DATAENCRYPTION")) {
        words.textUntil("ERRORTABLES", "ERRLIMIT", "INDICATORS");
      } else {
        throw words.wanted("an option such as CHECKPOINT");
      }
    }
    return new LoadCommand.Begin(List.copyOf(targets), limit == 0 ? Command.ALL : limit);
  }

  private static LoadCommand end(Words words) throws SQLException {
    if (!words.take("LOADING", "MLOAD", "EXPORT", "LOAD")) {
      throw words.wanted("LOADING, MLOAD or EXPORT");
    }
    return new LoadCommand.End();
  }

  private static LoadCommand layout(Words words) throws SQLException {
    LoadCommand layout = new LoadCommand.Layout(words.name().folded());
    if (words.isAt("INDICATORS")) {
      throw RecordFormat.binary("INDICATORS", "Use VARTEXT, in which an empty field is NULL.");
    } else if (words.isAt("CONTINUEIF")) {
      throw Condition.NOT_SUPPORTED.error(
          "Rowhold has no CONTINUEIF. Put each record on one line.");
    }
    return layout;
  }

  private static LoadCommand dml(Words words) throws SQLException {
    words.expect("LABEL");
    String label = words.name().folded();
    Map<LoadCommand.Mishap, Boolean> marks = new EnumMap<>(LoadCommand.Mishap.class);
    boolean upserts = false;
    while (words.isAt("MARK", "IGNORE", "DO")) {
      String verb = words.word();
      List<String> kinds = new ArrayList<>();
      while (words.isAt("DUPLICATE", "MISSING", "INSERT", "UPDATE", "DELETE", "FOR")) {
        kinds.add(words.word());
      }
      words.expect("ROWS");
      upserts |= verb.equals("DO");
      for (LoadCommand.Mishap mishap : LoadCommand.Mishap.values()) {
        if (!verb.equals("DO") && kinds.stream().allMatch(mishap.name()::contains)) {
          marks.put(mishap, verb.equals("MARK"));
        }
      }
    }
    marks.putIfAbsent(LoadCommand.Mishap.MISSING_UPDATE, !upserts);
    Set<LoadCommand.Mishap> marked = EnumSet.allOf(LoadCommand.Mishap.class);
    marked.removeIf(mishap -> !marks.getOrDefault(mishap, true));
    return new LoadCommand.Dml(label, marked, upserts);
  }

  private static LoadCommand input(Words words) throws SQLException {
    String file = "";
    String layout = "";
    RecordFormat format = null;
    long first = 1;
    long last = Command.ALL;
    List<LoadCommand.Apply> applies = new ArrayList<>();
    while (!words.isAtEnd()) {
      if (words.isAt("AXSMOD", "INMOD")) {
        throw foreignCode(words.word());
      } else if (!words.isAt(
          "INFILE", "FORMAT", "LAYOUT", "FROM", "FOR", "THRU", "APPLY", "HOLD", "FREE")) {
        throw words.wanted("INFILE, FORMAT, LAYOUT or APPLY");
      }
      switch (words.word()) {
        case "INFILE" -> file = words.file();
        case "FORMAT" -> format = format(words);
        case "LAYOUT" -> layout = words.name().folded();
        case "FROM" -> first = words.number();
        case "FOR" -> last = first + words.number() - 1;
        case "THRU" -> last = words.number();
        case "APPLY" ->
            applies.add(
                new LoadCommand.Apply(
                    words.name().folded(),
                    words.take("WHERE") ? Formulas.read(words.textUntil("APPLY")) : null));
        default -> {}
      }
    }
    if (file.isEmpty() || layout.isEmpty()) {
      throw words.wanted(file.isEmpty() ? "INFILE" : "LAYOUT");
    } else if (format == null) {
      throw RecordFormat.binary(
          "FASTLOAD, which an IMPORT with no FORMAT has,", "Use FORMAT VARTEXT or TEXT.");
    }
    return new LoadCommand.Input(
        file, format, layout, new LoadCommand.Range(first, last), List.copyOf(applies));
  }

  private static LoadCommand output(Words words) throws SQLException {
    Map<String, String> options = new HashMap<>(Map.of("FORMAT", "FASTLOAD", "MODE", "INDICATOR"));
    long limit = Command.ALL;
    while (!words.isAtEnd()) {
      if (words.isAt("AXSMOD", "OUTMOD")) {
        throw foreignCode(words.word());
      } else if (words.take("OUTLIMIT")) {
        limit = words.number();
      } else if (words.isAt("OUTFILE", "FORMAT", "MODE", "BLOCKSIZE", "MLSCRIPT")) {
        options.put(words.word(), words.file());
      } else {
        throw words.wanted("OUTFILE, FORMAT or MODE");
      }
    }
    String file = options.get("OUTFILE");
    if (file == null) {
      throw words.wanted("OUTFILE");
    }
    for (var wanted : List.of(Map.entry("FORMAT", "TEXT"), Map.entry("MODE", "RECORD"))) {
      String given = options.getOrDefault(wanted.getKey(), "").toUpperCase(Locale.ROOT);
      if (!given.equals(wanted.getValue())) {
        throw RecordFormat.binary(
            wanted.getKey() + " " + given, "Export with MODE RECORD FORMAT TEXT.");
      }
    }
    if (options.containsKey("MLSCRIPT")) {
      throw Condition.NOT_SUPPORTED.error("Rowhold writes no MLSCRIPT. Leave it out.");
    }
    return new LoadCommand.Output(file, limit);
  }

  private static LoadCommand accept(Words words) throws SQLException {
    List<String> names = new ArrayList<>();
    do {
      names.add(words.name().text());
    } while (words.take(','));
    words.take("FROM");
    boolean fromEnvironment = words.take("ENVIRONMENT", "ENV");
    if (!words.take("FILE", "VARIABLE", "VAR") && !fromEnvironment) {
      throw words.wanted("FILE or ENVIRONMENT VARIABLE");
    }
    return new LoadCommand.Accept(List.copyOf(names), words.file(), fromEnvironment);
  }

  private static LoadCommand display(Words words) throws SQLException {
    String text = words.string();
    words.take("TO");
    words.expect("FILE");
    return new LoadCommand.Display(text, words.file());
  }
}
