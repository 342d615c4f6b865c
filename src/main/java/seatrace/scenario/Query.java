package seatrace.scenario;

import seatrace.io.SourceLine;

/** SQL that a scenario gives us to run as it is. */
public record Query(String sql, SourceLine place) {}
