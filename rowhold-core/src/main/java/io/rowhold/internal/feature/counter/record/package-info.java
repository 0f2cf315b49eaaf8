/**
 * What a counter keeps on record: the numbers that were given up, and the chain of its numbered
 * rows.
 */
@NullMarked
package io.rowhold.internal.feature.counter.record;

import org.jspecify.annotations.NullMarked;
