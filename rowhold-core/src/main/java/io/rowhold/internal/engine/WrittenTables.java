package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.Set;

/**
 * The tables that a statement may write, with their partitions and parents. It may say too much,
 * and never too little. A statement that has these changes no definition and no setting.
 *
 * @param changed those in which it may update or delete rows
 * @param filled those into which it may insert rows
 * @param named those of both that it, or the code that it sets off, names
 */
public record WrittenTables(
    Set<QualifiedName> changed, Set<QualifiedName> filled, Set<QualifiedName> named) {}
