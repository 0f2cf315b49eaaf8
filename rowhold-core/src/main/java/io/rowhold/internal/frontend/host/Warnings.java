package io.rowhold.internal.frontend.host;

import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A chain of warnings. It is bounded, since a loop may warn at every row. */
public final class Warnings implements Consumer<SQLWarning> {
  private static final int MOST = 1000;

  private final List<SQLWarning> chain = new ArrayList<>();

  @Override
  public void accept(SQLWarning warning) {
    if (chain.size() == MOST) {
      return;
    }
    if (!chain.isEmpty()) {
      chain.get(chain.size() - 1).setNextWarning(warning);
    }
    chain.add(warning);
  }

  public List<SQLWarning> all() {
    return List.copyOf(chain);
  }

  public void clear() {
    chain.clear();
  }

  public void moveTo(Warnings other) {
    chain.forEach(other);
    clear();
  }

  public @Nullable SQLWarning first() {
    return chain.isEmpty() ? null : chain.get(0);
  }
}
