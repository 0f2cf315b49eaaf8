package io.rowhold.internal.support.observe;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How far a running loop has come.
 *
 * @param procedure null for a loop of a block
 * @param done rows of its cursor or else turns, or {@link Observe#UNKNOWN_ROWS}
 * @param left the rows that its cursor still has, or {@link Observe#UNKNOWN_ROWS} if it has none
 */
public record LoopProgress(
    @Nullable String procedure, int line, long done, long left, Duration taken) {}
