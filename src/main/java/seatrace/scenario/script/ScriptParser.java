package seatrace.scenario.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;
import seatrace.sql.SqlSummary;

/** Splits a script into statements and backslash commands, and finds the variables in its SQL. */
public final class ScriptParser {
    public static final int MAX_LINES = 1000;

    private static final Pattern VARIABLE = Pattern.compile(":(?:'([\\p{L}_][\\p{L}\\w]*)'|([\\p{L}_][\\p{L}\\w]*))");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([\\p{L}_][\\p{L}\\w]*)?\\$");
    private static final Pattern CAPTION =
            Pattern.compile("--\\s*say(?:\\s+(none|blocked|uncommitted|[0-9A-Z]{4,5}))?:\\s*(.*)");

    private final String text;
    private final List<Script.Line> lines = new ArrayList<>();
    private final Map<String, String> captions = new HashMap<>();
    private final List<BoundSql> joined = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();
    private final StringBuilder jdbc = new StringBuilder();
    private final StringBuilder shown = new StringBuilder();
    private int at;
    private SourceLine here;
    private SourceLine statementStart;

    private ScriptParser(String source, SourceLine start) {
        text = source.replace("\r\n", "\n").replace('\r', '\n');
        here = start;
        statementStart = start;
    }

    /** {@code start} is where the source's first line stands, which for a script inside a scenario is not line 1. */
    public static Script parse(String name, String source, SourceLine start) {
        ScriptParser parser = new ScriptParser(source, start);
        while (parser.at < parser.text.length()) {
            parser.readToken();
        }
        parser.endStep();
        Script script = new Script(name, source, List.copyOf(parser.lines));
        if (script.lines().stream().noneMatch(line -> line.action().isStep())) {
            throw start.error("the script has no statement");
        }
        Commands.checkJumps(script);
        return script;
    }

    private void readToken() {
        char c = text.charAt(at);
        if (text.startsWith("--", at)) {
            Matcher caption = CAPTION.matcher(take(endOfLine()));
            if (caption.matches()) {
                captions.put(
                        requireNonNullElse(caption.group(1), ""),
                        caption.group(2).strip());
            }
        } else if (text.startsWith("/*", at)) {
            take(endOfComment());
            space(" ");
        } else if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
            take(at + 1);
            space(c == '\n' ? "\n" : " ");
        } else if (text.startsWith("\\;", at)) {
            take(at + 2);
            endStatement();
        } else if (c == ';') {
            take(at + 1);
            endStep();
        } else if (c == '\\') {
            readCommand();
        } else {
            if (shown.isEmpty()) {
                statementStart = here;
            }
            readSql(c);
        }
    }

    private void readSql(char c) {
        if (c == '\'' || c == '"' || c == '`') {
            copy(endOfQuote(c));
        } else if (text.startsWith("::", at)) {
            copy(at + 2);
        } else if (c == ':' && ahead(VARIABLE) != null) {
            Matcher variable = requireNonNull(ahead(VARIABLE));
            String name =
                    requireNonNullElse(variable.group(1), variable.group(2)).toLowerCase(Locale.ROOT);
            take(variable.end());
            parameters.add(name);
            jdbc.append('?');
            shown.append(':').append(name);
        } else if (c == '$' && !followsWord(at) && ahead(DOLLAR_QUOTE) != null) {
            String tag = requireNonNull(ahead(DOLLAR_QUOTE)).group();
            int close = text.indexOf(tag, at + tag.length());
            if (close < 0) {
                throw here.error("this " + tag + " quote is never closed");
            }
            copy(close + tag.length());
        } else {
            if (c == '?' || (c == '$' && !followsWord(at))) {
                refusePlaceholder();
            }
            if (c == '?') {
                // Doubled, the driver passes it on as an operator.
                jdbc.append('?');
            }
            copy(at + 1);
        }
    }

    private void refusePlaceholder() {
        Placeholders.at(shown, CharBuffer.wrap(text, at, text.length())).ifPresent(placeholder -> {
            throw here.error(
                    placeholder
                            + " is a placeholder that nothing fills in; write :name in its place, and give it a value under 'vars'");
        });
    }

    private void readCommand() {
        if (!shown.isEmpty() || !joined.isEmpty()) {
            throw statementStart.error("this statement needs a ; before the command on line " + here.line());
        }
        SourceLine place = here;
        String command = take(endOfLine()).replaceFirst("\\s--.*", "").replaceFirst("[;\\s]+$", "");
        add(place, command, Commands.parse(command, place));
    }

    private void endStatement() {
        if (!shown.isEmpty()) {
            joined.add(new BoundSql(
                    jdbc.toString().strip(),
                    List.copyOf(parameters),
                    shown.toString().strip(),
                    statementStart,
                    SqlSummary.of(shown.toString())));
        }
        jdbc.setLength(0);
        shown.setLength(0);
        parameters.clear();
    }

    private void endStep() {
        endStatement();
        if (!joined.isEmpty()) {
            String all = joined.stream().map(BoundSql::shown).collect(Collectors.joining("; "));
            add(joined.get(0).place(), all, new Action.Sql(List.copyOf(joined), Action.Sql.Part.WHOLE));
            joined.clear();
        }
    }

    private void add(SourceLine place, String shownText, Action action) {
        if (lines.size() == MAX_LINES) {
            throw place.error("a script can have at most " + MAX_LINES + " statements and commands");
        }
        lines.add(new Script.Line(place, shownText, Map.copyOf(captions), action));
        if (action.isStep()) {
            captions.clear();
        }
    }

    private int endOfLine() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private int endOfComment() {
        int depth = 0;
        int i = at;
        while (i < text.length()) {
            int change = text.startsWith("/*", i) ? 1 : text.startsWith("*/", i) ? -1 : 0;
            depth += change;
            i += change == 0 ? 1 : 2;
            if (depth == 0) {
                return i;
            }
        }
        throw here.error("this /* comment is never closed");
    }

    private int endOfQuote(char quote) {
        boolean escapes = quote == '\'' && at > 0 && "eE".indexOf(text.charAt(at - 1)) >= 0 && !followsWord(at - 1);
        int i = at + 1;
        while (i < text.length()) {
            char c = text.charAt(i);
            boolean doubled = c == quote && i + 1 < text.length() && text.charAt(i + 1) == quote;
            if (c == quote && !doubled) {
                return i + 1;
            }
            i += doubled || (escapes && c == '\\') ? 2 : 1;
        }
        throw here.error("this " + quote + " quote is never closed");
    }

    private boolean followsWord(int index) {
        return index > 0 && Character.isJavaIdentifierPart(text.charAt(index - 1));
    }

    private @Nullable Matcher ahead(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private void space(String forServer) {
        if (!shown.isEmpty()) {
            jdbc.append(forServer);
            if (shown.charAt(shown.length() - 1) != ' ') {
                shown.append(' ');
            }
        }
    }

    private void copy(int end) {
        String token = take(end);
        jdbc.append(token);
        shown.append(token.replace('\n', ' '));
    }

    private String take(int end) {
        String token = text.substring(at, end);
        at = end;
        int breaks = (int) token.chars().filter(c -> c == '\n').count();
        here = breaks == 0 ? here : here.down(breaks);
        return token;
    }
}
