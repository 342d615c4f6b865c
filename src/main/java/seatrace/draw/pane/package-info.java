/** What all panes of a race share: their brush, the selection and zoom, a text grid, and the wording of a fan's state. */
package seatrace.draw.pane;
