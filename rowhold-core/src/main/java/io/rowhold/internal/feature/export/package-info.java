/** Rowhold's own definitions as SQL that runs without Rowhold. */
@NullMarked
package io.rowhold.internal.feature.export;

import org.jspecify.annotations.NullMarked;
