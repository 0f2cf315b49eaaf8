package io.rowhold.scenario;

import io.rowhold.testing.TestEngine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transcript of what named sessions say, and what they must be told. */
record Scenario(
    String title, Map<String, String> options, @Nullable TestEngine only, List<Step> steps) {
  /** The SQL of a step that collects the reply to its session's waiting statement. */
  static final String COLLECT = "...";

  static final String LOOPS = "loops";

  private static final Pattern END_OF_LOOP =
      Pattern.compile("END (FOR|LOOP|WHILE|REPEAT)", Pattern.CASE_INSENSITIVE);

  record Step(int line, String session, String sql, List<Expectation> expectations) {
    boolean expects(Expectation.Kind kind) {
      return expectations.stream().anyMatch(expectation -> expectation.kind() == kind);
    }
  }

  private Scenario withLoops(String way) {
    Map<String, String> more = new HashMap<>(options);
    more.put(LOOPS, way);
    return new Scenario(title + " (loops=" + way + ")", more, TestEngine.POSTGRESQL, steps);
  }

  /** A loop of a few rows goes to the server only when it is told to, so each way is played too. */
  Stream<Scenario> inEachWay() {
    boolean hasLoop = steps.stream().anyMatch(step -> END_OF_LOOP.matcher(step.sql()).find());
    return hasLoop && only != TestEngine.EMBEDDED && !options.containsKey(LOOPS)
        ? Stream.of(this, withLoops("routine"), withLoops("blocks"))
        : Stream.of(this);
  }

  List<TestEngine> engines() {
    return only == null ? List.of(TestEngine.values()) : List.of(only);
  }
}
