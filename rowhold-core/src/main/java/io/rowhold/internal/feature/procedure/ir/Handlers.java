package io.rowhold.internal.feature.procedure.ir;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.ConditionStatement;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The handlers that one block has declared so far, in front of those outside it. */
public record Handlers(List<Handler> own, @Nullable Handlers outer) {
  static final Handlers NONE = new Handlers(List.of(), null);
  private static final String TERADATA_NO_SUCH_COLUMN = "52003";

  /**
   * A handler.
   *
   * @param block the region of the block that declares it
   * @param start the first step of its action
   * @param states the SQLSTATEs that it is for, those of its named conditions among them
   * @param conditions those of its named conditions that have no SQLSTATE
   */
  public record Handler(
      ConditionStatement.HandlerKind kind,
      Region block,
      Region action,
      Label start,
      Set<String> states,
      Set<ConditionStatement.Category> categories,
      List<ConditionStatement.DeclareCondition> conditions) {}

  /** The nearest handler for a condition. In one block, the specific beats the generic. */
  @SuppressWarnings("ReferenceEquality") // Two blocks may declare conditions that look alike.
  public @Nullable Handler find(
      String state, int number, ConditionStatement.@Nullable DeclareCondition declared) {
    if (own.isEmpty()) {
      return outer == null ? null : outer.find(state, number, declared);
    }
    List<Predicate<Handler>> tests =
        List.of(
            handler -> handler.conditions.stream().anyMatch(condition -> condition == declared),
            handler -> handler.states.contains(state),
            handler ->
                !handler.states.isEmpty() && handler.states.contains(numbered(state, number)),
            handler -> handler.categories.contains(ConditionStatement.Category.of(state)));
    for (Predicate<Handler> test : tests) {
      for (Handler handler : own) {
        if (test.test(handler)) {
          return handler;
        }
      }
    }
    return outer == null ? null : outer.find(state, number, declared);
  }

  /** All of them, the nearest first. */
  public Stream<Handler> all() {
    return outer == null ? own.stream() : Stream.concat(own.stream(), outer.all());
  }

  /** Teradata gives an error with no SQLSTATE of its own a T and its number. */
  private static String numbered(String state, int number) {
    boolean noSuchColumn =
        number == Condition.NO_SUCH_COLUMN.number()
            && state.equals(Condition.NO_SUCH_COLUMN.sqlState());
    return noSuchColumn ? TERADATA_NO_SUCH_COLUMN : String.format(Locale.ROOT, "T%04d", number);
  }

  /** The number of the errors that a handler for such a SQLSTATE also takes, if there is one. */
  public static OptionalInt numberOf(String state) {
    if (state.equals(TERADATA_NO_SUCH_COLUMN)) {
      return OptionalInt.of(Condition.NO_SUCH_COLUMN.number());
    }
    boolean numbered = state.startsWith("T") && state.chars().skip(1).allMatch(Character::isDigit);
    return numbered ? OptionalInt.of(Integer.parseInt(state.substring(1))) : OptionalInt.empty();
  }
}
