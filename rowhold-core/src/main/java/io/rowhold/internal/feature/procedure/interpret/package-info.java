/**
 * Runs programs step by step. This defines what a procedure means: every quicker way of running a
 * loop must give the same result, and hands back to the interpreter where it can't.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.interpret;

import org.jspecify.annotations.NullMarked;
