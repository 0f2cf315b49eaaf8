package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a function's source may refer to. Any name counts, whatever it means in its place. */
final class Mentions {
  /** The server's commands, other than queries, writes and CALL. */
  private static final Set<String> OTHER_COMMANDS =
      Set.of(
          "ABORT",
          "ALTER",
          "ANALYSE",
          "ANALYZE",
          "CHECKPOINT",
          "CLOSE",
          "CLUSTER",
          "COMMENT",
          "COMMIT",
          "COPY",
          "CREATE",
          "DEALLOCATE",
          "DISCARD",
          "DO",
          "DROP",
          "EXPLAIN",
          "FETCH",
          "GRANT",
          "IMPORT",
          "LISTEN",
          "LOAD",
          "LOCK",
          "MOVE",
          "NOTIFY",
          "OPEN",
          "PREPARE",
          "REASSIGN",
          "REFRESH",
          "REINDEX",
          "RELEASE",
          "RESET",
          "REVOKE",
          "ROLLBACK",
          "SAVEPOINT",
          "SECURITY",
          "SET",
          "START",
          "TRUNCATE",
          "UNLISTEN",
          "VACUUM");

  private static final Set<String> MESSAGE_LEVELS =
      Set.of("DEBUG", "LOG", "INFO", "NOTICE", "WARNING");

  /** UPDATE writes no table that it names after these. */
  private static final Set<String> BEFORE_OTHER_UPDATES = Set.of("FOR", "KEY", "DO", ".");

  /** The server cuts a longer name short. */
  private static final int MOST_NAME_BYTES = 63;

  /** Each may be a relation or a type. */
  final Set<QualifiedName> objects = new HashSet<>();

  final Set<QualifiedName> calls = new HashSet<>();

  /** Each may call a function, since {@code row.total} can mean {@code total(row)}. */
  final Set<QualifiedName> fields = new HashSet<>();

  final Map<QualifiedName, Set<SideEffects.Event>> writes = new HashMap<>();

  /** For each table, the columns that every INSERT into it lists. */
  final Map<QualifiedName, Set<Name>> listedColumns = new HashMap<>();

  /** Whether it does something that its names don't tell. */
  boolean opaque;

  boolean sendsMessages;

  private final SourceTokens source;

  /** Where the names in such lists stand. A column is often called after another table. */
  private final Set<Integer> columnPlaces = new HashSet<>();

  Mentions(SourceTokens source, boolean isPlainSql) {
    this.source = source;
    for (int at = 0; at < source.size(); at = source.after(at)) {
      List<Name> path = columnPlaces.contains(at) ? List.of() : source.path(at);
      if (!path.isEmpty()) {
        notePath(path, at);
      }
      if (path.size() == 1) {
        noteWord(at);
      }
    }
    // In plain SQL, DECLARE makes a cursor.
    opaque |= isPlainSql && source.has("DECLARE");
  }

  private void notePath(List<Name> path, int at) {
    objects.add(new QualifiedName(null, path.get(0)));
    for (int i = 0; i < path.size(); i++) {
      opaque |= !isStoredAsFolded(path.get(i));
      if (i > 0) {
        objects.add(lastOf(path.subList(0, i + 1)));
      }
      if (i > 0 || source.text(at - 1).equals(".")) {
        fields.add(new QualifiedName(null, path.get(i)));
      }
    }
    if (source.text(source.after(at)).equals("(")) {
      calls.add(lastOf(path));
    }
  }

  private void noteWord(int at) {
    String word = source.text(at);
    String next = source.text(at + 1);
    switch (word) {
      case "EXECUTE", "UESCAPE" -> opaque = true;
      case "RAISE" -> sendsMessages |= MESSAGE_LEVELS.contains(next);
      case "INSERT" -> {
        if (next.equals("INTO")) {
          noteWrite(
              at + 2,
              source.has("CONFLICT")
                  ? Set.of(SideEffects.Event.INSERT, SideEffects.Event.UPDATE)
                  : Set.of(SideEffects.Event.INSERT));
        }
      }
      case "MERGE" -> {
        if (next.equals("INTO")) {
          noteWrite(at + 2, Set.of(SideEffects.Event.values()));
        }
      }
      case "DELETE" -> {
        if (next.equals("FROM")) {
          noteWrite(at + 2, Set.of(SideEffects.Event.DELETE));
        }
      }
      case "UPDATE" -> {
        if (!BEFORE_OTHER_UPDATES.contains(source.text(at - 1)) && !next.equals("SET")) {
          noteWrite(at + 1, Set.of(SideEffects.Event.UPDATE));
        }
      }
      // FOR ... IN runs any command that gives rows.
      default ->
          opaque |=
              OTHER_COMMANDS.contains(word)
                  && (source.mayStartStatement(at) || source.text(at - 1).equals("IN"));
    }
  }

  private void noteWrite(int from, Set<SideEffects.Event> events) {
    int at = from;
    while (source.text(at).equals("ONLY") || source.text(at).equals("(")) {
      at++;
    }
    List<Name> path = source.path(at);
    if (path.isEmpty()) {
      opaque = true;
    } else {
      writes.computeIfAbsent(lastOf(path), unused -> new HashSet<>()).addAll(events);
      if (events.contains(SideEffects.Event.INSERT)) {
        Set<Name> listed = columnList(source.after(at));
        listedColumns.computeIfAbsent(lastOf(path), unused -> listed).retainAll(listed);
      }
    }
  }

  /** Empty unless single names stand in parentheses here. */
  private Set<Name> columnList(int open) {
    Map<Integer, Name> byPlace = new HashMap<>();
    for (int at = open;
        source.text(at).equals(at == open ? "(" : ",") && source.path(at + 1).size() == 1;
        at += 2) {
      byPlace.put(at + 1, source.path(at + 1).get(0));
      if (source.text(at + 2).equals(")")) {
        columnPlaces.addAll(byPlace.keySet());
        return new HashSet<>(byPlace.values());
      }
    }
    return new HashSet<>();
  }

  /** The temporary schema has another name in the catalog, and is on every search path. */
  private static QualifiedName lastOf(List<Name> path) {
    Name schema = path.size() == 1 ? null : path.get(path.size() - 2);
    return new QualifiedName(
        Name.exact("pg_temp").equals(schema) ? null : schema, path.get(path.size() - 1));
  }

  /** How the server folds a capital beyond ASCII depends on its encoding. */
  private static boolean isStoredAsFolded(Name name) {
    return name.folded().getBytes(StandardCharsets.UTF_8).length <= MOST_NAME_BYTES
        && (name.text().equals(name.folded())
            || name.text()
                .codePoints()
                .allMatch(c -> c <= Byte.MAX_VALUE || Character.toLowerCase(c) == c));
  }
}
