package seatrace.trace.history;

import java.util.List;
import seatrace.io.Words;

/**
 * A question with choices, as the room knows it at one moment.
 *
 * @param step the step that asks it, which tells it from the race's other questions
 * @param revealed whether the answer is on show
 * @param votes how many people voted for each choice; empty unless the speaker has shown a tally
 * @param right the choices that came true; empty until it is revealed, and then if none did
 */
public record Question(
        int step, String text, List<String> choices, boolean revealed, List<Integer> votes, List<String> right) {
    /** What to call a choice by. It is no capital in a circle, as that is a fan's badge. */
    public static String mark(int choice) {
        return Character.toString('a' + choice) + ")";
    }

    /** What stands before the evidence in the caption that reveals these right choices. */
    public static String announcement(List<String> right) {
        String answer = right.isEmpty() ? "None of these" : Words.list(right);
        return "Answer: " + answer + (answer.matches(".*[.!?]") ? " " : ". ");
    }
}
