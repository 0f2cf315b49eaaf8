/** Reads scripts and runs them in a session, for any front end. It prints nothing itself. */
@NullMarked
package io.rowhold.internal.frontend.script;

import org.jspecify.annotations.NullMarked;
