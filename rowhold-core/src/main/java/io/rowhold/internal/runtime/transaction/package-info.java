/**
 * A transaction and its savepoints. {@code CommitPolicy} alone decides when one ends without the
 * program asking.
 */
@NullMarked
package io.rowhold.internal.runtime.transaction;

import org.jspecify.annotations.NullMarked;
