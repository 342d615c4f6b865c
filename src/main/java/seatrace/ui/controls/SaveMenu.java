package seatrace.ui.controls;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import seatrace.export.Report;

/** Fills a menu with the formats in which a report can be saved. */
public final class SaveMenu {
    private SaveMenu() {}

    public static void fill(
            MenuButton menu, String name, FileActions files, Supplier<Optional<Supplier<Report>>> report) {
        for (String extension : Report.EXTENSIONS) {
            MenuItem item = new MenuItem(extension.substring(1).toUpperCase(Locale.ROOT) + "…");
            item.setOnAction(event -> report.get().ifPresent(now -> files.saveReport(name, extension, now)));
            menu.getItems().add(item);
        }
    }
}
