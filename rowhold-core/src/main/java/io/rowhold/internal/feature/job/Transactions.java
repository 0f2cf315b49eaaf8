package io.rowhold.internal.feature.job;

import io.rowhold.internal.feature.job.handle.JobDefinition;
import io.rowhold.internal.feature.job.statement.JobLink;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.Transaction;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;

/**
 * Begins and ends a job's transactions. A job that commits has them to itself. Any other is one
 * statement of the program's transaction, and stands or falls as a whole.
 */
final class Transactions {
  private final JobLink link;
  private final Transaction transaction;
  private final boolean commits;
  private final boolean dryRun;
  private final Name start = Name.invented("job_");

  /** Whether the one transaction of a job that doesn't commit is the job's to end. */
  private boolean ownsWhole;

  /** Whether the transaction holds nothing but the job. */
  private boolean beganWhole;

  Transactions(JobLink link, JobDefinition job) {
    this.link = link;
    this.transaction = link.connection().transaction();
    this.commits = job.rowsPerCommit() > 0 && !job.dryRun();
    this.dryRun = job.dryRun();
  }

  boolean commits() {
    return commits;
  }

  /** Call it first. If it fails, nothing is to be undone. */
  void open() throws SQLException {
    Connection connection = link.connection();
    link.step(
        () -> {
          connection
              .caller()
              .requireMode(
                  SessionMode.ANSI,
                  "A job, which undoes a row alone,",
                  "SET SESSION MODE ANSI, or write it as a procedure.");
          connection.requireWritable("run a job");
          if (commits
              && (transaction.isExplicit()
                  || transaction.wasEndedByError()
                  || transaction.hasChanges())) {
            throw Condition.TRANSACTION_ALREADY_BEGUN.error(
                "A job with commitEvery would commit the open transaction too. End that first, or leave out commitEvery to make the job part of it.");
          } else if (!commits) {
            beganWhole = !transaction.isOpen();
            ownsWhole = !transaction.isExplicit() && connection.commitPolicy().autoCommit();
            if (ownsWhole) {
              transaction.begin();
            }
            transaction.setSavepoint(start);
            link.guard(true);
          }
        });
  }

  /** Runs a piece of the job in a request, as a transaction if the job commits. */
  <T> T once(Work<T> work) throws SQLException {
    begin();
    T result = link.request(work);
    commit();
    return result;
  }

  void begin() throws SQLException {
    if (commits) {
      link.step(transaction::begin);
      link.guard(true);
    }
  }

  void commit() throws SQLException {
    if (commits) {
      link.step(
          () -> {
            link.guard(false);
            transaction.commit(false);
          });
    }
  }

  /** Undoes what has not been committed. */
  void undo() throws SQLException {
    link.guard(false);
    link.step(
        () -> {
          if (commits || ownsWhole || beganWhole) {
            transaction.rollback();
          } else if (transaction.hasSavepoint(start)) {
            transaction.abandonAtomicBlocksAfter(start);
            transaction.endAtomicBlock(start, true);
          }
        });
  }

  /** Call it last, if all has gone well. */
  void close() throws SQLException {
    if (dryRun) {
      undo();
    } else if (!commits) {
      link.step(
          () -> {
            link.guard(false);
            transaction.release(start);
            if (ownsWhole) {
              transaction.commit(false);
            }
          });
    }
  }
}
