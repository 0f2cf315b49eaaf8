package io.rowhold.internal.precompiler;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.tree.ExecSqlStatement.Action;
import io.rowhold.internal.sql.tree.ExecSqlStatement.Event;
import io.rowhold.internal.sql.tree.ExecSqlStatement.Whenever;
import io.rowhold.internal.sql.tree.NoData;
import io.rowhold.internal.sql.tree.Statement;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * The WHENEVER directives that hold at a place in a file, and the Java that they put after a
 * statement.
 */
final class Reactions {
  private static final Set<Tree.Kind> BREAKABLE =
      Set.of(
          Tree.Kind.FOR_LOOP,
          Tree.Kind.ENHANCED_FOR_LOOP,
          Tree.Kind.WHILE_LOOP,
          Tree.Kind.DO_WHILE_LOOP,
          Tree.Kind.SWITCH);

  private record Setting(Whenever whenever, int line) {}

  private final JavaFile file;
  private final Report report;
  private final Map<Event, Setting> settings = new EnumMap<>(Event.class);

  Reactions(JavaFile file, Report report, boolean includesSqlca) {
    this.file = file;
    this.report = report;
    if (!includesSqlca) {
      settings.put(Event.SQLERROR, new Setting(new Whenever(Event.SQLERROR, Action.THROW, ""), 0));
    }
  }

  void set(Whenever whenever, Position position) {
    settings.put(whenever.event(), new Setting(whenever, position.line()));
  }

  /**
   * One chain of tests, so that SQL in a method that is called doesn't set off a second reaction.
   */
  String after(ExecSqlSite statement) {
    return settings.values().stream()
        .filter(setting -> setting.whenever().action() != Action.CONTINUE)
        .filter(
            setting -> setting.whenever().event() != Event.NOT_FOUND || mayFindNoData(statement))
        .map(
            setting ->
                "if (" + test(setting.whenever().event()) + ") " + action(setting, statement))
        .collect(joining(" else "));
  }

  private static boolean mayFindNoData(ExecSqlSite statement) {
    Statement sql = statement.sqlStatement();
    return sql == null || NoData.inExecSql(sql);
  }

  private static String test(Event event) {
    return switch (event) {
      case SQLERROR -> "sqlca().sqlcode < 0";
      case NOT_FOUND -> "sqlca().sqlcode == 100";
      case SQLWARNING -> "sqlca().sqlcode >= 0 && sqlca().sqlwarn[0] == 'W'";
    };
  }

  private String action(Setting setting, ExecSqlSite statement) {
    String target = setting.whenever().target();
    return switch (setting.whenever().action()) {
      case THROW -> "throw sqlca().exception();";
      case STOP -> "sqlca().stop();";
      case CALL -> target + "();";
      case BREAK -> leave(setting, statement);
      case CONTINUE -> ";";
    };
  }

  private String leave(Setting setting, ExecSqlSite statement) {
    String label = setting.whenever().target();
    boolean inside =
        file.nodeAt(statement)
            .around()
            .takeWhile(
                node ->
                    !(node.is(LambdaExpressionTree.class)
                        || node.isMember()
                        || node.is(SwitchExpressionTree.class)))
            .anyMatch(
                node ->
                    label.isEmpty()
                        ? BREAKABLE.contains(node.tree().getKind())
                        : node.tree() instanceof LabeledStatementTree labelled
                            && labelled.getLabel().contentEquals(label));
    if (!inside) {
      report.error(
          statement.position(),
          "The WHENEVER of line "
              + setting.line()
              + " still holds here, and this statement is in no "
              + (label.isEmpty() ? "loop" : "block labelled " + label)
              + ". Put WHENEVER "
              + setting.whenever().event().name().replace('_', ' ')
              + " CONTINUE or THROW above it.");
    }
    return label.isEmpty() ? "break;" : "break " + label + ";";
  }
}
