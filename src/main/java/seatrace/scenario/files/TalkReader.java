package seatrace.scenario.files;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Rounds;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;
import seatrace.trace.file.Recording;

/** Reads a talk's file, and every lesson that it names, so that a mistake shows before the talk begins. */
public final class TalkReader {
    public static final int MOST_PARTS = 200;

    private static final int MOST_SLIDE_LETTERS = 1500;
    private static final int MOST_CAPTION_LETTERS = 300;

    private final @Nullable Path file;
    private final Engine engine;
    private final Memo memo;
    private final SlidePhotos photos;
    /** Those that the part being read has named. */
    private final List<Path> files = new ArrayList<>();

    private final List<Talk.Part> earlier = new ArrayList<>();

    private TalkReader(String text, @Nullable Path file, Engine engine, Memo memo) {
        this.memo = memo;
        photos = new SlidePhotos(text, file);
        this.file = file;
        this.engine = engine;
    }

    /** {@code file} is what the talk's own lessons stand beside; a shipped talk has none. */
    public static Talk read(String text, String fileName, @Nullable Path file, Engine engine) {
        return read(text, fileName, file, engine, new Memo());
    }

    static Talk read(String text, String fileName, @Nullable Path file, Engine engine, Memo memo) {
        YamlValue.Fields top = top(text, fileName);
        String title = top.require("talk").text();
        List<YamlValue> parts = top.require("parts").list();
        if (parts.isEmpty() || parts.size() > MOST_PARTS) {
            throw top.require("parts")
                    .keyError("a talk has 1 to " + MOST_PARTS + " parts, and this has " + parts.size());
        }
        TalkReader reader = new TalkReader(text, file, engine, memo);
        parts.forEach(part -> reader.earlier.add(reader.known(part)));
        return new Talk(
                title,
                List.copyOf(reader.earlier),
                top.get("path").map(YamlValue::flag).orElse(false));
    }

    static YamlValue.Fields top(String text, String fileName) {
        return YamlValue.parse(text, fileName).fields(List.of("talk", "path", "parts"));
    }

    /** Recordings, pictures and changes remember their lines, so are read again once they have moved. Remedies rest on other parts. */
    private Talk.Part known(YamlValue entry) {
        PartEntry written = PartEntry.read(entry);
        if (written.kind() == PartKind.REMEDIES) {
            return part(entry);
        }
        boolean placed = written.kind() == PartKind.RECORDING
                || !written.changes().isEmpty()
                || !written.pictureNames().isEmpty();
        return memo.get(
                Talk.Part.class, List.of(written, engine, placed ? entry.place().line() : 0), () -> part(entry));
    }

    private Talk.Part part(YamlValue entry) {
        files.clear();
        if (!entry.isMap()) {
            Lesson lesson = lesson(entry, entry.text());
            return new Talk.Part(lesson.title(), "", Segment.of(lesson), List.copyOf(files));
        }
        PartKind kind = PartKind.of(entry);
        YamlValue.Fields fields = entry.fields(kind.keys());
        return switch (kind) {
            case SLIDE -> slide(fields);
            case LESSON -> lessonPart(fields);
            case RECORDING -> recording(fields);
            case INVITE ->
                single(
                        new Segment.Invite(caption(fields, "invite")
                                .filter(title -> !title.isEmpty())
                                .orElse(Segment.Invite.USUAL_TITLE)),
                        fields);
            case EXPLORE -> orders(fields);
            case COMPARE -> comparison(fields);
            case SIDE_BY_SIDE -> sides(fields);
            case REMEDIES -> single(RemedyReader.read(fields, earlier, name -> lesson(name, name.text())), fields);
        };
    }

    private Talk.Part single(Segment segment, YamlValue.Fields fields) {
        return new Talk.Part(segment.title(), fields.text("notes", ""), List.of(segment), List.copyOf(files));
    }

