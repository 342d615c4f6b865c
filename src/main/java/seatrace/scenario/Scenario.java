package seatrace.scenario;

import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.io.Place;
import seatrace.venue.Venue;

/** One race, validated and with its scripts read. {@code vars} are what a fan added later starts with. */
public record Scenario(
        Story story,
        Venue venue,
        Database database,
        Clock clock,
        Map<String, Object> vars,
        List<FanPlan> fans,
        List<Cue> order,
        @Nullable Crowd crowd,
        Judging judging) {

    public static final int MAX_FANS = 26;
    public static final int MAX_POOL = 100;

    /** What the room is told and shown. {@code show} names tables; the texts may be empty. */
    public record Story(
            String title, String variant, String intro, String question, String closing, Map<String, Place> show) {
        /** For a race that is no longer the one that the question and the closing line were written for. */
        public Story retold(String newVariant, String newIntro) {
            return new Story(title, newVariant, newIntro, "", "", show);
        }
    }

    /** How the run's schema is filled and how fans reach it. */
    public record Database(
            Isolation isolation,
            int pool,
            int retries,
            int stock,
            @Nullable Query setup) {}

    /** The scenario's clock; with no {@code start} it begins at the real time. */
    public record Clock(@Nullable LocalTime start, double speed) {}

    /** Each row that a rule returns is a violation; a value is the first column of a query's first row. */
    public record Judging(Map<String, Query> rules, Map<String, Query> values, List<Expectation> expect) {}

    /** The script that a fan added by hand starts with. */
    public Script leadScript() {
        return crowd != null ? crowd.script() : fans.get(0).script();
    }

    public Scenario withCast(List<FanPlan> newFans, List<Cue> newOrder) {
        return new Scenario(story, venue, database, clock, vars, newFans, newOrder, crowd, judging);
    }
}
