/**
 * Translates a loop into a routine for the engine. It follows the program from the loop's head, and
 * makes a node for each state that control can reach. Where it meets a step that a routine can't do
 * just as the interpreter would, the routine ends there and hands over.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.translate;

import org.jspecify.annotations.NullMarked;
