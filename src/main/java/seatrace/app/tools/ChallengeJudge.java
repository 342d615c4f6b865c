package seatrace.app.tools;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.Run;
import seatrace.app.store.ChallengeProgress;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.lab.RepairCheck;
import seatrace.race.Race;
import seatrace.scenario.Challenge;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.trace.history.Count;

/** The open challenge: its hints, and the judging of an attempt. */
public final class ChallengeJudge {
    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final Notices notices;
    private final Path file;
    private ChallengeProgress progress;
    private @Nullable Run judged;

    public ChallengeJudge(LessonPlayer player, BackgroundTasks tasks, Notices notices, Path file) {
        this.player = player;
        this.tasks = tasks;
        this.notices = notices;
        this.file = file;
        progress = ChallengeProgress.load(file);
    }

    public Optional<Challenge> challenge() {
        return Optional.ofNullable(player.lesson().challenge()).filter(found -> !player.isRecording());
    }

    public boolean isRepair() {
        return player.lesson().isRepair() && !player.isRecording();
    }

    public boolean hasWon(String lesson) {
        return progress.won().contains(lesson);
    }

    public List<String> hintsSeen() {
        return challenge().map(Challenge::hints).orElse(List.of()).stream()
                .limit(progress.hints().getOrDefault(player.lesson().id(), 0))
                .toList();
    }

    public void revealHint() {
        remember(progress.withHints(player.lesson().id(), hintsSeen().size() + 1));
    }

    /** A learner's own order is judged from the rows, once every fan has finished. */
    public void tick() {
        Run run = player.run();
        Race race = run.race;
        Challenge challenge = player.lesson().challenge();
        if (race == null
                || challenge == null
                || run == judged
                || !player.isScheduledByHand()
                || run.phase() != Run.Phase.BY_HAND
                || run.history.last().count(Count.FANS_BUSY) > 0) {
            return;
        }
        judged = run;
        String lesson = player.lesson().id();
        tasks.queued(
                () -> {
                    boolean won = race.outcome().misses(challenge.win()).isEmpty();
                    race.conclude(
                            won
                                    ? "You won. " + challenge.closing()
                                    : "Not this time. Press Reset, or go Back and continue from an earlier step.");
                    return won;
                },
                won -> {
                    if (won) {
                        remember(progress.withWin(lesson));
                    }
                },
                notices::showError);
    }

    /** A repair counts only under the challenge's own settings. */
    void judgeRepair(Lesson lesson, Scenario attempt, RepairCheck.Result result) {
        Challenge challenge = lesson.challenge();
        if (challenge != null
                && result.isWon()
                && attempt.database().equals(lesson.variant(null).scenario().database())) {
            remember(progress.withWin(lesson.id()));
            notices.remark("You won. " + challenge.closing());
        }
    }

    private void remember(ChallengeProgress now) {
        progress = now;
        tasks.store(() -> now.save(file));
    }
}
