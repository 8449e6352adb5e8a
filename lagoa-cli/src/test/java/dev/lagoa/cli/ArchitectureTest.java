package dev.lagoa.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows between the packages, as docs/architecture.md draws them. */
class ArchitectureTest {
    private static final JavaClasses LAGOA = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/lagoa/testing/"))
            .importPackages("dev.lagoa");

    @ParameterizedTest
    @CsvSource({
        "error, ''",
        "calendar, ''",
        "engine, error",
        "lakehouse, engine error",
        "files, engine error",
        "powerbi, calendar error",
        "sql, lakehouse engine error",
        "ingest, files lakehouse engine error",
        "project, ingest sql powerbi files lakehouse engine calendar error",
        "web, project ingest sql powerbi files lakehouse engine calendar error"
    })
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        String others = "dev\\.lagoa\\.(?!(" + (name + " " + allowed).strip().replace(' ', '|') + ")\\.).*";
        noClasses()
                .that()
                .resideInAPackage("dev.lagoa." + name + "..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(others)
                .check(LAGOA);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.lagoa.(*)..").should().beFreeOfCycles().check(LAGOA);
    }

    @Test
    void scalaTypesStayInsideTheEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lagoa.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("scala..")
                .check(LAGOA);
    }
}
