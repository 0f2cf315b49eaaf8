package io.rowhold.internal.engine;

import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.time.ZoneId;

/** Plain SQL for an administrator to run, written with no connection. */
public interface Scripts {
  /** The script that installs Rowhold's schema. */
  String schema();

  /** The script that brings the schema of an earlier release up to date. */
  String upgrade();

  SqlWriter writer();

  /** An expression for the schema in which an object with a bare name is made. */
  String defaultSchema();

  /** An expression for the schema of a table or a sequence. It fails if there is none. */
  String schemaOf(QualifiedName object);

  /** As {@link CounterSupport#day}, for a column of any type. */
  String day(String column, ZoneId zone);

  /** A statement that moves a counter up to each scope, period and last_value of a query. */
  String raise(long counter, String query);

  /** A statement that makes a counter's triggers. */
  String installTriggers(long counter);

  /** As {@link QueueSupport#clock}. */
  Expression queueClock(DataType type);

  /** The statement that {@link QueueSupport#equip} runs. */
  String equipQueue(QualifiedName table);
}
