/** A learner's way through a path: the place, the predictions, and the questions that come back. */
package seatrace.app.path;
