package io.rowhold.internal.postgres.counter;

import io.rowhold.internal.engine.SeriesMoves;
import java.util.List;

/** Names the row of one series. */
record SeriesKey(SeriesMoves.Home home, List<String> key, String period) {
  static SeriesKey of(SeriesMoves.Home home, SeriesMoves.Move move) {
    return new SeriesKey(home, move.key(), move.period());
  }
}
