/**
 * What binding makes of a statement: its bound tree, and the draws, locks and result columns that
 * each run needs. A plan runs nothing, and is kept until a table or a variable's type changes.
 */
@NullMarked
package io.rowhold.internal.statement.plan;

import org.jspecify.annotations.NullMarked;
