/** Waits that leave a thread's interrupt to the program. */
@NullMarked
package io.rowhold.internal.support.thread;

import org.jspecify.annotations.NullMarked;
