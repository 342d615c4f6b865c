package seatrace.app.tools;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.engine.TableOutline;
import seatrace.io.BadInputException;

/** psql's {@code \d} and {@code \dt}, for either engine. {@code name} is empty to list everything. */
public record Describe(boolean tablesOnly, String name) {
    private static final Pattern COMMAND = Pattern.compile("\\\\d(t?)\\+?(?:\\s+(.*?))?\\s*;?");

    /** Empty for text that is no backslash command. Any other backslash command is bad input. */
    public static Optional<Describe> parse(String typed) {
        if (!typed.startsWith("\\")) {
            return Optional.empty();
        }
        Matcher command = COMMAND.matcher(typed);
        if (!command.matches()) {
            throw new BadInputException(
                    "Type one SQL statement, or \\d to list the tables, or \\d and a table's name.");
        }
        return Optional.of(new Describe(!command.group(1).isEmpty(), requireNonNullElse(command.group(2), "")));
    }

    /** The answer, in lines of at most {@code width} characters where it can be. */
    public String answer(List<TableOutline> tables, int width) {
        List<TableOutline> found = tables.stream().filter(this::asksFor).toList();
        if (found.isEmpty()) {
            return name.isEmpty() ? "There are no tables." : "There is no table " + name + ". \\d lists them.";
        }
        if (tablesOnly || name.isEmpty()) {
            return Transcript.table(
                    List.of("name", "type", "columns"),
                    found.stream()
                            .map(table -> List.of(
                                    table.name(),
                                    table.kind(),
                                    table.columns().stream()
                                            .map(column -> column.get(0))
                                            .collect(Collectors.joining(", "))))
                            .toList(),
                    width);
        }
        return found.stream()
                .map(table -> table.kind() + " " + table.name() + "\n"
                        + Transcript.table(List.of("column", "type", "nullable"), table.columns(), width)
                        + table.keys().stream().map(key -> "\n" + key).collect(Collectors.joining()))
                .collect(Collectors.joining("\n\n"));
    }

    private boolean asksFor(TableOutline table) {
        if (tablesOnly && !table.kind().equals("table")) {
            return false;
        }
        String bare = name.replaceAll("[\"`]", "").replaceFirst("^public\\.", "");
        String pattern = Stream.of(bare.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        boolean quoted = name.contains("\"") || name.contains("`");
        return name.isEmpty() || table.name().matches((quoted ? "" : "(?iu)") + pattern);
    }
}
