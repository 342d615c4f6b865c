package seatrace.scenario;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.io.Place;
import seatrace.io.TextFiles;

/** Finds the script that a scenario names: in the scenario itself, among the built-in ones, or in a file beside it. */
final class ScriptFinder {
    private final Map<String, Script> found = new HashMap<>();
    private final @Nullable Path beside;

    ScriptFinder(Map<String, YamlValue> inline, @Nullable Path beside) {
        this.beside = beside;
        inline.forEach((name, value) -> found.put(name, ScriptParser.parse(name, value.source(), value.place())));
    }

    Script find(YamlValue reference) {
        return found.computeIfAbsent(reference.text(), name -> read(name, reference));
    }

    private Script read(String name, YamlValue reference) {
        String builtIn = reference.word().replace(' ', '-');
        if (Library.scriptNames().contains(builtIn)) {
            return Library.script(builtIn);
        }
        try {
            Path file = beside == null ? null : beside.resolveSibling(name);
            if (file != null && Files.isRegularFile(file)) {
                return ScriptParser.parse(name, TextFiles.read(file), new Place(file.toString(), 1));
            }
        } catch (InvalidPathException e) {
            throw reference.fault("the script's name is no file name here: " + e.getReason());
        }
        throw reference.fault("no script '" + name + "': it is no file beside this one, and the built-in scripts are "
                + String.join(", ", Library.scriptNames()));
    }
}
