package seatrace.ui.bars;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Control;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import seatrace.ui.controls.Views;

/**
 * A lesson's variants side by side, as many as fit. The rest are in a menu at the end, which takes the name of the chosen
 * one if that is among them.
 */
final class VariantStrip extends Region {
    private static final double GAP_EM = 0.3;

    private final IntConsumer open;
    private final MenuButton rest = new MenuButton();
    private List<String> labels = List.of();
    private List<ToggleButton> buttons = List.of();
    private int chosen = -1;
    private int inSight;

    VariantStrip(IntConsumer open) {
        this.open = open;
        setId("variants");
        setAccessibleText("Variants");
        rest.setId("moreVariants");
        rest.setMnemonicParsing(false);
        rest.setAccessibleHelp("The other variants");
        rest.setOnShowing(event -> rest.getItems()
                .setAll(IntStream.range(inSight, labels.size())
                        .mapToObj(i -> Views.item(labels.get(i), () -> open.accept(i)))
                        .toList()));
        getChildren().add(rest);
    }

    /** {@code selected} is -1 if the race is none of the variants. */
    void refresh(List<String> names, int selected) {
        if (!names.equals(labels)) {
            labels = names;
            buttons = IntStream.range(0, names.size())
                    .mapToObj(i -> Views.toggle(names.get(i), () -> open.accept(i)))
                    .toList();
            getChildren().setAll(buttons);
            getChildren().add(rest);
        }
        for (int i = 0; i < buttons.size(); i++) {
            buttons.get(i).setSelected(i == selected);
        }
        if (selected != chosen) {
            chosen = selected;
            requestLayout();
        }
        rest.setText(chosen >= inSight ? labels.get(chosen) : (labels.size() - inSight) + " more");
        Views.styleClass(rest, "primary", chosen >= inSight);
    }

    @Override
    protected double computeMinWidth(double height) {
        return 0;
    }

    /** The width in which all of them fit. */
    @Override
    protected double computePrefWidth(double height) {
        double gap = GAP_EM * rest.getFont().getSize();
        return buttons.stream()
                .mapToDouble(button -> snapSizeX(button.prefWidth(-1)) + gap)
                .sum();
    }

    @Override
    protected double computePrefHeight(double width) {
        return rest.prefHeight(-1);
    }

    @Override
    protected void layoutChildren() {
        double em = rest.getFont().getSize();
        double gap = GAP_EM * em;
        // The menu is given a fixed room, so that no button comes or goes when the menu changes its name.
        inSight = fitting(getWidth() + gap, gap) == buttons.size() ? buttons.size() : fitting(getWidth() - 7 * em, gap);
        double x = 0;
        for (int i = 0; i < buttons.size(); i++) {
            buttons.get(i).setVisible(i < inSight);
            x = i < inSight ? place(buttons.get(i), x) + gap : x;
        }
        rest.setVisible(inSight < buttons.size());
        place(rest, x);
    }

    private int fitting(double room, double gap) {
        double used = 0;
        for (int i = 0; i < buttons.size(); i++) {
            used += snapSizeX(buttons.get(i).prefWidth(-1)) + gap;
            if (used > room) {
                return i;
            }
        }
        return buttons.size();
    }

    /** Returns its right edge. */
    private double place(Control control, double x) {
        double width = Math.max(0, Math.min(snapSizeX(control.prefWidth(-1)), getWidth() + 1 - x));
        layoutInArea(control, x, 0, width, getHeight(), 0, HPos.LEFT, VPos.CENTER);
        return x + width;
    }
}
