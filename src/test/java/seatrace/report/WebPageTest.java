package seatrace.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static seatrace.report.SampleTalk.INTRO;
import static seatrace.report.SampleTalk.NOTES;
import static seatrace.report.SampleTalk.QUESTION;
import static seatrace.report.SampleTalk.TITLE;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import seatrace.Chromium;
import seatrace.Chromium.Screen;
import seatrace.Needs;
import seatrace.Program;
import seatrace.Races;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.Slide;
import seatrace.export.Export;
import seatrace.export.RasterPainter;
import seatrace.export.Size;

/** An exported talk in a real browser that has no network. */
@Timeout(120)
@Needs({Program.CHROMIUM, Program.CHROMEDRIVER})
class WebPageTest {
    @TempDir
    static Path folder;

    private static Chromium browser;
    private static Path file;
    private static int pages;

    @BeforeAll
    static void exportAndStart() {
        browser = Chromium.start();
        browser.goOffline();
        file = folder.resolve("talk.html");
        pages = SampleTalk.export(file, false);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void nothingFailedOrWasFetched() {
        assertThat(browser.console()).isEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    private static void open(String fragment, Screen screen) {
        browser.open(file.toUri() + fragment, screen);
    }

    private static String place() {
        return browser.find("#place").getText();
    }

    /** The words on the screen, drawn or set, without those that are there for screen readers only. */
    private static String seen() {
        return (String) browser.evaluate("""
                [...document.querySelectorAll('.shown > *:not(.slide), .shown .whole')]
                    .filter(part => part.getBoundingClientRect().width > 1).map(part => part.textContent).join(' ')""");
    }

    @ParameterizedTest
    @EnumSource
    void everyStepIsReachedAndFitsTheScreen(Screen screen) {
        open("", screen);
        for (int page = 1; page <= pages; page++) {
            assertThat(place()).isEqualTo(page + " of " + pages);
            assertThat(seen()).hasSizeGreaterThan(10);
            assertThat(
                            browser.evaluate(
                                    "Math.max(document.documentElement.scrollWidth, document.querySelector('main').scrollWidth)"))
                    .isEqualTo((long) screen.width);
            if (screen == Screen.PHONE) {
                browser.find("#next").click();
            } else {
                browser.press(Keys.PAGE_DOWN);
            }
        }
        assertThat(seen()).contains("4 of the 6 possible orders");
        browser.press(Keys.ARROW_LEFT);
        assertThat(place()).startsWith(pages - 1 + " of");
        browser.press(Keys.HOME);
        browser.press(Keys.PAGE_UP);
        assertThat(place()).startsWith("1 of");
    }

    @ParameterizedTest
    @EnumSource
    void aQuestionKeepsItsAnswerForTheNextClick(Screen screen) {
        open("", screen);
        open("#" + browser.find("section.question").getDomAttribute("id"), screen);
        assertThat(seen()).contains(QUESTION, "None", "Two").doesNotContain("Answer:");
        assertThat(browser.accessibilityTree()).contains(QUESTION, "c) Two").doesNotContain("(right)");
        browser.find("#next").click();
        assertThat(seen()).doesNotContain("Answer:");
        assertThat(browser.find("#next").getText()).isEqualTo("Reveal");

        browser.find("#next").click();
        assertThat(seen()).contains("Answer: Two.");
        assertThat(browser.accessibilityTree()).contains("c) Two (right)");
    }

    @Test
    void aScreenReaderIsToldWhatTheSeatsAndTheGridShow() {
        open("#s4-0", Screen.DESKTOP);
        assertThat(browser.accessibilityTree()).contains("Seat map: 6 free").doesNotContain("arrow keys");
        browser.press(Keys.END);
        assertThat(browser.accessibilityTree()).contains("2 fine: AAB and BBA").doesNotContain("arrow keys");
    }

    @Test
    void theContentsLeadToAVariantAndTheAddressToItsStep() {
        open("", Screen.PHONE);
        browser.find("#open-contents").click();
        browser.driver.findElement(By.linkText("Row lock")).click();
        await().until(() -> seen().contains("Row lock · step 0"));
        assertThat(browser.find("#contents").isDisplayed()).isFalse();
        browser.swipe(300, 100, 400);
        await().until(() -> seen().contains("Row lock · step 1"));
        String place = place();

        browser.open(browser.driver.getCurrentUrl(), Screen.DESKTOP);
        assertThat(place()).isEqualTo(place);
        open("#no-such-step", Screen.DESKTOP);
        assertThat(place()).startsWith("1 of");
    }

    @Test
    void theAuthorsWordsStayWordsInOurFontsAndTheNotesStayHome() throws IOException {
        open("", Screen.PHONE);
        assertThat(browser.driver.getTitle()).isEqualTo(TITLE);
        assertThat(seen()).contains(TITLE, "<once>");
        assertThat(browser.find(".shown td").getText()).isEqualTo("always");
        open("#s2-0", Screen.DESKTOP);
        assertThat(seen()).contains(INTRO);
        assertThat(browser.findAll("img, b")).isEmpty();
        assertThat(browser.evaluate(
                        "Promise.all([...document.fonts].map(font => font.load())).then(all => all.length)"))
                .isEqualTo(3L);
        assertThat(Files.readString(file).contains(NOTES.substring(NOTES.indexOf("has"))))
                .isFalse();
    }

    @Test
    void anSvgLooksLikeThePngInABrowserThatLacksOurFonts() throws IOException {
        Size size = new Size(Screen.DESKTOP.width, Screen.DESKTOP.height);
        Slide slide = Slide.of(Races.history("last-seat", "read-then-write").last(), Theme.LIGHT, null);
        Path svg = folder.resolve("step.svg");
        new Export(slide, size).to(svg, (done, total) -> {});
        browser.open(svg.toUri().toString(), Screen.DESKTOP);
        BufferedImage shown = browser.screenshot();
        BufferedImage painted = RasterPainter.paint(slide, size, false);
        long unlike = IntStream.range(0, size.width() * size.height())
                .filter(i -> Math.abs(green(shown, i) - green(painted, i)) > 128)
                .count();
        assertThat(unlike)
                .as("pixels that are ink in one and paper in the other")
                .isLessThan(300);
    }

    private static int green(BufferedImage image, int pixel) {
        return (image.getRGB(pixel % image.getWidth(), pixel / image.getWidth()) >> 8) & 255;
    }
}
