package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.ArrayContext;
import io.rowhold.internal.sql.grammar.SqlParser.CallPrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.CaseBranchContext;
import io.rowhold.internal.sql.grammar.SqlParser.CaseExpressionContext;
import io.rowhold.internal.sql.grammar.SqlParser.CasePrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.CaseTestContext;
import io.rowhold.internal.sql.grammar.SqlParser.CastContext;
import io.rowhold.internal.sql.grammar.SqlParser.ConstantPrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterArgumentsContext;
import io.rowhold.internal.sql.grammar.SqlParser.CurrentValueContext;
import io.rowhold.internal.sql.grammar.SqlParser.ExistsContext;
import io.rowhold.internal.sql.grammar.SqlParser.IntervalContext;
import io.rowhold.internal.sql.grammar.SqlParser.NextValueContext;
import io.rowhold.internal.sql.grammar.SqlParser.ParenthesizedContext;
import io.rowhold.internal.sql.grammar.SqlParser.PathContext;
import io.rowhold.internal.sql.grammar.SqlParser.PositionContext;
import io.rowhold.internal.sql.grammar.SqlParser.PrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.ReferenceContext;
import io.rowhold.internal.sql.grammar.SqlParser.SubqueryPrimaryContext;
import io.rowhold.internal.sql.grammar.SqlParser.TypedLiteralContext;
import io.rowhold.internal.sql.grammar.SqlParser.UniqueContext;
import io.rowhold.internal.sql.grammar.SqlParser.VariablePrimaryContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expression.Case;
import io.rowhold.internal.sql.tree.Expression.Cast;
import io.rowhold.internal.sql.tree.Expression.CurrentValue;
import io.rowhold.internal.sql.tree.Expression.Default;
import io.rowhold.internal.sql.tree.Expression.Exists;
import io.rowhold.internal.sql.tree.Expression.Negate;
import io.rowhold.internal.sql.tree.Expression.NextValue;
import io.rowhold.internal.sql.tree.Expression.Now;
import io.rowhold.internal.sql.tree.Expression.Opaque;
import io.rowhold.internal.sql.tree.Expression.Reference;
import io.rowhold.internal.sql.tree.Expression.Row;
import io.rowhold.internal.sql.tree.Expression.Subquery;
import io.rowhold.internal.sql.tree.Expression.When;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Traits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the expressions that stand between operators. */
final class PrimaryBuilder {
  static final String ARRAY_START = "ARRAY[";

  private static final Set<String> SESSION_VALUES =
      Set.of("CURRENT_USER", "SESSION_USER", "CURRENT_ROLE", "CURRENT_SCHEMA", "CURRENT_CATALOG");

  private PrimaryBuilder() {}

  static Expression primary(PrimaryContext primary) {
    if (primary instanceof ConstantPrimaryContext) {
      return LiteralBuilder.constant(primary.start);
    } else if (primary instanceof ReferenceContext reference) {
      return reference(reference.path());
    } else if (primary instanceof VariablePrimaryContext variable) {
      return LiteralBuilder.variable(variable.variable());
    } else if (primary instanceof ParenthesizedContext parenthesized) {
      return parenthesized(parenthesized);
    } else if (primary instanceof CallPrimaryContext call) {
      return CallBuilder.call(call);
    } else if (primary instanceof SubqueryPrimaryContext subquery) {
      return new Subquery(QueryBuilder.query(subquery.subquery().query()));
    } else if (primary instanceof TypedLiteralContext literal) {
      return LiteralBuilder.typed(literal);
    } else if (primary instanceof CasePrimaryContext choice) {
      return choice(choice.caseExpression());
    }
    return keywordForm(primary);
  }

  static List<Expression> counterArguments(@Nullable CounterArgumentsContext arguments) {
    return arguments == null ? List.of() : ExpressionBuilder.list(arguments.expressions());
  }

  private static Expression keywordForm(PrimaryContext primary) {
    if (primary instanceof CastContext cast) {
      Expression.Convert convert =
          ExpressionBuilder.conversion(
              ExpressionBuilder.expression(cast.expression()), cast.conversion());
      if (cast.zoneName() != null) {
        convert =
            ExpressionBuilder.conversion(
                ZoneBuilder.dayAt(convert, cast.zoneName()), cast.conversion());
      }
      return convert.type() != null && cast.conversion().getChildCount() == 1
          ? new Cast(convert.operand(), convert.type())
          : convert;
    } else if (primary instanceof ExistsContext exists) {
      return new Exists(
          QueryBuilder.query(exists.query() == null ? exists.subquery().query() : exists.query()));
    } else if (primary instanceof UniqueContext unique) {
      return RowValues.unique(QueryBuilder.query(unique.subquery().query()), unique.start);
    } else if (primary instanceof NextValueContext next) {
      return new NextValue(
          Names.qualified(next.qualifiedName()), counterArguments(next.counterArguments()));
    } else if (primary instanceof CurrentValueContext current) {
      return new CurrentValue(Names.qualified(current.qualifiedName()));
    } else if (primary instanceof PositionContext position) {
      return new Opaque(
          List.of("POSITION(", " IN ", ")"),
          position.value().stream().map(ExpressionBuilder::value).toList());
    } else if (primary instanceof IntervalContext interval) {
      return interval(interval);
    } else if (primary instanceof ArrayContext array) {
      return array(array);
    }
    return teradataForm(primary);
  }

