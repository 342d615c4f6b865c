/** The ticket sale: its three tables, what their rows mean, and the ways in which a buyer is let down. A race can do without it. */
package seatrace.race.ticketing;
