/** Delimited text as records of fields, read and written. It knows no table and no type. */
@NullMarked
package io.rowhold.internal.feature.transfer.records;

import org.jspecify.annotations.NullMarked;
