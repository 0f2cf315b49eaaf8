package io.rowhold.internal.runtime.transaction;

import java.sql.SQLException;
import java.util.List;

/** What a transaction needs of its connection. */
public interface TransactionHost {
  String connectionName();

  List<Observer> observers();

  /** Fails if the session allows this connection no transaction now. */
  void admitTransaction() throws SQLException;

  /** Fails if the link to the engine is lost. */
  void requireLink() throws SQLException;

  /** Closes the link to the engine for good. */
  void dropLink();

  /** Tells the engine and the watcher of waits the timeout and priority that now hold. */
  void applySettings() throws SQLException;

  /** Tells the engine the access mode and isolation that hold for the work that follows. */
  void characterize() throws SQLException;

  boolean timeoutUndoesStatementOnly();

  /** Fails if the running request has been cancelled. */
  void checkCancelled() throws SQLException;

  /** Runs calls to the engine that a cancel may break off. */
  <T> T cancellable(Work<T> work) throws SQLException;

  /** Runs calls to the engine while the watcher looks for a wait that would never end. */
  <T> T watched(Work<T> work) throws SQLException;

  /** Warns the program that a rollback leaves the transaction's DDL in place. */
  void warnThatDefinitionsStay();

  void locksFreed();

  void definitionsChanged();

  void transactionEnded();
}
