/** EXPLAIN of a query, a write or a cursor. It follows the plans that running them would. */
@NullMarked
package io.rowhold.internal.feature.explain;

import org.jspecify.annotations.NullMarked;
