package io.rowhold.internal.feature.procedure.store;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * A procedure of an environment.
 *
 * @param name with its schema
 * @param home its schema, or null if that is where bare names are looked up anyway
 */
public record StoredProcedure(
    QualifiedName name, ProcedureStatement.Create tree, @Nullable Name home) {}
