/**
 * Where procedures are found: those stored as source in Rowhold's schema, and those written in
 * Java.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.store;

import org.jspecify.annotations.NullMarked;
