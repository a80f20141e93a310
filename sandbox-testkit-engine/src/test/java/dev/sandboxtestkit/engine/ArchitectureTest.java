package dev.sandboxtestkit.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {

    private static final String ENGINE = "dev.sandboxtestkit.engine.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sandboxtestkit.engine");

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ENGINE + "(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest(name = "{0} uses only {1}")
    @CsvSource({
        "support, support",
        "resident, support",
        "verdict, support",
        "target, support",
        "report, support verdict",
        "baseline, support verdict",
        "profile, support target verdict run",
        "host, support resident",
        "model, support target",
        "agent, support target model resident",
        "sandbox, support target",
        "trial, support resident target verdict",
        "catalogue, support resident trial target verdict",
        "run, support resident trial target verdict agent sandbox host catalogue"
    })
    void arrowsPointDown(String from, String to) {
        String[] permitted = Stream.of((from + " " + to).split(" ", -1))
                .map(name -> ENGINE + name + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(ENGINE + from + "..")
                .should()
                .dependOnClassesThat(resideInAPackage(ENGINE + ".").and(resideOutsideOfPackages(permitted)))
                .check(CLASSES);
    }

    @Test
    void frontEndsAreOnTop() {
        for (String top : List.of("cli..", "junit..")) {
            noClasses()
                    .that()
                    .resideOutsideOfPackage(ENGINE + top)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(ENGINE + top)
                    .check(CLASSES);
        }
    }

    @Test
    void residentNeedsOnlyWhatIsOnItsClassPath() {
        classes()
                .that()
                .resideInAPackage(ENGINE + "resident..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        ENGINE + ".",
                        "java..",
                        "com.sun.jna..",
                        "com.sun.net.httpserver..",
                        "org.xbill.DNS..",
                        "org.jspecify..")
                .check(CLASSES);
    }
}
