package seatrace.scenario.files;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import seatrace.scenario.Engine;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;

/** What a comparison runs, from the names that a person gives. */
public final class Contenders {
    public static final int MOST = 9;

    private Contenders() {}

    /**
     * A lesson alone stands for its variants, and may be followed by some of them or by scripts. Scripts alone get the
     * usual crowd. {@code open} finds a lesson or a script by its name.
     */
    public static List<Lesson.Variant> named(List<String> names, Function<String, Lesson> open, Engine engine) {
        boolean hasLesson = !isScript(names.get(0));
        Lesson lesson = hasLesson ? open.apply(names.get(0)) : Library.fixture("crowd", engine);
        List<String> chosen = hasLesson ? names.subList(1, names.size()) : names;
        if (chosen.isEmpty()) {
            return lesson.variants();
        }
        return chosen.stream()
                .map(name -> isScript(name)
                                && lesson.variants().stream()
                                        .noneMatch(variant -> variant.id().equals(name))
                        ? running(
                                lesson.variant(null).scenario(),
                                open.apply(name).variant(null).scenario().leadScript())
                        : lesson.variant(name))
                .toList();
    }

    /** Everybody in {@code base} runs {@code script}. */
    public static Lesson.Variant running(Scenario base, Script script) {
        return new Lesson.Variant(
                script.name(),
                script.name(),
                base.withScript(
                                Library.forEngine(script, base.database().engine()),
                                base.fans().stream().map(FanPlan::name).toList(),
                                true)
                        .retold(script.name(), "Each fan runs " + script.name() + "."));
    }

    public static boolean isScript(String name) {
        return Library.scriptNames().contains(name)
                || name.toLowerCase(Locale.ROOT).endsWith(".sql");
    }
}
