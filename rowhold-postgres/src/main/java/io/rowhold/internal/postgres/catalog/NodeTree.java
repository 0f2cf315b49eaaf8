package io.rowhold.internal.postgres.catalog;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a stored expression or query refers to, read from its {@code pg_node_tree}. Printing it as
 * SQL would wait for locks, and {@code pg_depend} leaves out built-in functions such as nextval.
 *
 * @param functions those that it calls, without those behind built-in operators, which only compute
 * @param types the users' types that it converts to
 * @param columns their numbers, with 0 for the whole row. They mean nothing if it has a subquery
 * @param writes whether it holds a statement other than a query
 */
public record NodeTree(
    Set<Long> functions,
    Set<Long> relations,
    Set<Long> types,
    Set<Integer> columns,
    boolean writes) {
  public static final NodeTree NONE = new NodeTree(Set.of(), Set.of(), Set.of(), Set.of(), false);

  /** Lower ids belong to the objects that the server is compiled with. */
  public static final long FIRST_ADDED_OID = 10_000;

  private static final int SELECT = 1;

  static NodeTree read(String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    Set<Long> functions = new HashSet<>();
    Set<Long> relations = new HashSet<>();
    Set<Long> types = new HashSet<>();
    Set<Integer> columns = new HashSet<>();
    boolean writes = false;
    String label = "";
    for (String token : tokens(text)) {
      if (label.startsWith(":") && token.chars().allMatch(c -> c >= '0' && c <= '9')) {
        switch (label) {
          case ":funcid", ":aggfnoid", ":winfnoid", ":tsmhandler" ->
              functions.add(Long.valueOf(token));
          case ":opfuncid" -> addUnlessBuiltIn(token, functions);
          case ":resulttype" -> addUnlessBuiltIn(token, types);
          case ":relid" -> relations.add(Long.valueOf(token));
          case ":varattno" -> columns.add(Integer.valueOf(token));
          case ":commandType" -> writes |= Integer.parseInt(token) != SELECT;
          default -> {}
        }
      }
      label = token;
    }
    relations.remove(0L);
    return new NodeTree(functions, relations, types, columns, writes);
  }

  /** A view's query names the view itself, for the rows OLD and NEW. */
  public NodeTree without(long relation) {
    Set<Long> others = new HashSet<>(relations);
    others.remove(relation);
    return new NodeTree(functions, others, types, columns, writes);
  }

  public boolean uses(int column) {
    return columns.contains(column) || columns.contains(0);
  }

  private static void addUnlessBuiltIn(String token, Set<Long> oids) {
    long oid = Long.parseLong(token);
    if (oid >= FIRST_ADDED_OID) {
      oids.add(oid);
    }
  }

  /** Blanks and brackets end a token, unless a backslash stands before them. */
  private static List<String> tokens(String text) {
    List<String> tokens = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
      if (" (){}".indexOf(text.charAt(at)) >= 0) {
        if (at > start) {
          tokens.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return tokens;
  }
}
