package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.CastSuffixContext;
import io.rowhold.internal.sql.grammar.SqlParser.ConditionContext;
import io.rowhold.internal.sql.grammar.SqlParser.ElementContext;
import io.rowhold.internal.sql.grammar.SqlParser.ExpressionContext;
import io.rowhold.internal.sql.grammar.SqlParser.ExpressionsContext;
import io.rowhold.internal.sql.grammar.SqlParser.OperandContext;
import io.rowhold.internal.sql.grammar.SqlParser.PredicateContext;
import io.rowhold.internal.sql.grammar.SqlParser.SubscriptSuffixContext;
import io.rowhold.internal.sql.grammar.SqlParser.SuffixContext;
import io.rowhold.internal.sql.grammar.SqlParser.ValueContext;
import io.rowhold.internal.sql.grammar.SqlParser.ZoneSuffixContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.And;
import io.rowhold.internal.sql.tree.Expression.Binary;
import io.rowhold.internal.sql.tree.Expression.Call;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.Like;
import io.rowhold.internal.sql.tree.Expression.Negate;
import io.rowhold.internal.sql.tree.Expression.Not;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Or;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Builds expressions from the grammar's flat chains, giving operators PostgreSQL's precedence. */
final class ExpressionBuilder {
  private ExpressionBuilder() {}

