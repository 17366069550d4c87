package dev.plainquery.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.sql.dialect.Dialects;
import jakarta.ws.rs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                    location -> !location.contains("/plainquery/system/") && !location.contains("/plainquery/testing/"))
            .importPackages("dev.plainquery");

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "intent", "sqlgen", "executor", "learning"})
    void nothingDependsOnAService(String service) {
        String own = "dev.plainquery." + service + "..";
        noClasses()
                .that()
                .resideOutsideOfPackage(own)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(own)
                .check(PRODUCT);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("dev.plainquery.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void nothingOutsideADialectKnowsWhichOneItHas() {
        for (var dialect : Dialects.all()) {
            String own = dialect.getClass().getPackageName() + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackage(own)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(PRODUCT);
        }
    }

    @Test
    void onlyTheGatewayHasPublicEndpoints() {
        classes()
                .that()
                .areAnnotatedWith(Path.class)
                .and()
                .resideOutsideOfPackage("dev.plainquery.gateway..")
                .should()
                .beAnnotatedWith(Internal.class)
                .check(PRODUCT);
    }

    @Test
    void kafkaStaysInTheRuntime() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.plainquery.runtime..", "dev.plainquery.embedded..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka..")
                .check(PRODUCT);
    }

    @Test
    void packagesAreNamedForWhatTheyDo() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..common..", "..impl..", "..dto..")
                .check(PRODUCT);
    }
}
