/**
 * Computes bound expressions with no round trip, where the result is exactly what both engines
 * give.
 */
@NullMarked
package io.rowhold.internal.statement.eval;

import org.jspecify.annotations.NullMarked;
