package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.counter.RoutineDraws;
import io.rowhold.internal.feature.counter.definition.DrawArguments;
import io.rowhold.internal.feature.counter.definition.Series;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The draws of a block from one counter. The first number of a series is drawn at once, which locks
 * it. The others are counted from that, and drawn when it is known how many of them stand.
 */
final class Numbers {
  private final RoutineDraws.Counter counter;
  private final Question firsts;
  private final Map<List<@Nullable Object>, Place> places = new HashMap<>();
  private final Map<Series, Count> counts = new LinkedHashMap<>();

  private record Place(DrawArguments arguments, Count count, LongFunction<Object> printer) {}

  /** How far a series has come in the latest pass that used it. */
  private static final class Count {
    final Object[] series;
    long first;
    boolean isLocked;
    int pass;
    int drawn;

    /** The arguments of each number that the pass has drawn, and perhaps of some undone ones. */
    final List<DrawArguments> places = new ArrayList<>();

    Count(Series series) {
      this.series = new Object[] {series};
    }
  }

  private static final class Drawn extends Journal.Entry {
    private final Count count;

    Drawn(Count count) {
      this.count = count;
    }

    @Override
    void undo() {
      count.drawn--;
    }
  }

  Numbers(RoutineDraws.Counter counter, BlockPlan plan) {
    this.counter = counter;
    this.firsts =
        plan.question(
            Question.Kind.LOCKS,
            (values, answers) -> {
              List<Series> series =
                  values.stream().map(each -> (Series) requireNonNull(each[0])).toList();
              long[] numbers =
                  counter.draw(series, IntStream.generate(() -> 1).limit(series.size()).toArray());
              for (int i = 0; i < numbers.length; i++) {
                Count count = requireNonNull(counts.get(series.get(i)));
                count.first = numbers[i];
                count.isLocked = true;
                answers.accept(i, new Object[0]);
              }
            });
  }

  /** The next value, or {@link Pass#UNKNOWN}. A draw that fails is the routine's. */
  Object next(@Nullable Object[] arguments, Pass pass) throws Halt {
    Place place = place(arguments);
    Count count = place.count;
    if (count.pass != pass.number) {
      if (firsts.rows(count.series, pass) == null) {
        return Pass.UNKNOWN;
      }
      count.pass = pass.number;
      count.drawn = 0;
    }
    Long number = counter.after(count.first, count.drawn);
    Object value = number == null ? null : place.printer.apply(number);
    if (value == null || !counter.fits(value)) {
      throw Halt.forRoutine();
    }
    if (count.drawn < count.places.size()) {
      count.places.set(count.drawn, place.arguments);
    } else {
      count.places.add(place.arguments);
    }
    count.drawn++;
    pass.journal.add(new Drawn(count));
    return value;
  }

  void drawTheRest(Pass sure) throws SQLException {
    List<Count> longer = new ArrayList<>();
    List<DrawArguments> used = new ArrayList<>();
    LongStream.Builder numbers = LongStream.builder();
    for (Count count : counts.values()) {
      int drawn = count.pass == sure.number ? count.drawn : 0;
      for (int i = 0; i < drawn; i++) {
        used.add(count.places.get(i));
        numbers.add(requireNonNull(counter.after(count.first, i)));
      }
      if (drawn > 1) {
        longer.add(count);
      } else if (drawn == 0 && count.isLocked) {
        GiveUp.when(
            !counter.release((Series) count.series[0], count.first),
            "it has opened a series for nothing");
      }
    }
    long[] seconds =
        longer.isEmpty()
            ? new long[0]
            : counter.draw(
                longer.stream().map(count -> (Series) count.series[0]).toList(),
                longer.stream().mapToInt(count -> count.drawn - 1).toArray());
    for (int i = 0; i < seconds.length; i++) {
      GiveUp.when(
          !Objects.equals(seconds[i], counter.after(longer.get(i).first, 1)),
          "two series have turned out to be one");
    }
    counter.requireFree(used, numbers.build().toArray());
  }

  void clear() {
    places.clear();
    counts.clear();
  }

  private Place place(@Nullable Object[] arguments) throws Halt {
    Place place = places.get(Arrays.asList(arguments));
    if (place == null) {
      try {
        DrawArguments meant = counter.place(arguments);
        place =
            new Place(
                meant, counts.computeIfAbsent(meant.series(), Count::new), counter.printer(meant));
      } catch (SQLException e) {
        throw Halt.forRoutine();
      }
      places.put(Arrays.asList(arguments), place);
    }
    return place;
  }
}
