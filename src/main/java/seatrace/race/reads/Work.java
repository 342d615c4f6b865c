package seatrace.race.reads;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the journal holds at one instant. An attempt's or a transaction's id is its index.
 *
 * @param oldestUnanswered when the oldest statement that is still under way was sent
 * @param unchecked what the journal has missed, or empty
 */
record Work(
        List<Attempt> attempts,
        List<Transaction> transactions,
        List<Read> reads,
        @Nullable Refusal refusal,
        long oldestUnanswered,
        String unchecked) {
    Attempt attemptOf(Transaction transaction) {
        return attempts.get(transaction.attempt());
    }

    Transaction transactionOf(Read read) {
        return transactions.get(read.transaction());
    }

    /** Those with a write, of other attempts than the read's. */
    Stream<Transaction> otherWriters(Read read) {
        return transactions.stream()
                .filter(other ->
                        other.attempt() != read.attempt() && !other.writes().isEmpty());
    }

    boolean isLatest(Attempt attempt) {
        return attempts.stream()
                .skip(attempt.id() + 1L)
                .noneMatch(later -> later.fan().equals(attempt.fan()));
    }

    /** The attempt's committed writes. */
    Stream<Write> committedBy(int attempt) {
        return transactions.stream()
                .filter(each -> each.attempt() == attempt && each.isCommitted())
                .flatMap(each -> each.writes().stream());
    }
}
