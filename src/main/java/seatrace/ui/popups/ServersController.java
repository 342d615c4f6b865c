package seatrace.ui.popups;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import seatrace.app.play.LessonPlayer;
import seatrace.app.store.Preferences;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.engine.launch.ServerCheck;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Programs;
import seatrace.ui.controls.Views;

/** The panel for racing on a server of one's own. What is typed here is kept for this launch only, except the folder. */
public final class ServersController {
    private final LessonPlayer player;
    private final BackgroundTasks tasks;
    private final Preferences preferences;
    private final Runnable close;

    @FXML
    private TextField url;

    @FXML
    private PasswordField password;

    @FXML
    private TextField redis;

    @FXML
    private TextField folder;

    @FXML
    private Button test;

    @FXML
    private Label result;

    public ServersController(LessonPlayer player, BackgroundTasks tasks, Preferences preferences, Runnable close) {
        this.player = player;
        this.tasks = tasks;
        this.preferences = preferences;
        this.close = close;
    }

    @FXML
    void initialize() {
        Servers.Settings now = tasks.settings();
        // A URL from the command line may hold a password, which must not come onto a projector.
        url.setText((now.postgres().isEmpty() ? now.mysql() : now.postgres())
                .replaceAll("(?i)(?<=[?&])\\w*password=[^&]*&?|(?<=//)[^/@]*@", ""));
        redis.setText(String.join(" ", now.redis()).replaceAll("(?<=//)[^/@ ]*@", ""));
        folder.setText(preferences.serverFolder());
    }

    private Servers.Settings settings() {
        List<String> urls = Stream.of((url.getText() + " " + redis.getText()).split("\\s+"))
                .filter(text -> !text.isEmpty())
                .toList();
        return Servers.Settings.of(urls, password.getText(), tasks.settings().keep(), Programs.usualPath())
                .alsoIn(folder.getText().strip());
    }

    @FXML
    void test() {
        attempt(() -> {});
    }

    @FXML
    void use() {
        attempt(() -> {
            preferences.setServerFolder(folder.getText().strip());
            player.connect(settings());
            close.run();
        });
    }

    private void attempt(Runnable ifItWorks) {
        Servers.Settings settings;
        try {
            settings = settings();
        } catch (BadInputException e) {
            report(String.valueOf(e.getMessage()), true);
            return;
        }
        report("Trying…", false);
        test.setDisable(true);
        tasks.inParallel(
                () -> {
                    try (Servers servers = new Servers(settings)) {
                        ServerCheck sql =
                                settings.mysql().isEmpty() ? ServerCheck.postgres(servers) : ServerCheck.mysql(servers);
                        return settings.redis().isEmpty() ? List.of(sql) : List.of(sql, ServerCheck.redis(servers));
                    }
                },
                found -> {
                    boolean works = found.stream().allMatch(check -> check.state() == ServerCheck.State.OK);
                    report(
                            (works ? "Works: " : "")
                                    + found.stream().map(ServerCheck::words).collect(Collectors.joining(". ")) + ".",
                            !works);
                    if (works) {
                        ifItWorks.run();
                    }
                },
                error -> report(String.valueOf(error.getMessage()).replaceFirst("--\\w+ takes", "This takes"), true));
    }

    private void report(String words, boolean error) {
        test.setDisable(false);
        result.setText(words);
        Views.styleClass(result, "error-text", error);
    }
}
