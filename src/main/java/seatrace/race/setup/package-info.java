/** What a race runs on: its schema, the fans' pool, its other servers, its rules and its clock. */
package seatrace.race.setup;
