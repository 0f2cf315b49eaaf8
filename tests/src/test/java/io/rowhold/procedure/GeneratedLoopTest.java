package io.rowhold.procedure;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.testing.Environments;
import io.rowhold.testing.Length;
import io.rowhold.testing.OnPostgres;
import io.rowhold.testing.Trial;
import java.sql.SQLException;
import java.util.List;

/**
 * Replay one program with {@code -Drowhold.seed=N -Drowhold.programs=1}, or run more with a higher
 * number.
 */
@Trial
class GeneratedLoopTest {
  private static final long FIRST_SEED = Long.getLong("rowhold.seed", 1);
  private static final int PROGRAMS = Integer.getInteger("rowhold.programs", Length.of(40, 3_000));

  @OnPostgres
  void nobodyCanTellTheWaysOfALoopApart(Environments environments) throws SQLException {
    LoopRuns runs = new LoopRuns(environments);
    int onServer = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      LoopProgram program = LoopProgram.generate(seed);
      runs.define(program);
      List<String> expected = runs.observe(program, "interpreter");
      for (String way : waysFor(program)) {
        assertThat(observe(runs, program, way, expected))
            .as("seed %d, loops=%s, %s", seed, way, program)
            .containsExactlyElementsOf(expected);
      }
      onServer += runs.explain(program).startsWith("interpreter") ? 0 : 1;
    }
    assertThat(onServer).as("loops that go to the server").isGreaterThanOrEqualTo(PROGRAMS * 3 / 4);
  }

  /**
   * A block keeps the locks of work that is undone: on tables for a statement, and on rows too for
   * a turn. So does a routine that hands over to the interpreter in a turn that is undone.
   */
  static List<String> observe(LoopRuns runs, LoopProgram program, String way, List<String> expected)
      throws SQLException {
    String spare = program.undoesTurns() ? "holds .*" : "holds \\w+ \\w+Lock";
    boolean exact = way.equals("routine") && !(program.undoesTurns() && program.hasDynamicSql());
    return runs.observe(program, way).stream()
        .filter(seen -> exact || !seen.matches(spare) || expected.contains(seen))
        .toList();
  }

  static List<String> waysFor(LoopProgram program) {
    return program.items() == LoopProgram.MANY_ITEMS
        ? List.of("routine", "blocks", "auto")
        : List.of("routine", "blocks");
  }
}
