package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.grammar.SqlLexer;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The lexer, with keywords, nested comments and dollar quotes. It takes any text. */
final class Tokenizer extends SqlLexer {
  private static final Map<String, Integer> KEYWORDS = keywords();

  private static final Set<Integer> BEFORE_OPERANDS =
      Set.of(
          TABLE,
          FROM,
          JOIN,
          INTO,
          USING,
          ON,
          AS,
          UPDATE,
          UPD,
          INSERT,
          INS,
          DELETE,
          DEL,
          SELECT,
          SEL,
          DISTINCT,
          WHERE,
          AND,
          OR,
          BY,
          SET,
          DOT,
          COMMA,
          OPEN_PARENTHESIS,
          EQUAL);

  private final SourceText source;
  private int previousType = Token.INVALID_TYPE;
  private final boolean nestsComments;
  private int depth;
  private int placeholders;

  Tokenizer(SourceText source) {
    this(source, SessionMode.ANSI);
  }

  /** In Teradata mode it blanks out of the source what would open a comment inside another. */
  Tokenizer(SourceText source, SessionMode mode) {
    super(source);
    this.nestsComments = mode == SessionMode.ANSI;
    this.source = source;
    setLine(source.origin().line());
    setCharPositionInLine(source.origin().column() - 1);
    if (source.LA(1) == ' ' && source.slice(0, 1).charAt(0) == SourceText.BYTE_ORDER_MARK) {
      source.consume();
    }
  }

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    for (int type = 1; SqlToken.isKeyword(type); type++) {
      keywords.put(VOCABULARY.getSymbolicName(type), type);
    }
    return keywords;
  }

  /** Reads up to the line's end, and returns the index there. */
  int skipRestOfLine() {
    while (source.LA(1) != EOF && source.LA(1) != '\n' && source.LA(1) != '\r') {
      advance();
    }
    return source.index();
  }

  /** Where the next token starts. */
  Position position() {
    return new Position(getLine(), getCharPositionInLine() + 1);
  }

  @Override
  public SqlToken nextToken() {
    if (startsNameWithSign()) {
      startToken(WORD);
      takeNamePart();
      return emit();
    } else if (source.LA(1) != ';') {
      return (SqlToken) super.nextToken();
    }
    // ANTLR would look at the next character, and on a pipe would wait for it.
    startToken(SEMICOLON);
    advance();
    return emit();
  }

  @Override
  public SqlToken emitEOF() {
    startToken(EOF);
    return emit();
  }

  @Override
  public SqlToken emit() {
    String word = "";
    switch (_type) {
      case WORD -> {
        finishName();
        word = getText().toUpperCase(Locale.ROOT);
        boolean mustBeName = previousType == DOT || previousType == VARIABLE_MARK;
        _type = mustBeName ? WORD : KEYWORDS.getOrDefault(word, WORD);
      }
      case HEX_INTEGER -> _type = SourceText.isLetter(source.LA(1)) ? OTHER_CHARACTER : _type;
      case COLON -> _type = startsVariable() ? VARIABLE_MARK : COLON;
      case BLOCK_COMMENT -> finishComment();
      case DOLLAR_QUOTE -> finishDollarQuote();
      case CLOSE_PARENTHESIS, CLOSE_BRACKET -> depth = Math.max(0, depth - 1);
      default -> {}
    }
    SqlToken token =
        new SqlToken(
            _tokenFactorySourcePair, _type, _channel, _tokenStartCharIndex, source.index() - 1);
    token.setLine(_tokenStartLine);
    token.setCharPositionInLine(_tokenStartCharPositionInLine);
    token.word = word;
    token.depth = _type == OPEN_PARENTHESIS || _type == OPEN_BRACKET ? depth++ : depth;
    token.placeholdersBefore = _type == PLACEHOLDER ? placeholders++ : placeholders;
    if (_channel == DEFAULT_TOKEN_CHANNEL) {
      previousType = _type;
    }
    emit(token);
    return token;
  }

  private void startToken(int type) {
    _type = type;
    _channel = DEFAULT_TOKEN_CHANNEL;
    _tokenStartCharIndex = source.index();
    _tokenStartLine = getLine();
    _tokenStartCharPositionInLine = getCharPositionInLine();
  }

  /** Tells {@code :name} from the colon of {@code label:BEGIN} and of {@code slice[low:high]}. */
  private boolean startsVariable() {
    int before = source.LA(-2);
    int after = source.LA(1);
    boolean attached =
        SourceText.isLetter(before) || Character.isDigit(before) || "\"')]".indexOf(before) >= 0;
    return !attached && (SourceText.isLetter(after) || after == '"');
  }

  /**
   * Takes the rest of a name such as {@code acct#}. PostgreSQL's operator needs a blank before it.
   */
  private void finishName() {
    while (source.LA(1) == '#'
        && (source.LA(2) == EOF
            || SourceText.isLetter(source.LA(2))
            || Character.isDigit(source.LA(2))
            || " \t\r\n,.;)=<".indexOf(source.LA(2)) >= 0)) {
      takeNamePart();
    }
  }

  /** Of a name such as {@code #work}, where no operand comes before the sign. */
  private boolean startsNameWithSign() {
    return source.LA(1) == '#'
        && BEFORE_OPERANDS.contains(previousType)
        && (SourceText.isLetter(source.LA(2)) || Character.isDigit(source.LA(2)));
  }

  private void takeNamePart() {
    do {
      advance();
    } while (SourceText.isLetter(source.LA(1))
        || Character.isDigit(source.LA(1))
        || source.LA(1) == '$');
  }

  private void finishComment() {
    int open = 1;
    while (open > 0 && source.LA(1) != EOF) {
      int first = source.LA(1);
      advance();
      if (first == '/' && source.LA(1) == '*' && !nestsComments) {
        source.blankLastRead();
      } else if ((first == '/' && source.LA(1) == '*') || (first == '*' && source.LA(1) == '/')) {
        advance();
        open += first == '/' ? 1 : -1;
      }
    }
    if (open > 0) {
      _type = UNCLOSED;
      _channel = DEFAULT_TOKEN_CHANNEL;
    }
  }

  private void finishDollarQuote() {
    String delimiter = getText();
    int earliestEnd = source.index() + delimiter.length();
    _type = UNCLOSED;
    while (_type == UNCLOSED && source.LA(1) != EOF) {
      advance();
      if (source.index() >= earliestEnd && source.LA(-1) == '$' && source.justRead(delimiter)) {
        _type = STRING;
      }
    }
  }

  private void advance() {
    getInterpreter().consume(source);
  }
}
