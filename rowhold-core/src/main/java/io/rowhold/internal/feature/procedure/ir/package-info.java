/**
 * A procedure or a block as data: a flat list of instructions, with its names and jumps resolved.
 * The interpreter runs it, and loops are translated from it for the server. {@link
 * io.rowhold.internal.feature.procedure.ir.Flow} tells both where control goes.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.ir;

import org.jspecify.annotations.NullMarked;
