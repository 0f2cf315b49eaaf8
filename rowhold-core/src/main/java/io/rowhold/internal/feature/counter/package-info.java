/** Counters: their definitions, the methods that keep their values, draws, assignment and audit. */
@NullMarked
package io.rowhold.internal.feature.counter;

import org.jspecify.annotations.NullMarked;
