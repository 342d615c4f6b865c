package seatrace.ui;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import seatrace.io.Platform;
import seatrace.trace.Header;

/** The list of keys that ? shows. */
final class KeyChart {
    private KeyChart() {}

    private static List<List<String>> lines(Header header) {
        return Stream.of(
                        List.of("PageDown  →  ↓  Space", "Next step; after the last, the next variant, lesson or part"),
                        List.of("PageUp  ←  ↑", "Back one step"),
                        List.of("P", "Play or pause"),
                        List.of("J", "Jump to the next " + highlights(header)),
                        List.of("Home  End", "First step, last step"),
                        List.of("1 to 9", "That variant"),
                        List.of("H   Backspace", "Continue from here, by hand; return to where that began"),
                        List.of("F", "A spotlight on the next clause, seat or fan; with Shift, the one before"),
                        List.of("K", "Move the scenario's clock on one minute"),
                        List.of("A  O  N", "Step the first, second or third fan; with Shift, that fan walks away"),
                        List.of("R   I", "Reset; a hint, in a presented challenge"),
                        List.of("U   Z", "The speaker view; the code from which the room joins"),
                        List.of(
                                "M G L T C S V",
                                "Enlarge the " + (header.showsSeats() ? "map" : "tables")
                                        + ", graph, locks, timeline, cards, charts or verdict; again to go back"),
                        List.of("Y  E", "Enlarge the story, or who must come first"),
                        List.of("X", "The fans' cards under the stage, and back"),
                        List.of("W", header.showsSeats() ? "Heat: where the waits and retries are" : ""),
                        List.of(".", "Blank the screen"),
                        List.of(
                                "B",
                                "While presenting, blank the screen; otherwise step Ben, or whoever begins with B"),
                        List.of("D   [  ]", "Dark or light; smaller and larger text"),
                        List.of("F5   Q", "Present; stop presenting. While presenting, F5 and Esc change nothing"),
                        List.of(
                                "Arrows  Enter  +  −",
                                "In the window, on a pane with the focus: select or pan, "
                                        + (header.showsSeats() ? "buy, zoom" : "zoom")),
                        List.of(
                                Platform.CURRENT.shortcutKey() + "+O  +S  +Shift+C",
                                "Open a file; save the recording; copy the picture"),
                        List.of("F1   ?", "Help, at the term under the pointer; show or hide this list"))
                .filter(line -> !line.get(1).isEmpty())
                .toList();
    }

    static String highlights(Header header) {
        return header.sellsTickets() ? "wait, deadlock, expiry or double sale" : "wait, deadlock or expiry";
    }

    static Node of(Header header) {
        GridPane grid = new GridPane();
        grid.getStyleClass().add("key-chart");
        for (List<String> line : lines(header)) {
            Label key = new Label(line.get(0));
            key.getStyleClass().add("key");
            grid.addRow(grid.getRowCount(), key, new Label(line.get(1)));
        }
        return grid;
    }
}
