package seatrace.scenario.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.io.BadInputException;
import seatrace.io.Photo;
import seatrace.io.Photos;
import seatrace.scenario.Engine;
import seatrace.scenario.Talk;

@Tag("fast")
class SlidePhotosTest {
    @TempDir
    Path folder;

    /** The picture at {@code path} is on line 8. */
    private Talk read(String style, String path) throws IOException {
        Photos.write(folder.resolve("our hall.png"), Color.RED);
        String text = "talk: T\nparts:\n  - slide: S\n    text: " + style
                + "\n      Words\n      ![Hall](our%20hall.png)\n\n      ![Second](" + path + ")\n";
        return Talks.read(text, folder.resolve("talk.yaml").toString(), Engine.POSTGRES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", ">", ""})
    void eachPictureHasItsOwnLineAndNeedsNoConsent(String style) throws IOException {
        Talk talk = read(style, "our hall.png");
        assertThat(talk.segments().get(0).photos())
                .extracting(Photo.Use::place)
                .extracting(place -> place.line())
                .containsExactly(6, 8);
        assertThat(talk.parts().get(0).files()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "gone.png, no picture 'gone.png'",
        "'', no picture ''",
        "., is a folder",
        "https://pictures.invalid/a.png, nothing is fetched",
        "//pictures.invalid/a.png, nothing is fetched",
        "/pictures/a.png, would not move with the talk"
    })
    void aBadOneIsRefusedAtItsLine(String path, String why) {
        assertThatThrownBy(() -> read("|", path))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("talk.yaml:8: ")
                .hasMessageContaining(why);
    }
}
