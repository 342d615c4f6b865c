/** A picture as plain data, with keys that last from frame to frame, and what differs between two of them. */
package seatrace.draw.scene;
