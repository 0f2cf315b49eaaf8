package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.ArgumentsEndContext;
import io.rowhold.internal.sql.grammar.SqlParser.CallContext;
import io.rowhold.internal.sql.grammar.SqlParser.CallPrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.KeywordArgumentsContext;
import io.rowhold.internal.sql.grammar.SqlParser.TrimArgumentsContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.Aggregate;
import io.rowhold.internal.sql.tree.Expression.Call;
import io.rowhold.internal.sql.tree.Expression.Extract;
import io.rowhold.internal.sql.tree.Expression.Literal;
import io.rowhold.internal.sql.tree.Expression.Now;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Reference;
import io.rowhold.internal.sql.tree.Expression.Row;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds calls, and the standard forms that look like them. */
final class CallBuilder {
  /** Teradata's other names of the aggregates. */
  private static final Map<String, String> SYNONYMS =
      Map.of("AVERAGE", "AVG", "AVE", "AVG", "MINIMUM", "MIN", "MAXIMUM", "MAX");

  private static final Map<String, String> CLOCK_CALLS =
      Map.of("CURDATE", "CURRENT_DATE", "CURTIME", "CURRENT_TIME");

  private static final Set<String> TAKING_A_UNIT =
      Set.of("DATEADD", "DATEDIFF", "TIMESTAMPADD", "TIMESTAMPDIFF");
  private static final Set<String> UNITS =
      Set.of(
          "MILLENNIUM CENTURY DECADE YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND"
              .split(" ", -1));

  private static final QualifiedName LISTAGG = new QualifiedName(null, Name.unquoted("LISTAGG"));
  private static final QualifiedName STRING_AGG =
      new QualifiedName(null, Name.unquoted("STRING_AGG"));

  private CallBuilder() {}

  static Expression call(CallPrimaryContext primary) {
    List<Name> path =
        primary.path() == null ? List.of(Names.name(primary.keyword)) : Names.path(primary.path());
    String word = path.size() == 1 ? ((SqlToken) primary.start).word : "";
    String usualName = SYNONYMS.get(word);
    QualifiedName function =
        Names.qualified(
            usualName == null ? path : List.of(Name.unquoted(usualName)), primary.start);
    CallContext call = primary.call();
    ArgumentsEndContext end = call.argumentsEnd();
    List<Expression> arguments =
        Stream.concat(
                ExpressionBuilder.list(call.expressions()).stream(),
                ExpressionBuilder.list(end == null ? null : end.expressions()).stream())
            .toList();
    if (OrderedAnalytics.isOne(primary)) {
      return OrderedAnalytics.window(primary, arguments);
    } else if (end != null && end.direction != null) {
      throw Refusal.syntax(
          end.start, "only RANK, CSUM and their kin take ASC or DESC without ORDER BY");
    }
    boolean aggregate =
        call.STAR() != null
            || call.DISTINCT() != null
            || call.within != null
            || call.filter != null
            || call.OVER() != null
            || (end != null && (end.orderBy() != null || end.nullTreatment() != null));
    if (call.trimArguments() != null
        || (end != null && (end.keywordArguments() != null || end.USING() != null))) {
      if (aggregate || word.isEmpty() || arguments.size() > 1) {
        throw Refusal.syntax(
            primary.start, "this function takes arguments with commas between them");
      }
      return end == null
          ? trim(word, call.trimArguments())
          : withWords(word, arguments.get(0), end);
    }
    return aggregate ? aggregate(function, arguments, call) : plain(word, function, arguments);
  }

  private static Expression withWords(String function, Expression first, ArgumentsEndContext end) {
    return end.USING() == null
        ? withKeywords(function, first, end.keywordArguments())
        : new Opaque(List.of(function + "(", " " + Clauses.normalized(end) + ")"), List.of(first));
  }

  /** The kind of value that CURRENT_DATE or one of its kin gives; null for any other word. */
  static DataType.@Nullable Kind clockKind(String word) {
    return switch (word) {
      case "CURRENT_DATE" -> DataType.Kind.DATE;
      case "CURRENT_TIME", "LOCALTIME" -> DataType.Kind.TIME;
      case "CURRENT_DATETIME", "LOCALTIMESTAMP" -> DataType.Kind.TIMESTAMP;
      case "CURRENT_TIMESTAMP" -> DataType.Kind.TIMESTAMP_WITH_ZONE;
      default -> null;
    };
  }

  private static Expression plain(String word, QualifiedName function, List<Expression> arguments) {
    DataType.Kind clock = clockKind(CLOCK_CALLS.getOrDefault(word, word));
    if (clock != null && arguments.isEmpty()) {
      return new Now(DataType.of(clock));
    } else if (clock != null
        && arguments.size() == 1
        && arguments.get(0) instanceof Literal literal
        && literal.value() instanceof Integer digits
        && digits >= 0) {
      return new Now(DataType.of(clock, digits));
    }
    if (word.equals("PERIOD")
        && arguments.size() == 2
        && arguments.get(1).equals(Reference.to(Name.unquoted("UNTIL_CHANGED")))) {
      return new Opaque(List.of("PERIOD(", ", UNTIL_CHANGED)"), arguments.subList(0, 1));
    }
    return word.equals("ROW") && !arguments.isEmpty()
        ? new Row(arguments)
        : new Call(function, withUnit(word, arguments));
  }

