/**
 * Rewrites Teradata's operators, functions, casts and formats, and the standard ones on which the
 * engines disagree, as expressions that mean the same to both. It works on bound operands, and
 * looks nothing up.
 */
@NullMarked
package io.rowhold.internal.statement.translation;

import org.jspecify.annotations.NullMarked;
