package io.rowhold.internal.feature.procedure.blocks;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.engine.routine.Drawing;
import io.rowhold.internal.engine.routine.Next;
import io.rowhold.internal.engine.routine.Node;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.feature.procedure.translate.Remark;
import io.rowhold.internal.feature.procedure.translate.Translation;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.support.observe.Profile;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A routine that is ready for passes: an operation for each action, and all that they may ask. */
final class BlockPlan {
  /**
   * A node, with its actions and the condition of its branch.
   *
   * @param endsPlainly whether it is a checkpoint that a block can end at. At others the
   *     interpreter would need a cursor's rows
   */
  record ReadyNode(
      Node node, List<Operation> operations, @Nullable Value condition, boolean endsPlainly) {}

  private final Translation translation;
  private final Workplace place;
  private final ArrayStatements engine;
  private final List<Question> questions = new ArrayList<>();
  private final Map<Drawing, Numbers> numbers = new LinkedHashMap<>();
  private final Independence tables;
  private final References references;
  private final int fetch;
  private final List<ReadyNode> readyNodes = new ArrayList<>();

  BlockPlan(Translation translation, Workplace place) throws Dependence, SQLException {
    this.translation = translation;
    this.place = place;
    this.engine = place.engine().arrays();
    this.tables = new Independence(translation, engine);
    Operations operations = new Operations(this);
    for (Node node : routine().nodes()) {
      readyNodes.add(
          new ReadyNode(
              node,
              operations.of(node),
              node.next() instanceof Next.Branch branch
                  ? new Value(branch.condition(), this)
                  : null,
              node.next() instanceof Next.Checkpoint point
                  && translation.isPlain(routine().exitAfter(point.stop()))));
    }
    for (WrittenTable table : tables.written().values()) {
      table.requireOrderUnseen();
    }
    this.references = new References(tables.written());
    this.fetch = findFetch();
  }

  Translation translation() {
    return translation;
  }

  Routine routine() {
    return translation.routine();
  }

  Workplace place() {
    return place;
  }

  ArrayStatements engine() {
    return engine;
  }

  References references() {
    return references;
  }

  Independence tables() {
    return tables;
  }

  /** A node outside all levels that fetches from a fed cursor, or else {@link Pass#NOWHERE}. */
  int fetch() {
    return fetch;
  }

  private int findFetch() {
    Set<Expression> taken =
        routine().fed().stream().map(rows -> rows.taken().value()).collect(Collectors.toSet());
    return IntStream.range(0, readyNodes.size())
        .filter(
            i -> {
              Node node = readyNodes.get(i).node();
              return node.depth() == 0
                  && Nodes.find(
                          List.of(
                              node.next(),
                              node.actions().stream()
                                  .flatMap(
                                      action ->
                                          action instanceof Action.While loop
                                              ? Stream.of(loop.condition())
                                              : Stream.empty())
                                  .toList()),
                          Expression.Parameter.class)
                      .stream()
                      .anyMatch(taken::contains);
            })
        .findFirst()
        .orElse(Pass.NOWHERE);
  }

  ReadyNode ready(int node) {
    return readyNodes.get(node);
  }

  Question question(Question.Kind kind, Question.Asking asking) {
    Question question = new Question(kind, asking);
    questions.add(question);
    return question;
  }

  /** Sends a line's work for so many turns. */
  void send(Footprint of, int turns, Transaction.Step work) throws SQLException {
    Remark line = of.line();
    place
        .connection()
        .caller()
        .runWatch()
        .charge(
            new Profile.Line(
                line.procedure() == null ? null : line.procedure().toString(), line.line()),
            () -> {
              work.run();
              return true;
            },
            done -> Profile.Way.BLOCKS,
            done -> turns);
  }

  Stream<Question> questions(Question.Kind kind) {
    return questions.stream().filter(question -> question.kind() == kind);
  }

  Numbers numbers(Drawing counter) throws SQLException {
    Numbers known = numbers.get(counter);
    if (known == null) {
      known =
          new Numbers(
              place
                  .draws()
                  .find(counter.name())
                  .filter(found -> found.drawing().equals(counter))
                  .orElseThrow(() -> new GiveUp("a counter has changed")),
              this);
      numbers.put(counter, known);
    }
    return known;
  }

  Collection<Numbers> numbers() {
    return numbers.values();
  }

  long heapBytes() {
    return questions.stream().mapToLong(Question::heapBytes).sum();
  }

  void forgetAnswers() {
    questions.forEach(Question::forgetBlock);
    numbers.values().forEach(Numbers::clear);
  }
}