    private Talk.Part slide(YamlValue.Fields fields) {
        return single(
                new Segment.PlainSlide(
                        words(fields.require("slide"), MOST_CAPTION_LETTERS).replaceAll("\\s+", " "),
                        fields.get("text")
                                .map(value -> words(value, MOST_SLIDE_LETTERS))
                                .orElse(""),
                        fields.get("text").map(photos::of).orElse(List.of())),
                fields);
    }

    static String words(YamlValue value, int most) {
        if (value.text().length() > most) {
            throw value.error("this has " + Words.count(value.text().length(), "character") + ", and at most "
                    + Words.number(most) + " fit a slide");
        }
        return value.text();
    }

    private Talk.Part recording(YamlValue.Fields fields) {
        YamlValue name = fields.require("recording");
        Path found = beside(name, name.text())
                .orElseThrow(() -> name.error("no recording '" + name.text() + "': it is no file beside this one"));
        Recording.Heading heading =
                at(name, () -> memo.get(Recording.Heading.class, found, () -> Recording.heading(found)));
        return single(
                new Segment.Replay(
                        heading.title() + (heading.variant().isEmpty() ? "" : " · " + heading.variant()),
                        found,
                        found.toFile().lastModified(),
                        name.place(),
                        caption(fields, "intro").orElse(null),
                        caption(fields, "closing").orElse(null)),
                fields);
    }

    /** The speaker's intro opens the first variant, and the closing ends the last. */
    private Talk.Part lessonPart(YamlValue.Fields fields) {
        YamlValue name = fields.require("lesson");
        List<YamlValue> names = Stream.concat(fields.list("variant").stream(), fields.list("variants").stream())
                .toList();
        Lesson written = changed(name, name.text(), fields, names);
        Lesson whole = fields.get("room")
                .map(room -> at(room, () -> Rounds.of(written, room.choice(Rounds.Company.class))))
                .orElse(written);
        List<Lesson.Variant> variants = variants(whole, names);
        int last = variants.size() - 1;
        caption(fields, "intro").ifPresent(intro -> variants.set(0, reworded(variants.get(0), intro, null)));
        caption(fields, "closing")
                .ifPresent(closing -> variants.set(last, reworded(variants.get(last), null, closing)));
        Lesson chosen = new Lesson(
                whole.id(),
                whole.title(),
                List.copyOf(variants),
                whole.challenge(),
                names.isEmpty() ? whole.lab() : Lesson.Lab.NONE);
        return new Talk.Part(whole.title(), fields.text("notes", ""), Segment.of(chosen), List.copyOf(files));
    }

    /** Those that are named, or else all. */
    private static List<Lesson.Variant> variants(Lesson lesson, List<YamlValue> names) {
        List<Lesson.Variant> variants = new ArrayList<>(names.isEmpty() ? lesson.variants() : List.of());
        for (YamlValue each : names) {
            Lesson.Variant variant = at(each, () -> lesson.variant(each.text()));
            if (variants.contains(variant)) {
                throw each.error("the variant '" + variant.id() + "' is there twice");
            }
            variants.add(variant);
        }
        return variants;
    }

    private Talk.Part sides(YamlValue.Fields fields) {
        YamlValue name = fields.require("side-by-side");
        Lesson lesson = changed(name, name.text(), fields, fields.list("variants"));
        List<Lesson.Variant> variants = List.copyOf(variants(lesson, fields.list("variants")));
        Optional<String> obstacle = Segment.Sides.obstacle(lesson, variants);
        if (obstacle.isPresent()) {
            throw fields.get("variants").orElse(name).keyError(obstacle.get());
        }
        String headline =
                caption(fields, "headline").filter(words -> !words.isBlank()).orElse(lesson.title());
        return single(new Segment.Sides(headline, lesson, variants), fields);
    }

    private static Optional<String> caption(YamlValue.Fields fields, String key) {
        return fields.get(key).map(value -> words(value, MOST_CAPTION_LETTERS).replaceAll("\\s+", " "));
    }

