/**
 * The one stage that resolves names and types: column or variable, aliases, keys, implicit
 * conversions.
 */
@NullMarked
package io.rowhold.internal.statement.bind;

import org.jspecify.annotations.NullMarked;
