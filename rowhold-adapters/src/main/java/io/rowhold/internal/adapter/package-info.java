/** Plug-ins for libraries that choose their SQL by the database's name. They use JDBC alone. */
@NullMarked
package io.rowhold.internal.adapter;

import org.jspecify.annotations.NullMarked;
