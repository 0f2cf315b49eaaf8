package io.rowhold.internal.precompiler;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The checked host variables of one statement: those that it reads, and those that it assigns. */
final class HostBindings {
  private final HostResolver resolver;
  private final Report report;
  private final Map<String, HostAccess> inputs = new LinkedHashMap<>();
  private final Map<String, HostAccess> outputs = new LinkedHashMap<>();
  private OptionalInt arrayWidth = OptionalInt.empty();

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

  /** How many columns an element of a BULK array has, if this file shows it. */
  OptionalInt arrayWidth() {
    return arrayWidth;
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

  private void checkType(HostUses.Use use, @Nullable Type type) {
    String needed =
        switch (use.kind()) {
          case VALUE -> JavaTypes.isValue(type) ? null : "A host variable is " + JavaTypes.CHOICES;
          case WHOLE_NUMBER ->
              JavaTypes.isWholeNumber(type)
                  ? null
                  : "An indicator, a start or a count is a short, an int or a long";
          case TEXT -> JavaTypes.isText(type) ? null : "This statement takes a String";
          case ARRAY ->
              type == null || isBulkArray(type, use)
                  ? null
                  : "BULK takes an array of records or of single values";
        };
    if (needed != null) {
      report.error(
          use.position(),
          ":"
              + use.name()
              + " has the type "
              + requireNonNull(type).asString()
              + ". "
              + needed
              + ".");
    }
  }

  private boolean isBulkArray(Type type, HostUses.Use use) {
    if (!(type instanceof ArrayType array)) {
      return false;
    }
    Type element = array.getComponentType();
    TypeDeclaration<?> declared = resolver.declarationOf(element).orElse(null);
    if (declared instanceof RecordDeclaration record) {
      arrayWidth = OptionalInt.of(record.getParameters().size());
      record.getParameters().stream()
          .filter(component -> !JavaTypes.isValue(component.getType()))
          .forEach(
              component ->
                  report.error(
                      use.position(),
                      "The component "
                          + component.getNameAsString()
                          + " of "
                          + record.getNameAsString()
                          + " has the type "
                          + component.getTypeAsString()
                          + ". It must be "
                          + JavaTypes.CHOICES
                          + "."));
      return true;
    } else if (declared == null && JavaTypes.isValue(element)) {
      arrayWidth = OptionalInt.of(1);
    }
    return declared == null && (JavaTypes.isValue(element) || element.isClassOrInterfaceType());
  }
}
