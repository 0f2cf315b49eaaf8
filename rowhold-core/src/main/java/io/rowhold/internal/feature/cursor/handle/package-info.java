/** Cursors that a front end holds as objects, such as result sets. */
@NullMarked
package io.rowhold.internal.feature.cursor.handle;

import org.jspecify.annotations.NullMarked;
