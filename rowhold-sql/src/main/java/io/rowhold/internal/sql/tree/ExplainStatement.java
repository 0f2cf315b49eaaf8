package io.rowhold.internal.sql.tree;

/** EXPLAIN of a {@link DataStatement}, or of a {@link CursorStatement.Declare}. */
public record ExplainStatement(Statement statement) implements Statement {}
