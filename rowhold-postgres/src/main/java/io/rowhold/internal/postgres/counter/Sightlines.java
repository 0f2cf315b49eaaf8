package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.postgres.effects.Inquiry;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells whether a statement could see or change the row of a counter, by itself or through the code
 * that it sets off. The answers hold until a statement runs that may do anything, as DDL does.
 */
final class Sightlines {
  /** Each takes a few queries of the catalog. Any further statement is taken to see everything. */
  private static final int MOST_INQUIRIES = 32;

  private static final int MOST_TEXTS = 256;

  /** Only a statement that Rowhold has bound has a subject, and it fills the numbered columns. */
  private record Text(String sql, boolean bound) {}

  /** Statements that differ only in their constants have one shape. */
  private record Shape(List<String> tokens, boolean bound) {}

  private final Pipeline pipeline;
  private final Map<Text, SideEffects> byText = new HashMap<>();
  private final Map<Shape, SideEffects> byShape = new HashMap<>();

  Sightlines(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Whether it may touch a counter's own table, or one of these tables. */
  boolean maySee(Call call, Set<QualifiedName> tables) throws SQLException {
    if (tables.isEmpty() && call.is(Call.Trait.AVOIDS_OWN_TABLES)) {
      return false;
    }
    Text text = new Text(call.sql().text(), call.subject() != null);
    SideEffects effects = byText.get(text);
    if (effects == null) {
      Optional<List<EngineToken>> tokens = EngineToken.allOf(text.sql());
      effects = tokens.isEmpty() ? SideEffects.UNKNOWN : inquire(tokens.get(), text.bound());
      if (byText.size() == MOST_TEXTS) {
        byText.clear();
      }
      byText.put(text, effects);
    }
    return effects.unknown() || !Collections.disjoint(effects.touches(), tables);
  }

  int inquiries() {
    return byShape.size();
  }

  private SideEffects inquire(List<EngineToken> tokens, boolean bound) throws SQLException {
    if (tokens.isEmpty()) {
      return SideEffects.NONE;
    }
    Shape shape = new Shape(EngineToken.shapeOf(tokens), bound);
    SideEffects effects = byShape.get(shape);
    if (effects == null) {
      effects =
          inquiries() < MOST_INQUIRIES
              ? Inquiry.ofStatements(pipeline, tokens, bound)
              : SideEffects.UNKNOWN;
      byShape.put(shape, effects);
    }
    return effects;
  }
}
