/** Counters as a statement meets them: draws, ASSIGN, CURRVAL and the statements on counters. */
@NullMarked
package io.rowhold.internal.feature.counter;

import org.jspecify.annotations.NullMarked;
