/** Shows on the console what scripts give, and what {@code rowhold check} finds in them. */
@NullMarked
package io.rowhold.cli.script;

import org.jspecify.annotations.NullMarked;
