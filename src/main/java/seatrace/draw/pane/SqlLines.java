package seatrace.draw.pane;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;

/** SQL broken into lines of code. A line that goes on with a statement begins with an indent. */
public final class SqlLines {
    private static final String INDENT = "  ";
    private static final Pattern CLAUSE =
            Pattern.compile("(?i)(?<=[;,]) | (?=(FROM|SET|WHERE|AND|OR|VALUES|ORDER|FOR|RETURNING)\\b)");

    private SqlLines() {}

    /** In at most {@code most} lines: by clause if that fits, then filling each line, and only then shortened. */
    public static List<String> within(PaneBrush brush, String sql, double width, int most) {
        List<String> byClause = wrap(brush, sql, width, most + 1);
        if (byClause.size() <= most) {
            return byClause;
        }
        List<String> filled = brush.wrap(sql, TextStyle.CODE, width, most + 1);
        for (double share = 1; filled.size() > most && share > 0.5; share -= 0.1) {
            filled = brush.wrap(FanWords.shorten(brush, sql, width * most * share), TextStyle.CODE, width, most + 1);
        }
        return filled.size() <= most ? filled : brush.wrap(sql, TextStyle.CODE, width, most);
    }

    /** Split where a person would break it. */
    public static List<String> clauses(String sql) {
        return List.of(CLAUSE.split(sql, 40));
    }

    /** Returns where the line ends. */
    public static double draw(PaneBrush brush, String line, double x, double middle, Tone tone) {
        return brush.text(
                line.strip(),
                x + (line.startsWith(INDENT) ? brush.width(INDENT, TextStyle.CODE) : 0),
                middle,
                TextStyle.CODE,
                tone);
    }

    /** Breaks SQL where a person would: between statements and before a clause, and only then at any space. */
    public static List<String> wrap(PaneBrush brush, String sql, double width, int most) {
        List<String> rows = new ArrayList<>();
        String row = "";
        for (String clause : clauses(sql)) {
            if (!row.isEmpty() && brush.width(row + " " + clause, TextStyle.CODE) <= width) {
                row += " " + clause;
                continue;
            }
            String indent = row.isEmpty() || row.endsWith(";") ? "" : INDENT;
            if (!row.isEmpty()) {
                rows.add(row);
            }
            List<String> pieces = brush.wrap(clause, TextStyle.CODE, width - brush.width(INDENT, TextStyle.CODE), most);
            row = indent + pieces.get(0);
            for (String piece : pieces.subList(1, pieces.size())) {
                rows.add(row);
                row = INDENT + piece;
            }
        }
        rows.add(row);
        return rows;
    }
}
