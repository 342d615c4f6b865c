/** What every drawing is made with: geometry, colours, text styles, the spacing scale and the Painter interface. */
package seatrace.draw.paint;
