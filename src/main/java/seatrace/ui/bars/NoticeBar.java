package seatrace.ui.bars;

import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import seatrace.app.tasks.Job;
import seatrace.app.tasks.Notices;
import seatrace.ui.controls.Views;

/** The one message, or the running job, with its buttons. */
public final class NoticeBar extends HBox {
    private final Notices notices;
    private final Label text = new Label();
    private final ProgressBar progress = new ProgressBar();
    private final Button offer = new Button();
    private final Button close = new Button();

    public NoticeBar(Notices notices) {
        this.notices = notices;
        setId("notice");
        getStyleClass().add("notice");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        text.setId("noticeText");
        text.setWrapText(true);
        text.setMinHeight(USE_PREF_SIZE);
        progress.setId("noticeProgress");
        offer.setId("noticeOffer");
        offer.getStyleClass().add("primary");
        offer.setMinWidth(USE_PREF_SIZE);
        offer.setOnAction(event -> notices.accept());
        close.setId("noticeClose");
        close.setMinWidth(USE_PREF_SIZE);
        close.setOnAction(event -> notices.job().ifPresentOrElse(Job::cancel, notices::dismiss));
        getChildren().addAll(text, progress, offer, close);
    }

    /** While presenting, the buttons name their keys. */
    public void refresh(boolean presenting) {
        Optional<Job> job = notices.job();
        Views.say(text, job.map(Job::title).orElse(notices.text()));
        Views.show(this, !text.getText().isEmpty());
        Views.styleClass(this, "error", job.isEmpty() && notices.isError());
        Views.show(progress, job.isPresent());
        progress.setProgress(job.map(Job::share).orElse(0.0));
        Optional<Notices.Offer> offered = notices.offer().filter(found -> job.isEmpty());
        Views.show(offer, offered.isPresent());
        offer.setText(offered.map(found -> found.label() + (presenting ? " (Enter)" : ""))
                .orElse(""));
        Views.show(close, !presenting || job.isPresent() || notices.isError());
        close.setText((job.isPresent() || offered.isPresent() ? "Cancel" : "Close")
                + (presenting && job.isEmpty() ? " (Esc)" : ""));
    }
}
