/** Finds out what the server does by itself when a statement runs, erring on the side of more. */
@NullMarked
package io.rowhold.internal.postgres.effects;

import org.jspecify.annotations.NullMarked;
