package seatrace.app.help;

import java.util.List;
import java.util.Optional;
import seatrace.io.TextFiles;

/** The pages of {@code docs/} that are for users, which are packed as resources. */
public final class Manual {
    static final String GLOSSARY = "glossary.md";

    static final List<String> PAGES = List.of(
            GLOSSARY,
            "tutorial.md",
            "paths.md",
            "scripts.md",
            "window.md",
            "talks.md",
            "presenting.md",
            "room.md",
            "slides.md",
            "scenarios.md",
            "exploring.md",
            "programs.md",
            "venues.md",
            "command-line.md",
            "servers.md",
            "watching.md",
            "faults.md",
            "other-databases.md");

    private final List<Topic> topics;
    private final List<TextSearch.Entry<Topic>> entries;
    private final Glossary glossary;

    private Manual(List<Topic> topics) {
        this.topics = topics;
        entries = topics.stream()
                .map(topic -> new TextSearch.Entry<>(topic, topic.title(), topic.names(), topic.text()))
                .toList();
        glossary = new Glossary(topics.stream().filter(Topic::isTerm).toList());
    }

    /** Too slow for the UI thread. */
    public static Manual read() {
        return new Manual(PAGES.stream()
                .flatMap(page -> MarkdownPage.read(page, TextFiles.resource("/docs/" + page)).stream())
                .filter(topic -> !topic.blocks().isEmpty() || !topic.isTerm())
                .toList());
    }

    public List<Topic> topics() {
        return topics;
    }

    public Optional<Topic> topic(String id) {
        return topics.stream().filter(topic -> topic.id().equals(id)).findFirst();
    }

    public List<Topic> search(String query) {
        return TextSearch.find(entries, query).stream()
                .map(TextSearch.Hit::item)
                .toList();
    }

    public Glossary glossary() {
        return glossary;
    }
}
