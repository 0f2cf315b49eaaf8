/** The cursors and prepared statements that belong to one file of EXEC SQL. */
@NullMarked
package io.rowhold.internal.feature.module;

import org.jspecify.annotations.NullMarked;
