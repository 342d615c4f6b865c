package seatrace.ui.controls;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** Asks the user for a file. */
public interface FilePicker {
    Optional<Path> toOpen(String kind, String... extensions);

    Optional<Path> toSave(String suggestedName, String extension);

    /** The system's own dialogs, which start where the last one ended. */
    final class Dialogs implements FilePicker {
        private final javafx.stage.Window owner;
        private @Nullable File folder;

        public Dialogs(javafx.stage.Window owner) {
            this.owner = owner;
        }

        @Override
        public Optional<Path> toOpen(String kind, String... extensions) {
            return remember(chooser(kind, extensions).showOpenDialog(owner));
        }

        @Override
        public Optional<Path> toSave(String suggestedName, String extension) {
            FileChooser chooser = chooser(extension + " files", extension);
            chooser.setInitialFileName(suggestedName + extension);
            return remember(chooser.showSaveDialog(owner)).flatMap(file -> {
                if (file.toString().toLowerCase(Locale.ROOT).endsWith(extension)) {
                    return Optional.of(file);
                }
                // The dialog has not asked about replacing the file that has the extension, so it gets the chance.
                Path whole = Path.of(file + extension);
                return Files.exists(whole) ? toSave(String.valueOf(file.getFileName()), extension) : Optional.of(whole);
            });
        }

        private FileChooser chooser(String kind, String... extensions) {
            FileChooser chooser = new FileChooser();
            chooser.setInitialDirectory(folder != null && folder.isDirectory() ? folder : null);
            chooser.getExtensionFilters()
                    .add(new FileChooser.ExtensionFilter(
                            kind,
                            Stream.of(extensions)
                                    .map(extension -> "*" + extension)
                                    .toList()));
            return chooser;
        }

        private Optional<Path> remember(@Nullable File file) {
            folder = file == null ? folder : file.getParentFile();
            return Optional.ofNullable(file).map(File::toPath);
        }
    }
}
