package io.rowhold.internal.sql.tree;

/** LOAD. The file is a literal or a variable. */
public record Load(Expression file, QualifiedName table, FileOptions options, LoadOptions reading)
    implements Statement {}
