/** Compares counters with the numbers that are stored, for CHECK, RESYNC and SHOW. */
@NullMarked
package io.rowhold.internal.feature.counter.audit;

import org.jspecify.annotations.NullMarked;
