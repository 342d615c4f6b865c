/** Work in the background, and the messages that the window shows about it. */
package seatrace.app.tasks;
