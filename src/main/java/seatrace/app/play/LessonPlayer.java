package seatrace.app.play;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.app.store.Preferences;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.engine.ServerException;
import seatrace.engine.launch.Servers;
import seatrace.race.BundledRecordings;
import seatrace.race.Director;
import seatrace.race.Race;
import seatrace.scenario.Challenge;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.trace.Event;
import seatrace.trace.file.Recording;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.venue.Venues;

/** Opens lessons and recordings, and owns the run that is showing. Only the UI thread uses it. */
public final class LessonPlayer {
    public static final String FIRST_LESSON = "on-sale";

    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Consent consent;
    private final Supplier<Preferences.Playback> playback;
    private final List<Runnable> whenReady = new ArrayList<>();
    private final VariantResults results = new VariantResults();
    private Lesson lesson = Library.open(FIRST_LESSON);
    private Lesson.@Nullable Variant variant = lesson.variant(null);
    private Scenario scenario = lesson.variant(null).scenario();
    private Scenario subject = scenario;
    private String lessonFile = "";
    private Run run;
    private boolean hasRaced;
    private double speed = 1;

    /** The engine for lessons that name none. */
    private Engine engine = Engine.POSTGRES;
    /** Counts requests to open something, so that a slow one cannot replace a later one. */
    private int openings;

    public LessonPlayer(
            BackgroundTasks tasks, Notices notices, Consent consent, Supplier<Preferences.Playback> playback) {
        this.tasks = tasks;
        this.notices = notices;
        this.consent = consent;
        this.playback = playback;
        run = new Run(Run.emptyVenue(scenario), null, Run.Phase.PREPARING, playback);
    }

    public Lesson lesson() {
        return lesson;
    }

    /** Empty for a recording, and once the settings have been changed. */
    public Optional<Lesson.Variant> variant() {
        return Optional.ofNullable(variant);
    }

    public Scenario scenario() {
        return scenario;
    }

    public Run run() {
        return run;
    }

    public Moment moment() {
        return run.playhead.moment();
    }

    /** What to tell the user while the run is {@code PREPARING}. */
    public String progress() {
        return !hasRaced
                ? "Starting the server…"
                : scenario.database().engine() == Engine.MYSQL ? "Setting up MySQL…" : "Setting up…";
    }

    public double speed() {
        return speed;
    }

    public void setSpeed(double factor) {
        speed = factor;
        run.playhead.setSpeed(factor);
    }

    /** Opens a lesson's id, a scenario file or a recording. What cannot be opened leaves the window as it was. */
    public void open(String source, boolean atTheEnd) {
        int opening = ++openings;
        Engine defaultEngine = engine;
        tasks.inParallel(
                () -> read(source, defaultEngine),
                opened -> {
                    if (opening != openings) {
                        return;
                    }
                    notices.dismiss();
                    if (opened instanceof Lesson found) {
                        Runnable show = atTheEnd
                                ? () -> openAtTheEnd(
                                        found,
                                        found.variants().get(found.variants().size() - 1))
                                : () -> open(found, found.variant(null));
                        found.variant(null).scenario().venue().notes().stream()
                                .reduce((first, second) -> first + " " + second)
                                .ifPresent(notices::remark);
                        if (Library.isBuiltIn(source) || Venues.isPlan(Path.of(source))) {
                            lessonFile = "";
                            show.run();
                        } else {
                            openFile(source, show);
                        }
                    } else {
                        variant = null;
                        Recording.Opened recording = (Recording.Opened) opened;
                        replace(new Run(recording.history(), null, Run.Phase.REPLAY, playback));
                        if (!recording.partial().isEmpty()) {
                            notices.warn(recording.partial());
                        }
                    }
                },
                error -> {
                    if (openings == 1) {
                        reset();
                    }
                    notices.showError(error);
                });
    }

    /** The file that the open lesson's SQL was read from; empty if it is built in. */
    public String lessonFile() {
        return lessonFile;
    }

    private void openFile(String file, Runnable show) {
        consent.forget(file);
        if (consent.isNeeded(file) && run.phase() == Run.Phase.PREPARING && openings == 1) {
            // The app was started with this file, so show the first lesson behind the question.
            reset();
        }
        consent.require(file, () -> {
            lessonFile = file;
            show.run();
        });
    }

    /** Whether the learner, and not a director, is to order the fans' steps. */
    public boolean isScheduledByHand() {
        Challenge challenge = lesson.challenge();
        return variant != null && challenge != null && challenge.role() == Challenge.Role.SCHEDULE;
    }

    private static Object read(String source, Engine engine) {
        boolean recording = !Library.isBuiltIn(source) && Recording.looksLikeOne(Path.of(source));
        return recording ? Recording.read(Path.of(source)) : Library.open(source, engine);
    }

    public void open(Lesson newLesson, Lesson.Variant newVariant) {
        lesson = newLesson;
        variant = newVariant;
        scenario = newVariant.scenario();
        subject = scenario;
        reset();
    }

    /** Opens a variant on its last step, for stepping backwards. A crowd opens at its start, as it has not run yet. */
    void openAtTheEnd(Lesson newLesson, Lesson.Variant newVariant) {
        open(newLesson, newVariant);
        if (scenario.crowd() == null && !isScheduledByHand()) {
            whenReady(() -> run.playhead.toTheEnd());
        }
    }

    /** The same lesson with other settings, scripts or order. */
    public void open(Scenario changed) {
        subject = changed;
        openAside(changed);
    }

