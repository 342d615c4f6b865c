package seatrace.scenario;

import java.nio.file.Path;
import java.util.List;

/**
 * What a speaker goes through, in order.
 *
 * @param isPath whether it is for a learner, who answers its questions and whose place is remembered
 */
public record Talk(String title, List<Part> parts, boolean isPath) {
    public Talk(String title, List<Part> parts) {
        this(title, parts, false);
    }

    /**
     * One entry of a talk's file.
     *
     * @param notes for the speaker; may be empty
     * @param files the user's own lessons and scripts that it names
     */
    public record Part(String title, String notes, List<Segment> segments, List<Path> files) {}

    public List<Segment> segments() {
        return parts.stream().flatMap(part -> part.segments().stream()).toList();
    }

    /** The index of the part that has the segment of this index. */
    public int partOf(int segment) {
        int part = 0;
        for (int end = parts.get(0).segments().size();
                end <= segment;
                end += parts.get(part).segments().size()) {
            part++;
        }
        return part;
    }

    public int firstSegmentOf(int part) {
        return parts.subList(0, part).stream()
                .mapToInt(each -> each.segments().size())
                .sum();
    }

    /** A lesson by itself. */
    public static Talk of(Lesson lesson) {
        return new Talk(lesson.title(), List.of(new Part(lesson.title(), "", Segment.of(lesson), List.of())));
    }

    /** One variant by itself. */
    public static Talk of(Lesson lesson, Lesson.Variant variant) {
        Segment only = new Segment.Variant(lesson, variant);
        return new Talk(only.title(), List.of(new Part(only.title(), "", List.of(only), List.of())));
    }
}
