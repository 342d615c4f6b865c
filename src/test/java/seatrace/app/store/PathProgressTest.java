package seatrace.app.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.draw.figures.RunResult;
import seatrace.io.TextFiles;
import seatrace.scenario.Lesson;
import seatrace.scenario.RaceKey;
import seatrace.scenario.Segment;
import seatrace.scenario.files.Library;

@Tag("fast")
class PathProgressTest {
    private static final PathProgress.Miss SAMPLE_MISS =
            new PathProgress.Miss("last-seat read-then-write", "Both saw 1 seat left. How many tickets will there be?");

    @TempDir
    Path folder;

    private Path sample(String name) throws IOException {
        return Files.writeString(folder.resolve(name), TextFiles.resource("/samples/" + name));
    }

    @Test
    void versionOneOpensWholeAndItsFiguresStillBelongToTheirRace() throws IOException {
        PathProgress read = PathProgress.load(sample("paths-1.json"));
        assertThat(read.place("interview"))
                .isEqualTo(new PathProgress.Place(
                        "The interview question: design ticket booking",
                        List.of("Design a ticket booking system", "last-seat read-then-write", "sell-it-twice main"),
                        11,
                        List.of(SAMPLE_MISS)));
        Lesson lesson = Library.open("last-seat");
        assertThat(read.results())
                .containsEntry(
                        RaceKey.of(new Segment.Variant(lesson, lesson.variant("read-then-write"))),
                        new RunResult(2, "1 oversold", true, List.of("2 tickets")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "{\"paths\": {\"a\": null}, \"results\": {}}",
                "{\"paths\": {\"a\": {}}, \"results\": {}}"
            })
    void aDamagedFileCountsAsNoProgress(String text) throws IOException {
        assertThat(PathProgress.load(Files.writeString(folder.resolve("paths.json"), text))
                        .paths())
                .isEmpty();
    }

    @Test
    void windowsThatSaveAtOnceLoseNothingOfEachOthers() throws IOException {
        Path paths = sample("paths-1.json");
        Path challenges = sample("progress-1.json");
        IntStream.range(0, 20).parallel().forEach(i -> {
            PathProgress.change(
                    paths,
                    all -> all.with("interview", place -> place.after(new PathProgress.Miss("race", "Q" + i), false)));
            new ChallengeProgress(1, Set.of("challenge " + i), Map.of()).save(challenges);
        });
        assertThat(PathProgress.load(paths).place("interview").missed())
                .hasSize(21)
                .contains(SAMPLE_MISS);
        assertThat(ChallengeProgress.load(challenges).won()).hasSize(22).contains("mend-the-sale");
    }
}
