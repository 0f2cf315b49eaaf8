/** A session's named connections, each with its transaction, settings and knowledge of tables. */
@NullMarked
package io.rowhold.internal.runtime.connection;

import org.jspecify.annotations.NullMarked;
