package seatrace.ui.canvas;

import seatrace.app.talk.Page;

/** A whole picture, such as a slide, as large as its room allows. */
public final class PageView extends Surface {
    public PageView(String id) {
        setId(id);
        setMinSize(0, 0);
    }

    public void paint(Page page) {
        paint(page, page.picture().scale(getWidth(), getHeight()));
    }
}
