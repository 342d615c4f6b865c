/** The goals of "Be a fan": what each asks, how it is judged, and what to click next. */
package seatrace.app.goals;
