/** The help in the window: the pages of {@code docs/} as topics, the search through them, and the glossary's terms. */
package seatrace.app.help;
