package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.ConditionStatementContext;
import io.rowhold.internal.sql.grammar.SqlParser.DeclareConditionContext;
import io.rowhold.internal.sql.grammar.SqlParser.DeclareHandlerContext;
import io.rowhold.internal.sql.grammar.SqlParser.DiagnosticContext;
import io.rowhold.internal.sql.grammar.SqlParser.GetDiagnosticsContext;
import io.rowhold.internal.sql.grammar.SqlParser.IdentifierContext;
import io.rowhold.internal.sql.grammar.SqlParser.SignalContext;
import io.rowhold.internal.sql.grammar.SqlParser.SignalItemContext;
import io.rowhold.internal.sql.grammar.SqlParser.SignalledContext;
import io.rowhold.internal.sql.grammar.SqlParser.SqlStateContext;
import io.rowhold.internal.sql.grammar.SqlParser.TriggerContext;
import io.rowhold.internal.sql.tree.ConditionStatement;
import io.rowhold.internal.sql.tree.ConditionStatement.Category;
import io.rowhold.internal.sql.tree.ConditionStatement.Item;
import io.rowhold.internal.sql.tree.ConditionStatement.Trigger;
import io.rowhold.internal.sql.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds handlers, signals and GET DIAGNOSTICS. */
final class ConditionBuilder {
  private static final int STATE_LENGTH = 5;

  private ConditionBuilder() {}

  static ConditionStatement condition(DeclareConditionContext declare) {
    return new ConditionStatement.DeclareCondition(
        Names.name(declare.identifier()),
        declare.sqlState() == null ? null : state(declare.sqlState()));
  }

  static ConditionStatement handler(DeclareHandlerContext declare) {
    return new ConditionStatement.DeclareHandler(
        Clauses.constant(ConditionStatement.HandlerKind.class, declare.kind),
        declare.trigger().stream().map(ConditionBuilder::trigger).toList(),
        BlockBuilder.step(declare.step()));
  }

  static ConditionStatement statement(ConditionStatementContext statement) {
    if (statement instanceof SignalContext signal) {
      return new ConditionStatement.Signal(
          signal.RESIGNAL() != null,
          signal.signalled() == null ? null : signalled(signal.signalled()),
          signal.signalItem().stream().map(ConditionBuilder::setting).toList());
    }
    var get = (GetDiagnosticsContext) statement;
    Expression number = LiteralBuilder.optionalValue(get.simpleValue());
    List<ConditionStatement.Reading> readings = new ArrayList<>();
    for (DiagnosticContext each : get.diagnostic()) {
      Item item = item(each.identifier(), known -> known.describesCondition() == (number != null));
      readings.add(new ConditionStatement.Reading(LiteralBuilder.target(each.target()), item));
    }
    return new ConditionStatement.GetDiagnostics(number, List.copyOf(readings));
  }

  private static ConditionStatement.Setting setting(SignalItemContext setting) {
    return new ConditionStatement.Setting(
        item(setting.identifier(), Item::canBeSignalled),
        ExpressionBuilder.expression(setting.expression()));
  }

  private static Item item(IdentifierContext name, Predicate<Item> fits) {
    String word = ((SqlToken) name.start).word;
    List<String> choices = Stream.of(Item.values()).filter(fits).map(Item::name).toList();
    if (!choices.contains(word)) {
      throw Refusal.unsupported(
          name.start,
          "the diagnostics item "
              + Names.name(name)
              + " here. Use one of "
              + String.join(", ", choices));
    }
    return Item.valueOf(word);
  }

  private static Trigger trigger(TriggerContext trigger) {
    if (trigger.signalled() != null) {
      return signalled(trigger.signalled());
    }
    return trigger.NOT() == null
        ? Clauses.constant(Category.class, trigger.start)
        : Category.NOT_FOUND;
  }

  private static Trigger signalled(SignalledContext signalled) {
    return signalled.sqlState() == null
        ? new ConditionStatement.Named(Names.name(signalled.identifier()))
        : new ConditionStatement.State(state(signalled.sqlState()));
  }

  private static String state(SqlStateContext written) {
    String state = Quotes.content(written.stop).toUpperCase(Locale.ROOT);
    if (state.length() != STATE_LENGTH
        || state.startsWith("00")
        || !state.chars().allMatch(each -> each < 0x80 && Character.isLetterOrDigit(each))) {
      throw Refusal.syntax(
          written.stop,
          "a condition's SQLSTATE has five letters or digits, and doesn't start with 00");
    }
    return state;
  }
}
