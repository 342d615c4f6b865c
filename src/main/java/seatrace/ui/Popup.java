package seatrace.ui;

import java.util.function.Function;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import org.controlsfx.control.PopOver;
import org.jspecify.annotations.Nullable;

/** A panel that drops from a button. It is built when first opened, to keep the launch quick. */
final class Popup {
    private final Button owner;
    private final Function<Popup, Parent> build;
    private @Nullable PopOver popOver;

    Popup(Button owner, Function<Popup, Parent> build) {
        this.owner = owner;
        this.build = build;
    }

    void toggle() {
        if (popOver != null && popOver.isShowing()) {
            hide();
            return;
        }
        PopOver fresh = new PopOver(build.apply(this));
        popOver = fresh;
        fresh.setDetachable(false);
        fresh.setAnimated(false);
        fresh.setArrowSize(0);
        fresh.setCornerRadius(0);
        boolean onTheRight = owner.localToScene(0, 0).getX() > owner.getScene().getWidth() / 2;
        fresh.setArrowLocation(onTheRight ? PopOver.ArrowLocation.TOP_RIGHT : PopOver.ArrowLocation.TOP_LEFT);
        fresh.getRoot().getStylesheets().addAll(owner.getScene().getStylesheets());
        fresh.show(owner, -4);
    }

    void hide() {
        if (popOver != null) {
            popOver.hide(javafx.util.Duration.ZERO);
        }
    }
}
