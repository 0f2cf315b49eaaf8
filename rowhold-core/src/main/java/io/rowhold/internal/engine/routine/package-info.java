/**
 * A loop in the form in which an engine can run it by itself: a graph of nodes over numbered slots,
 * with bound statements and no rule of the procedure language left in it.
 */
@NullMarked
package io.rowhold.internal.engine.routine;

import org.jspecify.annotations.NullMarked;
