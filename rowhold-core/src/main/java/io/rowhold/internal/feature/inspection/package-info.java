/** Reads of the catalog for tools and drivers. They begin no transaction. */
@NullMarked
package io.rowhold.internal.feature.inspection;

import org.jspecify.annotations.NullMarked;