    private static Lesson.Variant reworded(Lesson.Variant variant, @Nullable String intro, @Nullable String closing) {
        Scenario.Story story = variant.scenario().story();
        return new Lesson.Variant(
                variant.id(),
                variant.label(),
                variant.scenario()
                        .reworded(
                                story.title(),
                                requireNonNullElse(intro, story.intro()),
                                requireNonNullElse(closing, story.closing())));
    }

    private Talk.Part orders(YamlValue.Fields fields) {
        YamlValue name = fields.require("explore");
        Lesson lesson = changed(name, name.text(), fields, fields.list("variant"));
        Lesson.Variant variant = fields.get("variant")
                .map(value -> at(value, () -> lesson.variant(value.text())))
                .orElse(lesson.variant(null));
        return single(new Segment.Orders(variant.scenario()), fields);
    }

    private Talk.Part comparison(YamlValue.Fields fields) {
        YamlValue value = fields.require("compare");
        List<String> names = value.list().stream().map(YamlValue::text).toList();
        if (fields.get(Changes.KEY).isPresent() && names.stream().limit(1).anyMatch(Contenders::isScript)) {
            throw fields.require(Changes.KEY).keyError("'with' changes a lesson, so name one before the scripts");
        }
        Function<String, Lesson> open =
                name -> Contenders.isScript(name) ? lesson(value, name) : changed(value, name, fields, List.of());
        List<Lesson.Variant> variants =
                names.isEmpty() ? List.of() : at(value, () -> Contenders.named(names, open, engine));
        if (variants.size() < 2 || variants.size() > Contenders.MOST) {
            throw value.error("a comparison takes 2 to " + Contenders.MOST + " scripts or variants, and this has "
                    + variants.size());
        }
        return single(new Segment.Compared(variants), fields);
    }

    /** The lesson with the keys under the part's {@code with}. If it has any, only the {@code variants} that are named are read. */
    private Lesson changed(YamlValue place, String name, YamlValue.Fields part, List<YamlValue> variants) {
        Lesson written = lesson(place, name);
        YamlValue with = part.get(Changes.KEY).orElse(null);
        if (with == null) {
            return written;
        }
        List<String> ids =
                variants(written, variants).stream().map(Lesson.Variant::id).toList();
        Changes changes = new Changes(LessonReader.variantKeys(with), file, ids, memo);
        try {
            return Library.changed(
                    written,
                    Library.isBuiltIn(name) ? null : beside(place, name).orElseThrow(),
                    changes,
                    engine);
        } catch (BadInputException e) {
            // The lesson can be read by itself, so the fault lies with the changes.
            throw String.valueOf(e.getMessage()).startsWith(with.place().file() + ":")
                    ? e
                    : with.keyError("with these changes, " + e.getMessage());
        }
    }

    private Lesson lesson(YamlValue place, String name) {
        if (Library.isBuiltIn(name)) {
            return memo.get(Lesson.class, List.of(name, engine), () -> Library.open(name, engine));
        }
        Path own = beside(place, name)
                .orElseThrow(() -> place.error("no lesson '" + name
                        + "': it is no file beside this one; 'seatrace list' names the built-in lessons"));
        files.add(own);
        return memo.get(Lesson.class, List.of(own, engine), () -> {
            if (Talks.isTalk(own.toString())) {
                throw place.error("'" + name + "' is a talk, and a talk cannot hold another");
            }
            if (Recording.looksLikeOne(own)) {
                throw place.error("'" + name + "' is a recording; name it with 'recording:'");
            }
            return at(place, () -> Library.open(own.toString(), engine));
        });
    }

    private Optional<Path> beside(YamlValue place, String name) {
        try {
            return Optional.ofNullable(file)
                    .map(talk -> talk.resolveSibling(name))
                    .filter(Files::isRegularFile);
        } catch (InvalidPathException e) {
            throw place.error("that is no file name here: " + e.getReason());
        }
    }

    /** Gives the talk's line to an error that has none of its own. */
    private static <T> T at(YamlValue place, Supplier<T> read) {
        try {
            return read.get();
        } catch (BadInputException e) {
            throw e.line() > 0 ? e : place.error(e.reason());
        }
    }
}
