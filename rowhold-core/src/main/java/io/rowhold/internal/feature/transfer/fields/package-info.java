/** Turns the text of a field into a value of a type. It knows no file and no engine. */
@NullMarked
package io.rowhold.internal.feature.transfer.fields;

import org.jspecify.annotations.NullMarked;
