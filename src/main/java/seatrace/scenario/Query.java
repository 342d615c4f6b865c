package seatrace.scenario;

import seatrace.io.Place;

/** SQL that a scenario gives us to run as it is. */
public record Query(String sql, Place place) {}
