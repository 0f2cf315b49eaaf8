/**
 * Runs a loop a block of turns at a time. Java walks the routine's graph, asks the engine all the
 * block's lookups together, and sends its writes as one statement each. Whatever it isn't sure of,
 * it leaves to the routine.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.blocks;

import org.jspecify.annotations.NullMarked;
