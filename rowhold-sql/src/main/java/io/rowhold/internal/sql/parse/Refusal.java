package io.rowhold.internal.sql.parse;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import java.sql.SQLException;
import org.antlr.v4.runtime.Token;

/** Why a text has no tree. Unchecked, to pass through ANTLR and through the builders' streams. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Condition condition;
  private final int line;
  private final int column;
  private final int tokenIndex;
  private boolean settled;

  private Refusal(Condition condition, Position position, int tokenIndex, String message) {
    super(message, null, false, false);
    this.condition = condition;
    this.line = position.line();
    this.column = position.column();
    this.tokenIndex = tokenIndex;
  }

  /** The grammar doesn't cover the text, though an engine might. */
  static Refusal syntax(Token at, String problem) {
    Position position = SqlToken.position(at);
    String message = "Syntax error at " + position + ": " + problem + ".";
    return new Refusal(Condition.SYNTAX_ERROR, position, at.getTokenIndex(), message);
  }

  /** Standard SQL forbids it, so no engine is asked. */
  static Refusal invalid(Token at, String problem) {
    Refusal refusal = syntax(at, problem);
    refusal.settled = true;
    return refusal;
  }

  static Refusal unsupported(Token at, String construct) {
    Position position = SqlToken.position(at);
    String message = "Not supported at " + position + ": " + construct + ".";
    return new Refusal(Condition.NOT_SUPPORTED, position, at.getTokenIndex(), message);
  }

  static Refusal misplacedConsume(Token at) {
    Position position = SqlToken.position(at);
    String message =
        "SELECT AND CONSUME at "
            + position
            + " must be the whole query of a statement, a cursor or an INSERT.";
    return new Refusal(Condition.CONSUME_MISUSED, position, at.getTokenIndex(), message);
  }

  static Refusal overLimit(Position position, String problem) {
    String message = "Over a limit at " + position + ": " + problem + ".";
    return new Refusal(Condition.OVER_LIMIT, position, -1, message);
  }

  Refusal withAdvice(String advice) {
    return new Refusal(condition, position(), tokenIndex, problem() + " " + advice);
  }

  /** Negative if the parser never reached the token. */
  int tokenIndex() {
    return tokenIndex;
  }

  boolean isOutsideGrammar() {
    return condition == Condition.SYNTAX_ERROR && !settled;
  }

  String problem() {
    return requireNonNull(getMessage());
  }

  Position position() {
    return new Position(line, column);
  }

  SQLException toError() {
    return position().mark(condition.error(problem()));
  }
}
