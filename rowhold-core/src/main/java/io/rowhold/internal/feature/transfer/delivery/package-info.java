/** Brings rows of values into a table in batches, and sets aside those that are refused. */
@NullMarked
package io.rowhold.internal.feature.transfer.delivery;

import org.jspecify.annotations.NullMarked;
