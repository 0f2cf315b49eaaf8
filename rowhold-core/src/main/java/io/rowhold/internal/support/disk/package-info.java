/** Writing files so that a power failure leaves each whole or absent. */
@NullMarked
package io.rowhold.internal.support.disk;

import org.jspecify.annotations.NullMarked;
