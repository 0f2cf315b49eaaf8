package io.rowhold.internal.statement.bind;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Expressions;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.translation.Casts;
import io.rowhold.internal.statement.translation.Intervals;
import io.rowhold.internal.statement.translation.Literals;
import io.rowhold.internal.statement.translation.NumberText;
import io.rowhold.internal.statement.translation.Operators;
import io.rowhold.internal.statement.translation.PortableCalls;
import io.rowhold.internal.statement.translation.ShownZones;
import io.rowhold.internal.statement.translation.Typed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one scope. */
final class ExpressionBinder implements Expressions.Mapper {

  private static final Expression TIME = Expression.Reference.to(Name.exact("time"));
  private static final Expression TIME_AS_NUMBER =
      Stream.of("HOUR", "MINUTE", "SECOND")
          .<Expression>map(field -> new Expression.Extract(field, TIME))
          .reduce(
              (high, low) ->
                  new Expression.Binary(
                      Operator.ADD,
                      new Expression.Binary(Operator.MULTIPLY, high, Typed.of(100).expression()),
                      low))
          .orElseThrow();

  private final Binding binding;
  private final Scope scope;
  private final Coercion coercion;
  private final PredicateBinder predicates;
  private final ChoiceBinder choices;

  ExpressionBinder(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
    this.coercion = new Coercion(binding);
    this.predicates = new PredicateBinder(binding, scope, this);
    this.choices = new ChoiceBinder(binding, this, predicates);
  }

  @Override
  public Expression expression(Expression expression) throws SQLException {
    return bind(expression).expression();
  }

  @Override
  public Query query(Query query) throws SQLException {
    return new QueryBinder(binding).bind(query, scope, List.of()).query();
  }

  @Nullable Expression optionalCondition(@Nullable Expression condition) throws SQLException {
    return condition == null ? null : condition(condition).expression();
  }

  /** A variable's text gives way to BOOLEAN, as it does to any other type. */
  Typed condition(Expression node) throws SQLException {
    Typed test = bind(node);
    return test.expression() instanceof Expression.Parameter
        ? coercion.convert(test, DataType.BOOLEAN)
        : test;
  }

  /** Binds a value that is to be stored in a column. */
  Typed bindFor(Expression expression, Table.Column column) throws SQLException {
    // In text (FORMAT 'DD/MM/YYYY') the format says how the column is to read the text.
    if (column.type().isDateOrTime()
        && expression instanceof Expression.Convert convert
        && convert.type() == null
        && convert.traits().has(Traits.Trait.FORMAT)) {
      Expression typed =
          new Expression.Convert(
              convert.operand(), column.type(), convert.traits(), null, convert.postfix());
      return stored(bind(typed), column);
    }
    Typed value = bind(expression);
    // Teradata's TIME is the number HHMMSS, which older tables keep as it is.
    return stored(
        column.type().isNumber() && value.is(DataType.Kind.TIME) && expression.equals(TIME)
            ? bind(TIME_AS_NUMBER)
            : value,
        column);
  }

  Typed stored(Typed value, Table.Column column) throws SQLException {
    DataType type = column.type();
    // Teradata's mode pads or cuts text to fit, which would make one counter's number of another.
    SessionMode mode =
        type.isText() && binding.usage().holdsNumber(value.expression())
            ? SessionMode.ANSI
            : binding.mode();
    Typed given = Casts.readFor(value, type, column.traits());
    if (mode != SessionMode.TERADATA || !type.isNumber()) {
      given = coercion.convert(given, type.isDateOrTime() ? DataType.of(type.kind()) : type);
    }
    return Casts.stored(given, type, column.traits(), mode);
  }

  /** Converts a value for a parameter or a result, as if it were stored in a column. */
  Typed asStored(Typed value, DataType type, Traits traits) throws SQLException {
    Typed stored =
        stored(value, new Table.Column(Name.exact(""), type, false, false, false, false, traits));
    if (type.isText()
        && type.isBounded()
        && binding.mode() == SessionMode.ANSI
        && !value.isNull()) {
      stored = Typed.apply(Primitive.FIT, stored.cast(DataType.TEXT), Typed.of(type.size()));
    }
    return ShownZones.like(stored.cast(type).with(traits), value);
  }

  @Nullable Expression rowCount(@Nullable Expression count) throws SQLException {
    return count == null ? null : coercion.convert(bind(count), DataType.BIGINT).expression();
  }

