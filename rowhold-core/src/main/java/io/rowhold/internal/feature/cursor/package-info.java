/**
 * Cursors. An updatable one lists its rows at OPEN, reads and locks them in blocks, and puts a
 * write off only when it can't fail and nobody can tell.
 */
@NullMarked
package io.rowhold.internal.feature.cursor;

import org.jspecify.annotations.NullMarked;
