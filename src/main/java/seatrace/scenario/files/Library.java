package seatrace.scenario.files;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;
import seatrace.io.TextFiles;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;
import seatrace.scenario.script.ScriptParser;
import seatrace.venue.Venues;

/** The lessons and scripts that ship in {@code assets/}, and the way in for a user's own files. */
public final class Library {
    /** Lessons that belong together, in teaching order. */
    public record Chapter(String title, List<String> lessons) {}

    private static final YamlValue.Fields CATALOG =
            YamlValue.parse(TextFiles.asset("catalog.yaml"), "catalog.yaml").fields(List.of("scripts", "chapters"));

    private static final List<Chapter> CHAPTERS = CATALOG.map("chapters").entrySet().stream()
            .map(chapter -> new Chapter(
                    chapter.getKey(),
                    chapter.getValue().list().stream().map(YamlValue::text).toList()))
            .toList();

    private static final Map<String, Script> SCRIPTS = new ConcurrentHashMap<>();

    private Library() {}

    public static List<Chapter> chapters() {
        return CHAPTERS;
    }

    public static Optional<String> chapterOf(String lesson) {
        return CHAPTERS.stream()
                .filter(chapter -> chapter.lessons().contains(lesson))
                .map(Chapter::title)
                .findFirst();
    }

    /** The built-in challenges' ids, in teaching order. */
    public static List<String> challengeIds() {
        return CHAPTERS.stream()
                .filter(chapter -> chapter.title().equals("Challenges"))
                .flatMap(chapter -> chapter.lessons().stream())
                .toList();
    }

    /** The text of a built-in lesson's file. */
    public static String source(String lesson) {
        return TextFiles.asset("lessons/" + lesson + ".yaml");
    }

    public static List<Script> scripts() {
        return scriptNames().stream().map(Library::script).toList();
    }

    public static List<String> lessonIds() {
        return chapters().stream()
                .flatMap(chapter -> chapter.lessons().stream())
                .toList();
    }

    public static List<String> scriptNames() {
        return CATALOG.list("scripts").stream().map(YamlValue::text).toList();
    }

    public static Script script(String name) {
        return script(name, Engine.POSTGRES);
    }

    static Script script(String name, Engine engine) {
        return SCRIPTS.computeIfAbsent(name + "." + engine.key(), key -> readScript(name, engine));
    }

    private static Script readScript(String name, Engine engine) {
        String special = name + "." + engine.key() + ".sql";
        String file = TextFiles.hasAsset("scripts/" + special) ? special : name + ".sql";
        return ScriptParser.parse(name, TextFiles.asset("scripts/" + file), new SourceLine(file, 1), engine.dialect());
    }

    /** A built-in script as it is written for an engine; any other as it reads there. */
    public static Script forEngine(Script script, Engine engine) {
        boolean ours = scriptNames().contains(script.name())
                && Stream.of(Engine.values())
                        .anyMatch(each -> script(script.name(), each).equals(script));
        return ours ? script(script.name(), engine) : script.in(engine.dialect());
    }

    /** The scenario on another engine, with the built-in scripts as they are written for it. */
    public static Scenario on(Scenario scenario, Engine engine) {
        return scenario.on(engine, script -> forEngine(script, engine));
    }

    public static boolean isBuiltIn(String name) {
        return lessonIds().contains(name) || scriptNames().contains(name);
    }

    /** A built-in lesson or script by its name, or else a file. */
    public static Lesson open(String idOrFile) {
        return open(idOrFile, Engine.POSTGRES);
    }

    /** {@code engine} is for the scenarios that name none. */
    public static Lesson open(String idOrFile, Engine engine) {
        if (lessonIds().contains(idOrFile)) {
            return LessonReader.read(idOrFile, source(idOrFile), idOrFile + ".yaml", null, engine);
        }
        if (scriptNames().contains(idOrFile)) {
            return LessonReader.around(script(idOrFile, engine), engine);
        }
        Path file;
        try {
            file = Path.of(idOrFile);
        } catch (InvalidPathException e) {
            throw new BadInputException(idOrFile + ": not a file name here: " + e.getReason());
        }
        if (!Files.exists(file)) {
            throw new BadInputException(idOrFile + ": no such lesson or file; 'seatrace list' names the lessons");
        }
        String name = String.valueOf(file.getFileName());
        if (Venues.isPlan(file)) {
            return LessonReader.around(Venues.open(file), engine);
        }
        if (!isScenario(file)) {
            return LessonReader.around(ScriptFinder.read(name, file, engine), engine);
        }
        return LessonReader.read(
                name.replaceFirst("\\.\\w+$", ""), TextFiles.read(file), file.toString(), file, engine);
    }

    /** The lesson that is {@code written} in this file, or built in if there is none, with a talk's changes. */
    static Lesson changed(Lesson written, @Nullable Path file, Changes changes, Engine engine) {
        if (file == null ? !lessonIds().contains(written.id()) : !isScenario(file)) {
            return LessonReader.changed(written, changes, engine);
        }
        String name = file == null ? written.id() + ".yaml" : file.toString();
        YamlValue.Fields top = changes.memo()
                .get(
                        YamlValue.Fields.class,
                        List.of(name, file == null),
                        () -> LessonReader.top(file == null ? source(written.id()) : TextFiles.read(file), name));
        return LessonReader.read(
                written.id(), top, new ScriptFinder(top.map("scripts"), file, changes), engine, changes);
    }

    /** Whether it is neither a script nor a seat plan. */
    static boolean isScenario(Path file) {
        return !Venues.isPlan(file) && !file.toString().toLowerCase(Locale.ROOT).endsWith(".sql");
    }

    /** The tables that programs find when they connect: those of a scenario, those that an SQL file makes, or else the ticket tables. */
    public static Scenario forClients(@Nullable String source) {
        if (source == null) {
            return LessonReader.forClients("Your programs", "venue: row", "watch", null);
        }
        File file = new File(source);
        String name = file.getName().toLowerCase(Locale.ROOT);
        if (isBuiltIn(source) || !file.isFile() || !name.matches(".*\\.(sql|ya?ml)")) {
            return open(source).variant(null).scenario();
        }
        String text = name.endsWith(".sql")
                ? new Yaml().dump(Map.of("setup", file.getName()))
                : TextFiles.read(file.toPath());
        return LessonReader.forClients(file.getName().replaceFirst("\\.\\w+$", ""), text, source, file.toPath());
    }

    /** A scenario of ours that is no lesson. */
    public static Lesson fixture(String name) {
        return fixture(name, Engine.POSTGRES);
    }

    public static Lesson fixture(String name, Engine engine) {
        return LessonReader.read(name, TextFiles.asset(name + ".yaml"), name + ".yaml", null, engine);
    }
}