  List<Typed> bindAll(List<Expression> expressions) throws SQLException {
    List<Typed> bound = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      bound.add(bind(expression));
    }
    return bound;
  }

  Typed bind(Expression node) throws SQLException {
    binding.usage().weigh(node);
    if (node instanceof Expression.Literal literal) {
      return Literals.typed(literal, binding.mode());
    }
    if (node instanceof Expression.Parameter settled) {
      return new Typed(settled, settled.type());
    }
    if (node instanceof Expression.Reference reference) {
      return reference(reference);
    }
    if (node instanceof Expression.HostVariable || node instanceof Expression.Placeholder) {
      return variable(node, binding.variables().require(node));
    }
    if (node instanceof Expression.Binary binary && !binary.operator().isComparison()) {
      return binary(binary);
    }
    if (node instanceof Expression.Negate negate) {
      return Operators.negate(bind(negate.operand()), binding.mode());
    }
    if (node instanceof Expression.Case choice) {
      return choices.bind(choice);
    }
    if (node instanceof Expression.Call call) {
      Typed choice = choices.call(Functions.builtInName(call.function()), call.arguments());
      return choice == null ? new CallBinder(binding, this).bind(call) : choice;
    }
    if (node instanceof Expression.Subquery subquery) {
      QueryBinder.Result result = new QueryBinder(binding).bind(subquery.query(), scope, List.of());
      List<Relation.Field> fields = result.shape().fields();
      Expression value = new Expression.Subquery(result.query());
      return fields.size() == 1
          ? new Typed(value, fields.get(0).type(), fields.get(0).traits())
          : new Typed(value, DataType.UNKNOWN);
    }
    if (node instanceof Expression.NextValue next) {
      return draw(next);
    }
    if (node instanceof Expression.CurrentValue last) {
      return counted(
          binding
              .usage()
              .add(
                  new Input.LastDrawn(
                      last.counter(), binding.dictionary().counterType(last.counter()))));
    }
    Typed predicate = predicates.bind(node);
    return predicate == null ? keywordForm(node) : predicate;
  }

  private Typed keywordForm(Expression node) throws SQLException {
    if (node instanceof Expression.Cast cast) {
      return Casts.cast(
          coercion.zoned(bind(cast.operand()), cast.type()), cast.type(), binding.mode());
    } else if (node instanceof Expression.Convert convert) {
      DataType type = convert.type();
      return type != null
              && !type.intervalFields().isEmpty()
              && convert.operand() instanceof Expression.Binary difference
              && difference.operator() == Operator.SUBTRACT
          ? Intervals.between(bind(difference.left()), bind(difference.right()), type)
          : Casts.convert(bind(convert.operand()), convert, binding.mode());
    } else if (node instanceof Expression.Aggregate aggregate) {
      return new CallBinder(binding, this).bind(aggregate);
    } else if (node instanceof Expression.Extract extract) {
      return PortableCalls.extract(extract.field(), bind(extract.source()));
    } else if (node instanceof Expression.Opaque form && ShownZones.has(form, binding.mode())) {
      return ShownZones.translate(form, bind(form.operands().get(0)));
    } else if (node instanceof Expression.Stored stored) {
      return asStored(bind(stored.operand()), stored.type(), stored.traits());
    } else if (node instanceof Expression.Opaque form) {
      List<Typed> operands = bindAll(form.operands());
      Typed translated = PortableCalls.translate(form.text(), operands, binding.mode());
      return translated != null
          ? translated
          : new Typed(
              new Expression.Opaque(form.text(), Typed.expressions(operands)), DataType.UNKNOWN);
    } else if (node instanceof Expression.Interval interval) {
      return Intervals.literal(interval, binding.mode());
    } else if (node instanceof Expression.And
        || node instanceof Expression.Or
        || node instanceof Expression.Not) {
      return new Typed(
          Expressions.mapOperands(node, operand -> condition(operand).expression()),
          DataType.BOOLEAN);
    }
    return node instanceof Expression.Now now
        ? now(now.type())
        : new Typed(
            Expressions.mapChildren(node, this),
            node instanceof Expression.IsNull ? DataType.BOOLEAN : DataType.UNKNOWN);
  }

  /** A BIGINT that counts something, which in Teradata is an INTEGER. */
  Typed counted(Typed value) {
    return value.is(DataType.Kind.BIGINT) && binding.mode() == SessionMode.TERADATA
        ? value.with(NumberText.AS_INTEGER)
        : value;
  }

  /** An engine's clock stands still for a transaction, and Teradata's only for a statement. */
  private Typed now(DataType type) {
    if (binding.mode() != SessionMode.TERADATA || binding.usage().isStored()) {
      return new Typed(new Expression.Now(type), type);
    }
    Typed time =
        binding.usage().add(new Input.Clock(DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE)));
    if (type.isBounded() && time.expression() instanceof Expression.Parameter clock) {
      time =
          binding
              .usage()
              .add(
                  new Input.Truncated(
                      clock.index(), DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE, type.size())));
    }
    return type.equals(time.type()) ? time : time.cast(type);
  }

  private Typed builtInValue(Name word) {
    Traits name = Traits.NONE.with(Traits.Trait.NOT_CASESPECIFIC);
    return switch (word.folded()) {
      case "date" -> now(DataType.DATE);
      case "time" -> now(DataType.of(DataType.Kind.TIME, 0));
      case "unknown" ->
          new Typed(new Expression.Literal(null, DataType.UNKNOWN), DataType.UNKNOWN)
              .cast(DataType.BOOLEAN);
      case "session" -> Typed.call("session_id", DataType.INTEGER, List.of());
      case "user" ->
          new Typed(new Expression.Opaque(List.of("CURRENT_USER"), List.of()), DataType.UNKNOWN)
              .cast(DataType.TEXT)
              .with(name);
      default -> binding.usage().add(new Input.DefaultSchema(DataType.TEXT)).with(name);
    };
  }

  private Typed reference(Expression.Reference reference) throws SQLException {
    Scope.Match match = scope.column(reference);
    if (match != null) {
      if (match.inOuterQuery()) {
        binding.usage().noteCorrelation();
      }
      return new Typed(
          Objects.requireNonNullElse(match.field().standIn(), match.reference()),
          match.field().type(),
          match.field().traits());
    }
    Variable variable = binding.variables().find(reference);
    if (variable != null) {
      return variable(reference, variable);
    }
    Typed aliased = scope.alias(reference);
    if (aliased != null) {
      return aliased;
    }
    if (reference.isBuiltInValue() && !scope.hasUnknownColumns()) {
      return builtInValue(reference.last());
    }
    if (scope.isOuterAlias(reference) && !scope.mayBeUnknownColumn(reference)) {
      throw reference
          .last()
          .mark(
              Condition.NO_SUCH_COLUMN.error(
                  "A subquery can't use "
                      + reference
                      + ", which is an alias of the SELECT around it. Write its expression."));
    }
    if (!scope.mayHide(reference)) {
      throw Variables.missing(reference);
    }
    binding.usage().unresolved().add(reference);
    if (!scope.mayBeUnknownColumn(reference)) {
      binding.usage().unmatched().add(reference);
    }
    return new Typed(reference, DataType.UNKNOWN);
  }

  private Typed variable(Expression name, Variable variable) {
    // One plan serves all the variables that a placeholder may stand for.
    Traits traits = name instanceof Expression.Placeholder ? null : variable.traits();
    Typed parameter = binding.usage().add(new Input.FromVariable(name, variable.type(), traits));
    if (traits != null) {
      parameter = parameter.with(traits);
    }
    // No engine takes a parameter of no type everywhere that it takes NULL.
    return variable.type().kind() == DataType.Kind.UNKNOWN
        ? new Typed(new Expression.Literal(null, DataType.UNKNOWN), DataType.UNKNOWN)
        : parameter;
  }

  private Typed binary(Expression.Binary binary) throws SQLException {
    Operator operator = binary.operator();
    Typed left = bind(binary.left());
    Typed right = bind(binary.right());
    return operator.isArithmetic()
        ? ShownZones.like(
            Operators.arithmetic(operator, left, right, binding.mode()),
            left.type().isInterval() ? right : left)
        : Operators.concatenate(left, right, binding.mode());
  }

  private Typed draw(Expression.NextValue next) throws SQLException {
    DataType type = binding.dictionary().counterType(next.counter());
    if (scope.repeats()) {
      throw next.counter()
          .mark(
              Condition.NOT_SUPPORTED.error(
                  "NEXT VALUE FOR "
                      + next.counter()
                      + " can't be drawn for each row here. Draw it in VALUES, in the SET of a table"
                      + " with a primary key, or in the outermost select list of a query with no"
                      + " DISTINCT or UNION."));
    }
    // The arguments are evaluated before the statement runs, so they can't see its columns.
    List<Expression> arguments =
        Typed.expressions(new ExpressionBinder(binding, new Scope(null)).bindAll(next.arguments()));
    return counted(
        binding
            .usage()
            .add(
                new Input.Drawn(
                    next.counter(),
                    arguments,
                    choices.branch().conditionFor(next.counter()),
                    type)));
  }
}
