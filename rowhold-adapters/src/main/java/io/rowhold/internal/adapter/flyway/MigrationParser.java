package io.rowhold.internal.adapter.flyway;

import io.rowhold.internal.sql.parse.ScriptSplitter;
import java.io.IOException;
import java.sql.SQLException;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.api.resource.Resource;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.PositionTracker;
import org.flywaydb.core.internal.parser.Recorder;
import org.flywaydb.core.internal.sqlscript.SqlStatement;
import org.jspecify.annotations.Nullable;

/** Cuts a migration where 'rowhold run' would, so a procedure keeps its semicolons. */
final class MigrationParser extends Parser {
  MigrationParser(Configuration configuration, ParsingContext context) {
    super(configuration, context, /* peekDepth= */ 1);
  }

  @Override
  protected @Nullable SqlStatement getNextStatement(
      Resource resource,
      PeekingReader reader,
      Recorder recorder,
      PositionTracker tracker,
      ParserContext context) {
    int offset = tracker.getPos();
    int firstLine = tracker.getLine();
    try {
      // The splitter reads nothing past a statement's end, so each statement can have its own.
      ScriptSplitter.Piece piece = new ScriptSplitter(reader).next();
      return piece == null
          ? null
          : new MigrationStatement(
              piece.text(),
              offset,
              firstLine + piece.position().line() - 1,
              piece.position().column());
    } catch (IOException | SQLException e) {
      throw new FlywayException(
          "Unable to read "
              + resource.getAbsolutePath()
              + " from line "
              + firstLine
              + ": "
              + e.getMessage(),
          e);
    }
  }
}
