/**
 * JDBC's hundreds of overloads, each led to one of the few methods that decide, or refused. Nothing
 * here has state.
 */
@NullMarked
package io.rowhold.internal.frontend.jdbc.forward;

import org.jspecify.annotations.NullMarked;
