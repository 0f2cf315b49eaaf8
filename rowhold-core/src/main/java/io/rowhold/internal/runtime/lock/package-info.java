/** The locks that a statement takes: those of its modifiers, and RR's two-phase locking. */
@NullMarked
package io.rowhold.internal.runtime.lock;

import org.jspecify.annotations.NullMarked;
