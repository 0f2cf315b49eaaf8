package io.rowhold;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules that keep the shape that docs/architecture.md describes. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("test-postgres"))
          .importPackages("io.rowhold");

  private static final String[] FRONT_ENDS = {
    "io.rowhold",
    "..internal.frontend.host..",
    "..internal.frontend.jdbc..",
    "..internal.frontend.execsql..",
    "..cli.."
  };

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheEngineModulesKnowAnEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.postgres..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.postgresql..", "..internal.postgres..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.h2..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.h2..", "..internal.h2..")
        .check(PRODUCT);
  }

  @Test
  void anEngineKnowsNoFeature() {
    classes()
        .that()
        .resideInAnyPackage("..internal.postgres..", "..internal.h2..")
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideOutsideOfPackage("io.rowhold..")
                .or(
                    JavaClass.Predicates.resideInAnyPackage(
                        "..internal.postgres..",
                        "..internal.h2..",
                        "..internal.engine..",
                        "..internal.support.value..",
                        "..internal.support.spool..",
                        "..internal.support.disk..",
                        "..internal.sql..")))
        .check(PRODUCT);
  }

  @Test
  void aFrontEndReachesFeaturesOnlyThroughTheSession() {
    noClasses()
        .that()
        .resideInAnyPackage(FRONT_ENDS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..internal.runtime.connection..",
            "..internal.feature.cursor..",
            "..internal.feature.data..",
            "..internal.runtime.lock..",
            "..internal.feature.procedure..")
        .check(PRODUCT);
  }

  @Test
  void bindingAndPlanningKnowNoFeature() {
    noClasses()
        .that()
        .resideInAPackage("..internal.statement..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.feature..", "..internal.session..")
        .check(PRODUCT);
  }

  @Test
  void thePrecompilerNeedsNoRuntimeAndNothingElseReadsJava() {
    noClasses()
        .that()
        .resideInAPackage("..internal.precompiler..")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("io.rowhold..")
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages(
                        "..internal.precompiler..", "..internal.sql..")))
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.precompiler..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.github.javaparser..")
        .check(PRODUCT);
  }

  @Test
  void theGrammarStaysInsideTheParser() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.sql..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(PRODUCT);
  }

  @Test
  void noRegularExpressionDecidesWhatSqlMeans() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..internal.sql..",
            "..internal.statement.bind..",
            "..internal.statement.plan..",
            "..internal.feature.data..",
            "..internal.feature.cursor..",
            "..internal.session..",
            "..internal.frontend.jdbc..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.util.regex")
        .check(PRODUCT);
  }

  @Test
  void everyPackageSaysWhatItIsForAndMarksNullness() {
    assertThat(
            PRODUCT.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(each -> !each.getName().endsWith(".grammar")))
        .allSatisfy(
            each ->
                assertThat(each.isAnnotatedWith("org.jspecify.annotations.NullMarked"))
                    .as(each.getName())
                    .isTrue());
  }
}
