package seatrace.app.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Theme;
import seatrace.io.TextFiles;
import seatrace.trace.history.Highlight;

@Tag("fast")
class PreferencesTest {
    private static final Box LAPTOP = new Box(0, 0, 1600, 900);
    private static final Box PROJECTOR = new Box(1600, 0, 1920, 1080);

    @TempDir
    Path folder;

    private Preferences sample() throws IOException {
        return Preferences.load(
                Files.writeString(folder.resolve("old.json"), TextFiles.resource("/samples/settings-1.json")));
    }

    @Test
    void versionOneOpensWholeAndSurvivesASave() throws IOException {
        Path file = folder.resolve("new/settings.json");
        sample().save(file);
        Preferences read = Preferences.load(file);
        assertThat(List.of(
                        read.theme(),
                        read.textSize(),
                        read.reducedMotion(),
                        read.stopAt(),
                        read.display(),
                        read.maximized()))
                .isEqualTo(List.of(Theme.DARK, 1.2, true, Set.of(Highlight.Kind.DEADLOCK), 1, true));
    }

    @Test
    void everyFieldOfVersionOneSurvivesASave() throws IOException {
        String sample = TextFiles.resource("/samples/settings-1-every-field.json");
        Path file = Files.writeString(folder.resolve("settings.json"), sample);
        Preferences.load(file).save(file);
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readTree(file.toFile()).properties())
                .containsAll(json.readTree(sample).properties());
    }

    @Test
    void versionOneHasNoRecentFilesAndThenKeepsTheLatestEight() throws IOException {
        Preferences preferences = sample();
        assertThat(preferences.recentFiles()).isEmpty();
        "abcdefghic".chars().forEach(name -> preferences.rememberFile(Character.toString(name)));
        preferences.save(folder.resolve("s.json"));
        assertThat(Preferences.load(folder.resolve("s.json")).recentFiles())
                .containsExactly("c", "i", "h", "g", "f", "e", "d", "b");
    }

    @Test
    void theWindowOpensWhereItWasUnlessThatDisplayIsGone() throws IOException {
        assertThat(sample().placeOn(List.of(LAPTOP, PROJECTOR))).isEqualTo(new Box(1700, 50, 1800, 1000));
        assertThat(sample().placeOn(List.of(LAPTOP))).isEqualTo(LAPTOP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "{\"theme\": \"PINK\"}", "{\"theme\": null}", "{\"textSize\": 0}", "{\"version\""})
    void damagedSettingsGiveTheDefaults(String text) throws IOException {
        assertThat(Preferences.load(Files.writeString(folder.resolve("s.json"), text)))
                .usingRecursiveComparison()
                .isEqualTo(new Preferences());
    }

    @Test
    void progressOfVersionOneOpensWholeAndIsAddedTo() throws IOException {
        Path file = Files.writeString(folder.resolve("progress.json"), TextFiles.resource("/samples/progress-1.json"));
        new ChallengeProgress(1, Set.of("below-zero"), Map.of()).save(file);

        assertThat(ChallengeProgress.load(file))
                .isEqualTo(new ChallengeProgress(
                        1, Set.of("below-zero", "mend-the-sale", "sell-it-twice"), Map.of("mend-the-sale", 2)));
    }

    @Test
    void theExportFormsChoicesAreKeptAndPartsOfThemMayBeMissing() throws IOException {
        Preferences preferences = sample();
        assertThat(preferences.export()).isEqualTo(ExportChoices.NONE);
        ExportChoices choices = new ExportChoices("SVG", "graph", "1280 × 720", "DARK", List.of("BARE"));
        preferences.rememberExport(choices);
        Path file = folder.resolve("settings.json");
        preferences.save(file);
        assertThat(Preferences.load(file).export()).isEqualTo(choices);

        Files.writeString(file, """
        {"theme": "DARK", "export": {"format": "HOLOGRAM", "pane": null, "later": 1}}""");
        assertThat(Preferences.load(file).theme()).isEqualTo(Theme.DARK);
        assertThat(Preferences.load(file).export()).isEqualTo(new ExportChoices("HOLOGRAM", "", "", "", List.of()));
    }
}