    /** The race that the tools work on: the one that is showing, or the one before any that were opened aside. */
    public Scenario subject() {
        return subject;
    }

    /** Shows a race with other fans or split steps, which the next edit or search must not start from. */
    public void openAside(Scenario changed) {
        variant = null;
        scenario = changed;
        reset();
    }

    public void reset() {
        prepare(race -> {
            boolean crowd = scenario.crowd() != null;
            replace(new Run(new History(race.trace()), race, crowd ? Run.Phase.READY : Run.Phase.BY_HAND, playback));
            if (crowd || isScheduledByHand()) {
                run.playhead.follow();
            } else {
                direct(new Director(race));
            }
        });
    }

    /** Closes the race, and opens a new one on the same scenario. */
    void prepare(Consumer<Race> then) {
        boolean serverLost = run.race != null
                && run.race.failure().filter(ServerException.class::isInstance).isPresent();
        // The old picture stays until the new one is ready, so that the screen does not flash.
        Run waiting = new Run(
                run.history.leadScript().isPresent() ? run.history : Run.emptyVenue(scenario),
                null,
                Run.Phase.PREPARING,
                playback);
        waiting.playhead.seek(moment().time());
        replace(waiting);
        openings++;
        Scenario wanted = scenario;
        List<Event.VariantRecalled> others = results.besides(lesson, wanted);
        tasks.queued(
                () -> {
                    if (serverLost) {
                        tasks.closeServers();
                    }
                    Race race = Race.open(tasks.servers(), wanted);
                    others.forEach(race::recall);
                    return race;
                },
                race -> {
                    hasRaced = true;
                    if (run == waiting) {
                        List<Runnable> pending = List.copyOf(whenReady);
                        then.accept(race);
                        pending.forEach(Runnable::run);
                    } else {
                        tasks.queued(race::close);
                    }
                },
                error -> {
                    if (error instanceof ServerException.Missing missing && variant != null && run == waiting) {
                        replayInstead(missing, lesson, variant);
                        return;
                    }
                    if (error instanceof ServerException) {
                        tasks.queued(tasks::closeServers);
                    }
                    if (run == waiting) {
                        replace(new Run(Run.emptyVenue(wanted), null, Run.Phase.FAILED, playback));
                        notices.showError(error);
                    }
                });
    }

    /** A lesson whose server is not installed plays the recording that came with it. */
    private void replayInstead(ServerException.Missing missing, Lesson wanted, Lesson.Variant wantedVariant) {
        Run waiting = run;
        tasks.inParallel(() -> BundledRecordings.recording(wanted, wantedVariant), recording -> {
            if (run != waiting) {
                return;
            }
            List<Runnable> pending = List.copyOf(whenReady);
            if (recording.isPresent()) {
                replace(Run.replayForLackOf(missing.program(), recording.get(), playback));
                pending.forEach(Runnable::run);
            } else {
                replace(new Run(Run.emptyVenue(scenario), null, Run.Phase.FAILED, playback));
                notices.showError(missing);
            }
        });
    }

    /** From now on races run on these servers. */
    public void connect(Servers.Settings settings) {
        replace(new Run(run.history, null, Run.Phase.PREPARING, playback));
        tasks.useServers(settings);
        consent.forgetAll();
        engine = settings.namesOnlyMysql() ? Engine.MYSQL : Engine.POSTGRES;
        // The user has not agreed to run any file on these servers, so go back to a built-in lesson.
        open(Library.lessonIds().contains(lesson.id()) ? lesson.id() : FIRST_LESSON, false);
    }

    /** Runs {@code action} now, or as soon as the run is no longer {@code PREPARING}. */
    public void whenReady(Runnable action) {
        if (run.phase() == Run.Phase.PREPARING) {
            whenReady.add(action);
        } else {
            action.run();
        }
    }

    Run newRun(Race race, Run.Phase phase) {
        replace(new Run(new History(race.trace()), race, phase, playback));
        return run;
    }

    private void replace(Run next) {
        Race old = run.race;
        if (old != null) {
            run.history.catchUp();
            results.keep(lesson, old.scenario(), run.history);
            tasks.queued(old::close);
        }
        whenReady.clear();
        run = next;
        run.playhead.setSpeed(speed);
    }

    /** The director runs ahead on the server; the cursor follows at the user's pace. */
    void direct(Director director) {
        Run directed = run;
        directed.directorStarted();
        tasks.inParallel(
                () -> director.play(true), outcome -> directed.directorFinished(), error -> fail(directed, error));
    }

    private void fail(Run failed, Throwable error) {
        if (failed == run && run.phase() != Run.Phase.FAILED) {
            run.fail();
            if (error instanceof ServerException) {
                notices.ask(error.getMessage() + ". What happened until then is kept.", "Restart", this::reset);
            } else {
                notices.showError(error);
            }
        }
    }

    public void tick(double seconds) {
        if (run.phase() != Run.Phase.PREPARING) {
            run.tick(seconds);
        }
        if (run.race != null) {
            run.race.failure().ifPresent(error -> fail(run, error));
        }
    }

    public void close() {
        replace(new Run(run.history, null, Run.Phase.FAILED, playback));
    }

    public boolean isRecording() {
        return run.phase() == Run.Phase.REPLAY;
    }

    /** Sets the engine for lessons that name none. */
    public void setDefaultEngine(Engine newEngine) {
        engine = newEngine;
    }
}
