package io.rowhold.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The seeded choices of a generated program. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Both ends count. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  public String of(String... choices) {
    return of(List.of(choices));
  }

  public <T> T of(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public Menu menu() {
    return new Menu();
  }

  /** Weighted choices, of which only the chosen one is made. */
  public final class Menu {
    private final List<Supplier<String>> tickets = new ArrayList<>();

    public Menu add(int weight, Supplier<String> choice) {
      for (int i = 0; i < weight; i++) {
        tickets.add(choice);
      }
      return this;
    }

    public Menu addIf(boolean allowed, int weight, Supplier<String> choice) {
      return add(allowed ? weight : 0, choice);
    }

    public String choose() {
      return of(tickets).get();
    }
  }
}
