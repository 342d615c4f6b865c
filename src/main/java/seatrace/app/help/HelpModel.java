package seatrace.app.help;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.BackgroundTasks;

/** Whether the help is open, what it lists, and the topic that it shows. */
public final class HelpModel {
    /** A topic in the list, and the heading that it stands under. */
    public record Row(String section, Topic topic) {}

    private static final List<String> REFERENCE = List.of(
            Manual.GLOSSARY, "scripts.md#tables", "scripts.md#commands", "scripts.md#variables", "presenting.md#keys");

    private final BackgroundTasks tasks;
    private @Nullable Manual manual;
    private boolean reading;
    private boolean open;
    private String screenText = "";
    private String query = "";
    private List<Row> rows = List.of();
    private @Nullable Topic shown;

    public HelpModel(BackgroundTasks tasks) {
        this.tasks = tasks;
    }

    /** Empty until the pages have been read. The first call starts that, to keep the launch quick. */
    public Optional<Manual> manual() {
        if (!reading) {
            reading = true;
            tasks.inParallel(Manual::read, read -> {
                manual = read;
                search(query);
            });
        }
        return Optional.ofNullable(manual);
    }

    /** Opens with the terms in {@code screenText} listed first. */
    public void open(String screenText) {
        this.screenText = screenText;
        open = true;
        search("");
    }

    public void close() {
        open = false;
    }

    public boolean isOpen() {
        return open;
    }

    /** Lists what matches, and shows the best match. */
    public void search(String words) {
        query = words;
        rows = manual().map(read -> words.isBlank()
                        ? contents(read)
                        : read.search(words).stream()
                                .map(topic -> new Row("", topic))
                                .toList())
                .orElse(List.of());
        shown = rows.isEmpty() ? null : rows.get(0).topic();
    }

    private List<Row> contents(Manual read) {
        return Stream.of(
                        REFERENCE.stream()
                                .flatMap(id -> read.topic(id).stream())
                                .map(topic -> new Row("Look up", topic)),
                        read.glossary().mentions(screenText).stream()
                                .map(Glossary.Mention::topic)
                                .distinct()
                                .sorted(Comparator.comparing(Topic::title, String.CASE_INSENSITIVE_ORDER))
                                .map(topic -> new Row("On the screen now", topic)),
                        read.topics().stream().map(topic -> new Row(topic.page(), topic)))
                .flatMap(Function.identity())
                .toList();
    }

    public String query() {
        return query;
    }

    public List<Row> rows() {
        return rows;
    }

    public void show(Topic topic) {
        shown = topic;
    }

    public Optional<Topic> shown() {
        return Optional.ofNullable(shown);
    }
}
