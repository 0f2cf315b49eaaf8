/** Reading text files as people save them. */
@NullMarked
package io.rowhold.internal.support.text;

import org.jspecify.annotations.NullMarked;
