/** Runs the fans. A {@code FanDriver} decides what a fan sends, and the {@code FanScheduler} decides when, and on which thread and connection. */
package seatrace.race.fans;
