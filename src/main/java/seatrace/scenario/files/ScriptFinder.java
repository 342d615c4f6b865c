package seatrace.scenario.files;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;
import seatrace.io.TextFiles;
import seatrace.scenario.Engine;
import seatrace.scenario.script.Script;
import seatrace.scenario.script.ScriptParser;
import seatrace.venue.Venue;
import seatrace.venue.Venues;

/** Finds the scripts and the venue that a scenario names: in the scenario itself, among the built-in ones, or in a file beside it. */
final class ScriptFinder {
    private final Map<String, Script> inline = new HashMap<>();
    private final Map<Path, Venue> plans = new HashMap<>();
    private final @Nullable Path beside;

    ScriptFinder(Map<String, YamlValue> scripts, @Nullable Path beside) {
        this.beside = beside;
        scripts.forEach((name, value) -> inline.put(name, ScriptParser.parse(name, value.source(), value.place())));
    }

    /** On MySQL, {@code name.mysql.sql} beside {@code name.sql} takes its place. */
    Script find(YamlValue reference, Engine engine) {
        String name = reference.text();
        String builtIn = reference.word().replace(' ', '-');
        if (inline.containsKey(name)) {
            return inline.getOrDefault(name + "." + engine.key(), inline.get(name));
        }
        if (Library.scriptNames().contains(builtIn)) {
            return Library.script(builtIn, engine);
        }
        return file(reference)
                .map(file -> read(name, file, engine))
                .orElseThrow(() -> reference.error(
                        "no script '" + name + "': it is no file beside this one, and the built-in scripts are "
                                + String.join(", ", Library.scriptNames())));
    }

    static Script read(String name, Path file, Engine engine) {
        Path special = file.resolveSibling(
                String.valueOf(file.getFileName()).replaceFirst("(?i)\\.sql$", "." + engine.key() + "$0"));
        Path chosen = Files.isRegularFile(special) ? special : file;
        return ScriptParser.parse(name, TextFiles.read(chosen), new SourceLine(chosen.toString(), 1));
    }

    Venue venue(YamlValue reference) {
        String name = reference.word().replace("theater", "theatre");
        if (Venues.NAMES.contains(name)) {
            return Venues.named(name);
        }
        return plans.computeIfAbsent(
                file(reference)
                        .orElseThrow(() ->
                                reference.mustBe(String.join(", ", Venues.NAMES) + " or a plan file beside this one")),
                Venues::open);
    }

    private Optional<Path> file(YamlValue reference) {
        try {
            return Optional.ofNullable(beside)
                    .map(scenario -> scenario.resolveSibling(reference.text()))
                    .filter(Files::isRegularFile);
        } catch (InvalidPathException e) {
            throw reference.error("that is no file name here: " + e.getReason());
        }
    }
}
