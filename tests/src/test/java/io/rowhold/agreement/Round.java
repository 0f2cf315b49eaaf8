package io.rowhold.agreement;

import io.rowhold.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that one seed gives.
 *
 * @param setUp statements that fill the tables and make views, and are committed one by one
 * @param steps statements that each start from those rows
 */
record Round(long seed, Setting setting, List<Step> setUp, List<Step> steps) {
  static final int STEPS = 250;

  /** A longer statement takes the time of many, and seldom has a row, so few of them are kept. */
  private static final int USUAL_LENGTH = 400;

  static Round generate(long seed) {
    Dice dice = new Dice(seed);
    Setting setting =
        List.of(Setting.ANSI, Setting.TERADATA, Setting.ANSI, Setting.TERADATA_MIXED)
            .get(Math.floorMod(seed, 4));
    Constants constants = new Constants(dice, setting);
    List<String> setUp = new ArrayList<>(constants.contents());
    Queries views = new Queries(dice, constants);
    Relation base = dice.of(Schema.TABLES);
    Relation some = new Relation("some_rows", base.columns());
    String filter = views.scalars().condition(Sight.of(Schema.TABLES, 1).in(base.columns()));
    setUp.add(
        "CREATE VIEW some_rows AS SELECT * FROM "
            + base.name()
            + " WHERE "
            + filter
            + (dice.percent(25) ? " WITH CHECK OPTION" : ""));
    Relation any = new Relation("any_rows", views.shape());
    setUp.add(
        "CREATE VIEW any_rows AS "
            + Stream.generate(() -> views.named(any.columns(), Sight.of(Schema.TABLES, 1), true))
                .filter(query -> query.length() < USUAL_LENGTH)
                .findFirst()
                .orElseThrow());
    List<Relation> tables = new ArrayList<>(Schema.TABLES);
    tables.addAll(List.of(some, any));
    List<Step> steps = new ArrayList<>();
    while (steps.size() < STEPS) {
      Queries queries = new Queries(dice, constants);
      queries.scalars().allowParameters();
      Sight sight = Sight.of(tables, dice.of(List.of(0, 0, 1, 1, 1, 2)));
      Relation table = dice.percent(8) ? some : dice.of(Schema.TABLES);
      Step step =
          dice.percent(72)
              ? queries.statement(sight)
              : new Step(
                  new Writes(dice, constants, queries).write(table, sight),
                  false,
                  reachedFrom(table.equals(some) ? base : table));
      if (step.sql().length() < USUAL_LENGTH || dice.percent(10)) {
        steps.add(step);
      }
    }
    return new Round(seed, setting, setUp.stream().map(Step::new).toList(), steps);
  }

  private static List<String> reachedFrom(Relation table) {
    return table.equals(Schema.PART) || table.equals(Schema.NODE)
        ? List.of(table.name(), Schema.LINE.name())
        : List.of(table.name());
  }
}
