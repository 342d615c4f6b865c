package seatrace.app.talk;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.Consent;
import seatrace.app.play.LessonPlayer;
import seatrace.app.store.RecentFiles;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.scenario.Engine;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.PartEntry;
import seatrace.scenario.files.Talks;

/** Opens a talk by its id or file, knows which is open, and opens it again when it or one of its lessons is saved. */
public final class TalkFiles {
    private final TalkPlayer talks;
    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Consent consent;
    private final RecentFiles recent;
    private final FileWatch watch;
    private @Nullable TalkFile current;
    /** Counts changes to what is open, so that a slow reload cannot replace a later one. */
    private int changes;

    public TalkFiles(
            TalkPlayer talks,
            LessonPlayer player,
            BackgroundTasks tasks,
            Notices notices,
            Consent consent,
            RecentFiles recent) {
        this.talks = talks;
        this.player = player;
        this.tasks = tasks;
        this.notices = notices;
        this.consent = consent;
        this.recent = recent;
        watch = new FileWatch(tasks, this::reload);
    }

    /** The open talk's id or file, or empty. */
    public String source() {
        return current == null ? "" : current.source();
    }

    public Optional<TalkFile> current() {
        return Optional.ofNullable(current);
    }

    /** Opens a talk at its first part, and then runs {@code ifTalk}. Anything else is opened as a lesson or a recording. */
    public void open(String idOrFile, Runnable ifTalk) {
        Engine engine = player.defaultEngine();
        BooleanSupplier latest = player.request();
        if (!Talks.IDS.contains(idOrFile) && !Library.isBuiltIn(idOrFile)) {
            recent.note(idOrFile);
        }
        tasks.inParallel(
                () -> Talks.isTalk(idOrFile)
                        ? Optional.of(TalkFile.read(idOrFile, engine))
                        : Optional.<TalkFile>empty(),
                read -> {
                    if (!latest.getAsBoolean()) {
                        return;
                    }
                    if (read.isEmpty()) {
                        player.open(idOrFile);
                        return;
                    }
                    consent.forget(idOrFile);
                    whenAllowed(read.get(), () -> {
                        notices.dismiss();
                        begin(read.get());
                        talks.showPartOfTalk(0);
                        ifTalk.run();
                    });
                },
                error -> {
                    player.openFirstLessonIfNone();
                    notices.showError(error);
                });
    }

    /** A part that is showing gives way to the first lesson. */
    public void close() {
        boolean onTalk = talks.isOnTalk();
        current = null;
        changes++;
        watch.watch(Map.of());
        talks.setTalk(null);
        if (onTalk) {
            player.open(LessonPlayer.FIRST_LESSON);
        }
    }

    /** Makes this the open talk, and shows nothing of it yet. */
    void begin(TalkFile file) {
        current = file;
        changes++;
        watch.watch(file.stamps());
        talks.setTalk(file.talk());
    }

    /** The window has written the open talk. {@code alone} is whether nobody else had changed its files. */
    void written(TalkFile file, boolean alone, Runnable then) {
        if (!alone) {
            consent.forget(file.source());
        }
        changes++;
        watch.watch(file.stamps());
        whenAllowed(file, () -> {
            replace(file);
            then.run();
        });
    }

    private void reload() {
        String source = source();
        Engine engine = player.defaultEngine();
        int change = ++changes;
        Map<Path, String> known = watch.known();
        consent.forget(source);
        tasks.inParallel(
                () -> TalkFile.read(source, engine),
                file -> {
                    if (change == changes) {
                        watch.watch(file.stamps());
                        whenAllowed(file, () -> {
                            replace(file);
                            notices.remark("Reloaded " + file.name() + ".");
                        });
                    }
                },
                error -> {
                    if (change == changes) {
                        notices.showError(error);
                        // The mistake may be in a lesson that the talk has only now begun to name.
                        tasks.inParallel(() -> new HashMap<>(FileWatch.stamps(TalkFile.named(source))), stamps -> {
                            if (change == changes) {
                                stamps.putAll(known);
                                watch.watch(stamps);
                            }
                        });
                    }
                });
    }

    /** The part that is showing stays on the screen, wherever it has moved to. */
    private void replace(TalkFile file) {
        int part = 0;
        if (current != null && talks.isOnTalk()) {
            List<PartEntry> before = current.text().parts();
            List<PartEntry> after = file.text().parts();
            PartEntry showing = before.get(talks.part());
            boolean gone = Collections.frequency(after, showing) < Collections.frequency(before, showing);
            part = gone ? talks.part() : nearest(after, showing, talks.part());
        }
        current = file;
        talks.replace(file.talk(), part);
    }

    /** The index of the part like this one that is nearest to {@code index}, or -1. */
    static int nearest(List<PartEntry> parts, PartEntry part, int index) {
        return IntStream.range(0, parts.size())
                .filter(i -> parts.get(i).equals(part))
                .boxed()
                .min(Comparator.comparingInt(i -> Math.abs(i - index)))
                .orElse(-1);
    }

    /** For running the open talk's races outside the window's own. The servers may have changed since it was opened. */
    public void whenAllowed(Runnable action) {
        whenAllowed(requireNonNull(current), action);
    }

    /** Only a talk that names files of its own, or changes a lesson, can bring SQL that is not ours. */
    private void whenAllowed(TalkFile file, Runnable action) {
        if (file.talk().parts().stream().allMatch(part -> part.files().isEmpty())
                && file.text().parts().stream().allMatch(part -> part.changes().isEmpty())) {
            action.run();
            return;
        }
        if (consent.isNeeded(file.source())) {
            player.openFirstLessonIfNone();
        }
        consent.require(file.source(), action);
    }

    public void tick(double seconds) {
        watch.tick(seconds);
    }
}
