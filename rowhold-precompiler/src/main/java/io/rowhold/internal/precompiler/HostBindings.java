package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checked host variables of one statement: those that it reads, and those that it assigns. */
final class HostBindings {
  private final HostResolver resolver;
  private final Report report;
  private final Map<String, HostAccess> inputs = new LinkedHashMap<>();
  private final Map<String, HostAccess> outputs = new LinkedHashMap<>();

  /**
   * For each part of a BULK statement whose type this file shows, its columns. A number has none.
   */
  private final Map<String, Integer> widths = new HashMap<>();

  HostBindings(HostResolver resolver, Report report) {
    this.resolver = resolver;
    this.report = report;
  }

  Map<String, HostAccess> inputs() {
    return inputs;
  }

  Map<String, HostAccess> outputs() {
    return outputs;
  }

  /** For each part of a BULK statement, its columns. Empty unless this file shows them all. */
  List<Integer> widths(ExecSqlSite statement) {
    if (!(statement.statement() instanceof ExecSqlStatement.Bulk bulk)) {
      return List.of();
    }
    List<Integer> all = new ArrayList<>();
    for (Expression part : bulk.parts()) {
      Integer width =
          part instanceof Expression.HostVariable host
              ? widths.get(HostName.of(host).variable())
              : Integer.valueOf(0);
      if (width == null) {
        return List.of();
      }
      all.add(width);
    }
    return all;
  }

  /** Adds the variables of a statement. The words say where they were looked for. */
  void addAll(ExecSqlSite statement, String where) {
    for (HostUses.Use use : HostUses.of(statement)) {
      HostAccess access = resolver.resolve(use.name(), use.position(), where);
      if (access != null) {
        checkType(use, access.type());
        add(use, access);
      }
    }
  }

  private void add(HostUses.Use use, HostAccess access) {
    boolean isFinal = access.variable().isFinal();
    if (use.direction() == HostUses.Direction.OUT) {
      if (isFinal) {
        report.error(
            use.position(),
            ":"
                + use.name()
                + " can't be assigned, since it is final, or is part of a record or of another file's class. Use a plain variable.");
      }
      outputs.put(use.name(), access);
      return;
    }
    inputs.put(use.name(), access);
    if (use.direction() == HostUses.Direction.IN_AND_PERHAPS_OUT
        && !isFinal
        && !resolver.isCaptured(access)) {
      outputs.put(use.name(), access);
    }
  }

  private void checkType(HostUses.Use use, @Nullable JavaType type) {
    String needed =
        switch (use.kind()) {
          case VALUE -> JavaTypes.isValue(type) ? null : "A host variable is " + JavaTypes.CHOICES;
          case WHOLE_NUMBER ->
              JavaTypes.isWholeNumber(type)
                  ? null
                  : "An indicator, a start or a count is a short, an int or a long";
          case TEXT -> JavaTypes.isText(type) ? null : "This statement takes a String";
          case ARRAY_OR_NUMBER ->
              isBulkNumber(type, use) || isBulkArray(type, use)
                  ? null
                  : "After its first array BULK takes more arrays, or a start and a count that are a short, an int or a long";
          case INDICATOR_ARRAY ->
              type == null || (type.element() != null && JavaTypes.isWholeNumber(type.element()))
                  ? null
                  : "The indicator of an array is an array of short, int or long";
          case ARRAY ->
              isBulkArray(type, use) ? null : "BULK takes an array of records or of single values";
        };
    if (needed != null) {
      report.error(
          use.position(),
          ":" + use.name() + " has the type " + requireNonNull(type) + ". " + needed + ".");
    }
  }

  private boolean isBulkArray(@Nullable JavaType type, HostUses.Use use) {
    JavaType element = type == null ? null : type.element();
    ClassTree declared = element == null ? null : resolver.declarationOf(element).orElse(null);
    if (declared != null && declared.getKind() == Tree.Kind.RECORD) {
      List<VariableTree> components =
          declared.getMembers().stream()
              .filter(member -> JavaVariable.isComponent(member, declared))
              .map(VariableTree.class::cast)
              .toList();
      widths.put(use.name(), components.size());
      for (VariableTree component : components) {
        JavaType its = JavaType.of(component.getType());
        if (!JavaTypes.isValue(its)) {
          report.error(
              use.position(),
              "The component "
                  + component.getName()
                  + " of "
                  + declared.getSimpleName()
                  + " has the type "
                  + its
                  + ". It must be "
                  + JavaTypes.CHOICES
                  + ".");
        }
      }
      return true;
    } else if (element != null && declared == null && JavaTypes.isValue(element)) {
      widths.put(use.name(), 1);
      return true;
    }
    return type == null || (element != null && declared == null && element.element() == null);
  }

  private boolean isBulkNumber(@Nullable JavaType type, HostUses.Use use) {
    boolean number = type != null && JavaTypes.isWholeNumber(type);
    if (number) {
      widths.put(use.name(), 0);
    }
    return number;
  }
}
