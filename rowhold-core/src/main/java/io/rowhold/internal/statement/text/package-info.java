/** From the text of a request to its trees. */
@NullMarked
package io.rowhold.internal.statement.text;

import org.jspecify.annotations.NullMarked;
