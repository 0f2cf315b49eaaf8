/** The ways of keeping a counter's values, one class for each USING clause, and what they share. */
@NullMarked
package io.rowhold.internal.feature.counter.method;

import org.jspecify.annotations.NullMarked;
