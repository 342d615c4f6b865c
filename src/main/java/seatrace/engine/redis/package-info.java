/** Redis: private servers, and a race's keys on them. */
package seatrace.engine.redis;