  static Expression expression(ExpressionContext expression) {
    List<ConditionContext> conditions = expression.condition();
    List<Expression> alternatives = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      conjuncts.add(condition(conditions.get(i)));
      if (i == conditions.size() - 1 || expression.connectives.get(i).getType() == SqlParser.OR) {
        alternatives.add(
            conjuncts.size() == 1 ? conjuncts.get(0) : new And(List.copyOf(conjuncts)));
        conjuncts.clear();
      }
    }
    return alternatives.size() == 1 ? alternatives.get(0) : new Or(List.copyOf(alternatives));
  }

  static @Nullable Expression optional(@Nullable ExpressionContext expression) {
    return expression == null ? null : expression(expression);
  }

  static List<Expression> list(@Nullable ExpressionsContext list) {
    if (list == null) {
      return List.of();
    }
    List<Expression> built = new ArrayList<>();
    for (ElementContext element : list.element()) {
      built.add(element(element));
    }
    return List.copyOf(built);
  }

  static List<Expression> row(SqlParser.RowValuesContext row) {
    if (row.getChildCount() == 0) {
      throw Refusal.syntax(row.start, "found \")\", expected an expression");
    }
    List<Expression> built = new ArrayList<>();
    Expression value = new Expression.Default();
    for (ParseTree child : row.children) {
      if (child instanceof ElementContext element) {
        value = element(element);
      } else {
        built.add(value);
        value = new Expression.Default();
      }
    }
    built.add(value);
    return List.copyOf(built);
  }

  private static Expression element(ElementContext element) {
    return element.constant() == null
        ? expression(element.expression())
        : LiteralBuilder.constant(element.start);
  }

  private static Expression condition(ConditionContext condition) {
    Expression built = value(condition.value());
    for (PredicateContext predicate : condition.predicate()) {
      built = PredicateBuilder.predicate(built, predicate);
    }
    for (int i = condition.NOT().size(); i > 0; i--) {
      built = new Not(built);
    }
    return built;
  }

  /**
   * In Teradata a postfix cast after arithmetic is one of the whole sum, and not of its last
   * operand.
   */
  static Expression value(ValueContext value) {
    List<OperandContext> operands = value.operand();
    Deque<Expression> built = new ArrayDeque<>(List.of(operand(operands.get(0))));
    Deque<Token> waiting = new ArrayDeque<>();
    for (int i = 1; i < operands.size(); i++) {
      Token operator = value.operators.get(i - 1);
      reduce(built, waiting, precedence(operator));
      waiting.push(operator);
      Expression right = operand(operands.get(i));
      List<SuffixContext> casts =
          precedence(operator) > 1 ? postfixCasts(operands.get(i)) : List.of();
      for (int cast = 0; cast < casts.size(); cast++) {
        right = ((Expression.Convert) right).operand();
      }
      built.push(right);
      for (SuffixContext cast : casts) {
        reduce(built, waiting, 2);
        built.push(suffixed(built.pop(), cast));
      }
    }
    reduce(built, waiting, 0);
    SqlParser.ElapsedContext fields = value.elapsed();
    return fields == null
        ? built.pop()
        : elapsed(built.pop(), TypeBuilder.interval(fields), fields.start);
  }

  /** A difference of times, with the fields that follow it. */
  static Expression elapsed(Expression difference, DataType fields, Token at) {
    if (difference instanceof Binary binary && binary.operator() == Operator.SUBTRACT) {
      return new Expression.Convert(difference, fields, Traits.NONE, null, true);
    }
    throw Refusal.syntax(at, "only a difference of times has fields. For an alias, write AS");
  }

  private static List<SuffixContext> postfixCasts(OperandContext operand) {
    return operand.signs.isEmpty()
            && operand.suffix().stream()
                .allMatch(SqlParser.ConversionSuffixContext.class::isInstance)
        ? operand.suffix()
        : List.of();
  }

  private static void reduce(Deque<Expression> built, Deque<Token> waiting, int precedence) {
    while (!waiting.isEmpty() && precedence(waiting.element()) >= precedence) {
      Expression right = built.pop();
      built.push(binary(built.pop(), waiting.pop(), right));
    }
  }

  private static int precedence(Token operator) {
    return switch (operator.getType()) {
      case SqlParser.DOUBLE_STAR, SqlParser.CARET -> 4;
      case SqlParser.STAR, SqlParser.SLASH, SqlParser.PERCENT_SIGN, SqlParser.MOD -> 3;
      case SqlParser.PLUS, SqlParser.DASH -> 2;
      default -> 1;
    };
  }

  private static Expression binary(Expression left, Token operator, Expression right) {
    return switch (operator.getText().toUpperCase(Locale.ROOT)) {
      case "+" -> new Binary(Operator.ADD, left, right);
      case "-" -> new Binary(Operator.SUBTRACT, left, right);
      case "*" -> new Binary(Operator.MULTIPLY, left, right);
      case "/" -> new Binary(Operator.DIVIDE, left, right);
      case "%", "MOD" -> new Binary(Operator.MODULO, left, right);
      case "||", "!!" -> new Binary(Operator.CONCATENATE, left, right);
      case "P_INTERSECT", "P_NORMALIZE", "LDIFF", "RDIFF" ->
          Repeats.repeatable(
              new Opaque(
                  List.of("", " " + ((SqlToken) operator).word + " ", ""), List.of(left, right)),
              operator);
      case "**" -> new Call(new QualifiedName(null, Name.unquoted("POWER")), List.of(left, right));
      // This is how PostgreSQL prints LIKE.
      case "~~" -> new Like(left, right, null);
      case "!~~" -> new Not(new Like(left, right, null));
      default -> new Opaque(List.of("", " " + operator.getText() + " ", ""), List.of(left, right));
    };
  }

  private static Expression operand(OperandContext operand) {
    int signs = operand.signs.size();
    Expression built;
    if (signs > 0 && isNegativeNumber(operand)) {
      built = LiteralBuilder.number(operand.primary().start, true);
      signs--;
    } else {
      built = PrimaryBuilder.primary(operand.primary());
    }
    for (SuffixContext suffix : operand.suffix()) {
      built = suffixed(built, suffix);
    }
    for (int i = signs - 1; i >= 0; i--) {
      built = signed(operand.signs.get(i), built);
    }
    return built;
  }

  private static boolean isNegativeNumber(OperandContext operand) {
    return operand.signs.get(operand.signs.size() - 1).getType() == SqlParser.DASH
        && operand.primary().start.getType() == SqlParser.NUMBER
        && operand.suffix().stream().allMatch(SqlParser.ConversionSuffixContext.class::isInstance);
  }

  static Expression.Convert conversion(Expression operand, SqlParser.ConversionContext conversion) {
    return new Expression.Convert(
        operand,
        Clauses.once(conversion.dataType(), TypeBuilder::type),
        TypeBuilder.traits(conversion.typeAttribute()),
        Clauses.once(conversion.identifier(), Names::name),
        conversion.getParent() instanceof SuffixContext
            || conversion.getParent() instanceof SqlParser.SelectItemContext);
  }

  private static Expression signed(Token sign, Expression operand) {
    return switch (sign.getType()) {
      case SqlParser.PLUS -> operand;
      case SqlParser.DASH -> new Negate(operand);
      default -> new Opaque(List.of(sign.getText() + " ", ""), List.of(operand));
    };
  }

  private static Expression suffixed(Expression operand, SuffixContext suffix) {
    if (suffix instanceof CastSuffixContext cast) {
      return new Cast(operand, TypeBuilder.type(cast.dataType()));
    } else if (suffix instanceof SqlParser.ConversionSuffixContext postfix) {
      return conversion(operand, postfix.conversion());
    } else if (suffix instanceof SqlParser.MethodSuffixContext method) {
      if (!Set.of("GETCLOBVAL", "GETSTRINGVAL").contains(Clauses.normalized(method.WORD()))) {
        throw Refusal.syntax(
            method.start,
            "of the methods of XML and JSON, Rowhold has only GETCLOBVAL and GETSTRINGVAL");
      }
      return new Cast(operand, DataType.TEXT);
    } else if (suffix instanceof SubscriptSuffixContext subscript) {
      return subscripted(operand, expression(subscript.expression()));
    } else if (suffix instanceof ZoneSuffixContext zone) {
      return ZoneBuilder.at(operand, zone);
    }
    return new Opaque(List.of("", " " + Clauses.normalized(suffix)), List.of(operand));
  }

  /** To PostgreSQL a[1][2] is one step into a matrix, and not the same as (a[1])[2]. */
  private static Expression subscripted(Expression array, Expression index) {
    if (!(array instanceof Opaque inner && inner.text().indexOf(")[") == 1)) {
      return new Opaque(List.of("(", ")[", "]"), List.of(array, index));
    }
    List<String> text = new ArrayList<>(inner.text());
    text.add(text.size() - 1, "][");
    return new Opaque(
        List.copyOf(text), Stream.concat(inner.operands().stream(), Stream.of(index)).toList());
  }
}
