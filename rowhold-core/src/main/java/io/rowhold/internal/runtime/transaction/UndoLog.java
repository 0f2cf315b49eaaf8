package io.rowhold.internal.runtime.transaction;

import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A transaction's savepoints, and the steps that take features' state in memory back to each. */
final class UndoLog {
  /**
   * A program's savepoint.
   *
   * @param steps how many steps the log held when it was set
   */
  record Mark(
      Name name,
      Transactions.Savepoint savepoint,
      int steps,
      List<Runnable> observers,
      boolean ofAtomicBlock) {}

  private final List<Runnable> steps = new ArrayList<>();
  private final List<Mark> marks = new ArrayList<>();

  int size() {
    return steps.size();
  }

  boolean hasMarks() {
    return !marks.isEmpty();
  }

  void add(Runnable step) {
    steps.add(step);
  }

  /** A savepoint replaces an earlier one of its name. */
  void mark(Name name, Transactions.Savepoint savepoint, List<Runnable> observers) {
    forget(name);
    markAgain(name, savepoint, observers);
  }

  /** The savepoint only hides an earlier one of its name. */
  void markAgain(Name name, Transactions.Savepoint savepoint, List<Runnable> observers) {
    marks.add(new Mark(name, savepoint, steps.size(), observers, false));
  }

  /** No statement inside the block can go back past this mark. */
  void markAtomicBlock(Name name, Transactions.Savepoint savepoint, List<Runnable> observers) {
    marks.add(new Mark(name, savepoint, steps.size(), observers, true));
  }

  boolean isInAtomicBlock() {
    return !marks.isEmpty() && marks.stream().anyMatch(Mark::ofAtomicBlock);
  }

  /** Whether it is the savepoint that was set last. */
  boolean isLatest(Name name) {
    return !marks.isEmpty() && marks.get(marks.size() - 1).name.equals(name);
  }

  List<Name> latest(int most) {
    return marks.subList(Math.max(0, marks.size() - most), marks.size()).stream()
        .map(Mark::name)
        .toList();
  }

  void forget(Name name) {
    marks.removeIf(mark -> mark.name.equals(name));
  }

  void forgetAfter(Name name) {
    while (has(name) && !isLatest(name)) {
      marks.remove(marks.size() - 1);
    }
  }

  boolean has(Name name) {
    return marks.stream().anyMatch(mark -> mark.name.equals(name));
  }

  /** Forgets all savepoints, and returns the first. */
  Optional<Mark> releaseAll() {
    Optional<Mark> first = marks.stream().findFirst();
    clear();
    return first;
  }

  /** Finds a savepoint, and forgets all later ones. */
  Mark backTo(Name name) throws SQLException {
    for (int i = marks.size() - 1; i >= 0; i--) {
      if (marks.get(i).name.equals(name)) {
        marks.subList(i + 1, marks.size()).clear();
        return marks.get(i);
      } else if (marks.get(i).ofAtomicBlock && has(name)) {
        throw name.mark(Condition.insideAtomicBlock());
      }
    }
    throw name.mark(
        Condition.ENGINE_ERROR.errorWithState(
            "3B001",
            "This transaction has no savepoint " + name + ". Set it with SAVEPOINT first.",
            null));
  }

  Mark release(Name name) throws SQLException {
    backTo(name);
    Mark released = marks.remove(marks.size() - 1);
    trim();
    return released;
  }

  void undoTo(int size) {
    while (steps.size() > size) {
      steps.remove(steps.size() - 1).run();
    }
  }

  /** Between statements, only a savepoint can need the steps. */
  void trim() {
    if (marks.isEmpty()) {
      steps.clear();
    }
  }

  void clear() {
    marks.clear();
    steps.clear();
  }
}
