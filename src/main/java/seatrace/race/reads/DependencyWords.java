package seatrace.race.reads;

import seatrace.trace.Header;

/** The sentences on the arrows. */
final class DependencyWords {
    private final Header header;

    DependencyWords(Header header) {
        this.header = header;
    }

    String of(Sight.Effect effect) {
        String reader = effect.read().step().fan();
        String writer = effect.by().last().fan();
        String saw = effect.saw().words();
        Result withWrite = effect.seen() ? effect.saw() : effect.other();
        Write write = effect.writes().get(effect.writes().size() - 1);
        // Then the answer is the row's own value, and not a count or a sum.
        boolean ownValue = write.isUpdate()
                && effect.writes().stream().map(Write::row).distinct().count() == 1
                && effect.saw().count() == 1
                && effect.other().count() == 1
                && !effect.read().sql().summary().calls().stream()
                        .anyMatch(call -> call.matches("count|sum|avg|min|max|exists"))
                && write.change().after().values().containsAll(withWrite.rows().get(0));
        String read = reader
                + (effect.saw().count() == 0
                        ? " found no row"
                        : " read " + (ownValue && isNamed(write) ? name(write) + " as " : "") + saw);
        if (effect.seen()) {
            return read + " after " + writer + (ownValue ? " wrote it" : "'s write");
        }
        return read + " before " + writer
                + (ownValue
                        ? " wrote " + withWrite.words()
                        : effect.saw().count() == 0
                                ? " wrote one"
                                : withWrite.count() == 0 || withWrite.words().equals(saw)
                                        ? " changed it"
                                        : " made it " + withWrite.words());
    }

    String of(Write earlier, Write later) {
        return earlier.step().fan() + " wrote " + (isNamed(later) ? name(later) + " " : "") + "before "
                + later.step().fan() + " did";
    }

    private boolean isNamed(Write write) {
        return !header.isCounter(write.row()) && !write.table().keyColumns().isEmpty();
    }

    private String name(Write write) {
        return header.nameOf(write.row());
    }
}
