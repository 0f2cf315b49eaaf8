/**
 * Blocks and stored procedures: their variables, control, handlers, dynamic SQL and result sets.
 */
@NullMarked
package io.rowhold.internal.feature.procedure;

import org.jspecify.annotations.NullMarked;
