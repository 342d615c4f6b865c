package seatrace.race.fans;

/**
 * A fan as it stood at one instant, for other threads to read.
 *
 * @param serial differs after every change of status
 * @param selfDriven whether it takes each step without being told
 * @param queuedWithConnection whether it waits for the pool while it keeps another connection
 */
public record FanView(
        String name,
        FanRole role,
        FanStatus status,
        long serial,
        boolean selfDriven,
        boolean frozen,
        boolean queuedWithConnection) {
    public boolean canStep() {
        return !frozen && status.isBetweenSteps();
    }

    public boolean hasEnded() {
        return status == FanStatus.ENDED;
    }
}
