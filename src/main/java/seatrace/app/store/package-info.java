/** What is kept between launches: settings, challenge progress and drafts. */
package seatrace.app.store;
