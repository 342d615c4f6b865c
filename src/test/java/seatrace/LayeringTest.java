package seatrace;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The table in docs/architecture.md. */
class LayeringTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("seatrace");

    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("io", ""),
            Map.entry("venue", "io"),
            Map.entry("scenario", "io venue"),
            Map.entry("trace", "io venue"),
            Map.entry("engine", "io venue trace"),
            Map.entry("race", "io venue scenario trace engine"),
            Map.entry("lab", "io venue scenario trace engine race"),
            Map.entry("draw", "io venue trace"),
            Map.entry("export", "io venue trace draw"),
            Map.entry("report", "io venue scenario trace engine race lab draw export"),
            Map.entry("ui", "io venue scenario trace engine race lab draw export report"),
            Map.entry("cli", "io venue scenario trace engine race lab draw export report ui"));

    @Test
    void importsRunOneWay() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_USE.keySet().stream()))
                .check(SOURCE);
        MAY_USE.forEach((layer, allowed) -> {
            List<String> mine = List.of((layer + " " + allowed).split(" "));
            noClasses()
                    .that()
                    .resideInAPackage("seatrace." + layer + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(MAY_USE.keySet().stream().filter(other -> !mine.contains(other))))
                    .check(SOURCE);
        });
    }

    @Test
    void onlyTheWindowKnowsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("seatrace.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.controlsfx..")
                .check(SOURCE);
    }

    @Test
    void onlyTheEngineAndTheRaceKnowJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackages("seatrace.engine..", "seatrace.race..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "org.postgresql..", "com.zaxxer..")
                .check(SOURCE);
    }

    private static String[] packages(Stream<String> layers) {
        return layers.map(layer -> "seatrace." + layer + "..").toArray(String[]::new);
    }
}
