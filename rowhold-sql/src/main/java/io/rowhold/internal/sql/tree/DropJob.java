package io.rowhold.internal.sql.tree;

/** Forgets a job's place and its runs. The name is a literal or a variable. */
public record DropJob(Expression job, boolean ifExists) implements Statement {}
