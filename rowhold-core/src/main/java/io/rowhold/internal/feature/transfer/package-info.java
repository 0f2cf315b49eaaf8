/** LOAD and UNLOAD: rows to and from CSV files, also as spreadsheets save them. */
@NullMarked
package io.rowhold.internal.feature.transfer;

import org.jspecify.annotations.NullMarked;