  /** In {@code DATEADD(day, 1, due)}, the first word is a unit and no column. */
  private static List<Expression> withUnit(String function, List<Expression> arguments) {
    if (TAKING_A_UNIT.contains(function)
        && arguments.size() == 3
        && arguments.get(0) instanceof Expression.Reference unit
        && UNITS.contains(unit.toString().toUpperCase(Locale.ROOT))) {
      return List.of(
          new Literal(unit.last().folded(), DataType.TEXT), arguments.get(1), arguments.get(2));
    }
    return arguments;
  }

  private static Expression aggregate(
      QualifiedName function, List<Expression> arguments, CallContext call) {
    boolean lists = function.equals(LISTAGG) && !arguments.isEmpty() && arguments.size() <= 2;
    ArgumentsEndContext end = call.argumentsEnd();
    SqlParser.OrderByContext order = end == null ? null : end.orderBy();
    if (order != null && call.within != null) {
      throw Refusal.syntax(call.within.start, "the aggregate has an order already");
    }
    Aggregate built =
        new Aggregate(
            lists ? STRING_AGG : function,
            call.DISTINCT() != null,
            call.STAR() != null,
            lists ? textAndSeparator(arguments, call.DISTINCT() != null) : arguments,
            QueryBuilder.orderBy(call.within == null ? order : call.within),
            ExpressionBuilder.optional(call.filter),
            WindowBuilder.of(call));
    if (built.isWithinGroup() != (call.within != null) && !built.function().equals(STRING_AGG)) {
      throw Refusal.syntax(
          call.start, "WITHIN GROUP goes with LISTAGG, MODE, the percentiles and the ranks");
    }
    if (call.ties != null) {
      return TiedRanks.of(built, call.ties);
    }
    SqlParser.NullTreatmentContext nulls =
        end == null || end.nullTreatment() == null ? call.nullTreatment() : end.nullTreatment();
    return nulls == null || nulls.IGNORE() == null ? built : SkippedNulls.of(built, nulls.start);
  }

  /** With DISTINCT, PostgreSQL can order only by the very argument. */
  private static List<Expression> textAndSeparator(List<Expression> arguments, boolean distinct) {
    return List.of(
        distinct ? arguments.get(0) : new Expression.Cast(arguments.get(0), DataType.TEXT),
        arguments.size() == 1 ? new Literal("", DataType.TEXT) : arguments.get(1));
  }

  private static Expression withKeywords(
      String function, Expression first, KeywordArgumentsContext rest) {
    if (rest.placed != null) {
      return overlay(function, first, rest);
    } else if (function.equals("EXTRACT") && rest.length == null) {
      return new Extract(field(first, rest), ExpressionBuilder.expression(rest.from));
    }
    List<String> text = new ArrayList<>(List.of(function + "("));
    List<Expression> operands = new ArrayList<>(List.of(first));
    if (rest.from != null) {
      text.add(" FROM ");
      operands.add(ExpressionBuilder.expression(rest.from));
    }
    if (rest.length != null) {
      text.add(" FOR ");
      operands.add(ExpressionBuilder.expression(rest.length));
    }
    text.add(")");
    return new Opaque(List.copyOf(text), List.copyOf(operands));
  }

  /** As standard SQL defines it. */
  private static Expression overlay(
      String function, Expression text, KeywordArgumentsContext rest) {
    if (!function.equals("OVERLAY")) {
      throw Refusal.syntax(rest.start, "only OVERLAY takes PLACING");
    }
    Expression placed = ExpressionBuilder.expression(rest.placed);
    Expression start = ExpressionBuilder.expression(rest.from);
    Expression length =
        rest.length == null
            ? new Call(new QualifiedName(null, Name.unquoted("LENGTH")), List.of(placed))
            : ExpressionBuilder.expression(rest.length);
    Repeats.repeatable(new Row(List.of(text, start, length)), rest.start);
    Expression one = new Literal(1, DataType.INTEGER);
    Expression head =
        new Opaque(
            List.of("SUBSTRING(", " FROM ", " FOR ", ")"),
            List.of(text, one, new Expression.Binary(Operator.SUBTRACT, start, one)));
    Expression tail =
        new Opaque(
            List.of("SUBSTRING(", " FROM ", ")"),
            List.of(text, new Expression.Binary(Operator.ADD, start, length)));
    return new Expression.Binary(
        Operator.CONCATENATE, new Expression.Binary(Operator.CONCATENATE, head, placed), tail);
  }

  /** The field is written into SQL as it is, so it must be a bare word. */
  private static String field(Expression written, KeywordArgumentsContext rest) {
    String field = "";
    if (written instanceof Reference reference && reference.path().size() == 1) {
      field = reference.last().text();
    } else if (written instanceof Literal literal && literal.value() instanceof String text) {
      field = text;
    }
    if (field.isEmpty() || !field.chars().allMatch(c -> c == '_' || Character.isLetter(c))) {
      throw Refusal.syntax(rest.start, "EXTRACT needs a field such as YEAR before FROM");
    }
    return field.toUpperCase(Locale.ROOT);
  }

  private static Expression trim(String function, TrimArgumentsContext trim) {
    String start = function + "(" + (trim.side == null ? "BOTH" : ((SqlToken) trim.side).word);
    Expression text = ExpressionBuilder.expression(trim.text);
    return trim.characters == null
        ? new Opaque(List.of(start + " FROM ", ")"), List.of(text))
        : new Opaque(
            List.of(start + " ", " FROM ", ")"),
            List.of(ExpressionBuilder.expression(trim.characters), text));
  }
}
