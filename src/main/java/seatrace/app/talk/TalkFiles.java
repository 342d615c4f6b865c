package seatrace.app.talk;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import seatrace.app.play.Consent;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.scenario.Engine;
import seatrace.scenario.Talk;
import seatrace.scenario.files.Talks;

/** Opens a talk by its id or file, and knows which is open. */
public final class TalkFiles {
    private final TalkPlayer talks;
    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Consent consent;
    private String source = "";

    public TalkFiles(TalkPlayer talks, LessonPlayer player, BackgroundTasks tasks, Notices notices, Consent consent) {
        this.talks = talks;
        this.player = player;
        this.tasks = tasks;
        this.notices = notices;
        this.consent = consent;
    }

    /** The open talk's id or file, or empty. */
    public String source() {
        return source;
    }

    /** Opens a talk at its first part, and then runs {@code ifTalk}. Anything else is opened as a lesson or a recording. */
    public void open(String idOrFile, Runnable ifTalk) {
        Engine engine = player.defaultEngine();
        BooleanSupplier latest = player.request();
        tasks.inParallel(
                () -> Talks.isTalk(idOrFile) ? Optional.of(Talks.open(idOrFile, engine)) : Optional.<Talk>empty(),
                read -> {
                    if (!latest.getAsBoolean()) {
                        return;
                    }
                    if (read.isEmpty()) {
                        player.open(idOrFile);
                        return;
                    }
                    whenAllowed(idOrFile, read.get(), () -> {
                        notices.dismiss();
                        source = idOrFile;
                        talks.setTalk(read.get());
                        talks.showPartOfTalk(0);
                        ifTalk.run();
                    });
                },
                error -> {
                    player.openFirstLessonIfNone();
                    notices.showError(error);
                });
    }

    /** Only a talk that names files of its own can bring SQL that is not ours. */
    private void whenAllowed(String file, Talk talk, Runnable action) {
        if (talk.parts().stream().allMatch(part -> part.files().isEmpty())) {
            action.run();
            return;
        }
        consent.forget(file);
        if (consent.isNeeded(file)) {
            player.openFirstLessonIfNone();
        }
        consent.require(file, action);
    }
}
