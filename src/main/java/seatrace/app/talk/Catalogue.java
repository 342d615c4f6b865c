package seatrace.app.talk;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.scenario.Engine;
import seatrace.scenario.Talk;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.Talks;

/** All built-in lessons as a talk. It is read in the background when it is first asked for. */
final class Catalogue {
    private final BackgroundTasks tasks;
    private final Set<Engine> asked = EnumSet.noneOf(Engine.class);
    private final Map<Engine, Talk> read = new EnumMap<>(Engine.class);

    Catalogue(BackgroundTasks tasks) {
        this.tasks = tasks;
    }

    /** With {@code open} in the place of the lesson of this id. Empty until it has been read. */
    Optional<Talk> around(Talk.Part open, String id, Engine engine) {
        if (asked.add(engine)) {
            tasks.inParallel(() -> Talks.catalogue(engine), talk -> read.put(engine, talk));
        }
        return Optional.ofNullable(read.get(engine)).map(all -> {
            List<Talk.Part> parts = new ArrayList<>(all.parts());
            parts.set(Library.lessonIds().indexOf(id), open);
            return new Talk(all.title(), List.copyOf(parts));
        });
    }
}