  private static Expression teradataForm(PrimaryContext primary) {
    if (primary instanceof SqlParser.TryCastContext cast) {
      Expression.Convert convert =
          ExpressionBuilder.conversion(
              ExpressionBuilder.expression(cast.expression()), cast.conversion());
      if (convert.type() == null || convert.traits().has(Traits.Trait.FORMAT)) {
        throw Refusal.unsupported(
            cast.conversion().start, "TRYCAST with a FORMAT, or with no type");
      }
      return Terms.call(
          "trycast", new Cast(Repeats.repeatable(convert.operand(), cast.start), convert.type()));
    } else if (primary instanceof SqlParser.NewValueContext json) {
      TuningBuilder.requireWord(json.WORD(0), "JSON");
      TuningBuilder.requireWord(json.WORD(1), "LATIN", "UNICODE");
      return new Cast(ExpressionBuilder.expression(json.expression()), DataType.TEXT);
    } else if (primary instanceof SqlParser.PeriodEndContext end) {
      return periodEnd(ExpressionBuilder.expression(end.expression()));
    } else if (primary instanceof SqlParser.PeriodLengthContext length) {
      Expression period = ExpressionBuilder.expression(length.expression());
      return ExpressionBuilder.elapsed(
          Terms.minus(periodEnd(period), Terms.call("begin", period)),
          TypeBuilder.interval(length.intervalFields()),
          length.start);
    } else if (primary instanceof SqlParser.JoinedStringsContext parts) {
      return new Expression.Literal(
          parts.STRING().stream()
              .map(part -> Quotes.content(part.getSymbol()))
              .collect(Collectors.joining()),
          DataType.TEXT);
    } else if (primary instanceof SqlParser.CaseNumberContext cases) {
      return PartitionNumbers.ofCase(cases);
    }
    return primary instanceof SqlParser.RangeNumberContext ranges
        ? PartitionNumbers.ofRange(ranges)
        : new Default();
  }

  private static Expression periodEnd(Expression period) {
    return new Opaque(List.of("END(", ")"), List.of(period));
  }

  private static Expression reference(PathContext path) {
    List<Name> names = Names.path(path);
    String word = ((SqlToken) path.stop).word;
    if (names.size() > 1 && (word.equals("NEXTVAL") || word.equals("CURRVAL"))) {
      QualifiedName counter = Names.qualified(names.subList(0, names.size() - 1), path.start);
      return word.equals("NEXTVAL") ? new NextValue(counter, List.of()) : new CurrentValue(counter);
    } else if (names.size() > 1) {
      return new Reference(names);
    }
    DataType.Kind clock = CallBuilder.clockKind(word);
    if (clock != null) {
      return new Now(DataType.of(clock));
    }
    return SESSION_VALUES.contains(word)
        ? new Opaque(List.of(word), List.of())
        : new Reference(names);
  }

  /** A CASE on a row, or with a list or a predicate after WHEN, becomes one with no subject. */
  private static Expression choice(CaseExpressionContext choice) {
    Expression subject = ExpressionBuilder.optional(choice.subject);
    boolean plain =
        !(subject instanceof Row)
            && choice.caseBranch().stream()
                .allMatch(
                    branch ->
                        branch.caseTest().size() == 1 && branch.caseTest(0).predicate() == null);
    if (!plain && subject != null) {
      Repeats.repeatable(subject, choice.start);
    }
    List<When> branches = new ArrayList<>();
    for (CaseBranchContext branch : choice.caseBranch()) {
      Expression test =
          plain
              ? ExpressionBuilder.expression(branch.caseTest(0).expression())
              : anyTest(subject, branch);
      branches.add(new When(test, ExpressionBuilder.expression(branch.result)));
    }
    return new Case(
        plain ? subject : null,
        List.copyOf(branches),
        ExpressionBuilder.optional(choice.otherwise));
  }

  private static Expression anyTest(@Nullable Expression subject, CaseBranchContext branch) {
    if (subject == null) {
      throw Refusal.syntax(branch.start, "with no value after CASE, each WHEN takes one condition");
    }
    List<Expression> tests = new ArrayList<>();
    for (CaseTestContext test : branch.caseTest()) {
      tests.add(
          test.predicate() == null
              ? new Expression.Binary(
                  Operator.EQUAL, subject, ExpressionBuilder.expression(test.expression()))
              : PredicateBuilder.predicate(subject, test.predicate()));
    }
    return tests.size() == 1 ? tests.get(0) : new Expression.Or(List.copyOf(tests));
  }

  private static Expression parenthesized(ParenthesizedContext parenthesized) {
    List<Expression> items = ExpressionBuilder.list(parenthesized.expressions());
    Expression built = items.size() == 1 ? items.get(0) : new Row(items);
    SqlParser.IntervalFieldsContext fields = parenthesized.intervalFields();
    return fields == null
        ? built
        : ExpressionBuilder.elapsed(built, TypeBuilder.interval(fields), fields.start);
  }

  private static Expression interval(IntervalContext interval) {
    Expression built =
        new Expression.Interval(
            Quotes.content(interval.STRING().getSymbol()),
            interval.intervalFields() == null
                ? DataType.other("INTERVAL")
                : TypeBuilder.interval(interval.intervalFields()));
    return interval.DASH() == null ? built : new Negate(built);
  }

  private static Expression array(ArrayContext array) {
    if (array.subquery() != null) {
      Expression rows = new Subquery(QueryBuilder.query(array.subquery().query()));
      return new Opaque(List.of("ARRAY", ""), List.of(rows));
    }
    List<Expression> elements = ExpressionBuilder.list(array.expressions());
    if (elements.isEmpty()) {
      return new Opaque(List.of("ARRAY[]"), elements);
    }
    List<String> text = new ArrayList<>(List.of(ARRAY_START));
    text.addAll(Collections.nCopies(elements.size() - 1, ", "));
    text.add("]");
    return new Opaque(List.copyOf(text), elements);
  }
}
