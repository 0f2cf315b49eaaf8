/** Values as Rowhold holds them, their conversions, and results. The same for both engines. */
@NullMarked
package io.rowhold.internal.support.value;

import org.jspecify.annotations.NullMarked;
