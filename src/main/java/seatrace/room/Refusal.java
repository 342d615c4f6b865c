package seatrace.room;

/** Why a phone's request was not carried out, in words for its owner. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String words) {
        super(words, null, false, false);
    }
}
