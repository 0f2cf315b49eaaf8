/** Tells Hibernate which dialect the embedded engine speaks. */
@NullMarked
package io.rowhold.internal.adapter.hibernate;

import org.jspecify.annotations.NullMarked;
