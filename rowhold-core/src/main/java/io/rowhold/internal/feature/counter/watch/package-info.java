/** The work of a counter's triggers, for an engine that has none and reports its writes instead. */
@NullMarked
package io.rowhold.internal.feature.counter.watch;

import org.jspecify.annotations.NullMarked;
