/**
 * The JDBC driver: what its connections, statements and result sets decide. What SQL means is left
 * to the session.
 */
@NullMarked
package io.rowhold.internal.frontend.jdbc;

import org.jspecify.annotations.NullMarked;
