package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/**
 * The code of a function, a procedure or a trigger, and the places in it where another client can come between two of its
 * statements. It reads PL/pgSQL, MySQL's compound statements, and plain SQL.
 */
public final class RoutineBody {
    private static final Set<String> ALWAYS_SHARED = Set.of("execute", "open", "fetch", "commit", "get_lock");
    private static final Set<String> ABOUT_LAST_STATEMENT = Set.of("row_count", "found_rows");

    /**
     * Just before a statement that uses a table or a lock.
     *
     * @param followsRead whether a declaration has already read a table
     */
    public record Place(int offset, String statement, boolean followsRead) {}

    private final String text;
    private final boolean mysql;
    private final Set<String> shared;
    private final List<SqlToken> tokens = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private boolean complete = true;
    private boolean declarationRead;

    /** {@code shared} are the names, in lower case, through which code reaches what other clients see. */
    public RoutineBody(String text, Dialect dialect, Set<String> shared) {
        this.text = text;
        this.shared = shared;
        mysql = dialect == Dialect.MYSQL;
        for (SqlToken token : SqlToken.split(text, dialect)) {
            // Stored code has no :variables, so this is a label's colon with a word after it.
            if (token.type() == SqlToken.Type.VARIABLE) {
                tokens.add(new SqlToken(SqlToken.Type.SIGN, ":", token.start(), token.start() + 1));
                tokens.add(new SqlToken(
                        SqlToken.Type.WORD, token.text().toLowerCase(Locale.ROOT), token.start() + 1, token.end()));
            } else {
                tokens.add(token);
            }
        }
        for (int i = 0; i < tokens.size(); ) {
            i = readStatement(i);
        }
    }

    /** False if it uses a table where no statement can be put first, as in the condition of an ELSIF or a WHILE. */
    public boolean isComplete() {
        return complete;
    }

    /** The code with a statement put in at each place. Its lines keep their numbers. */
    public String with(Function<Place, String> statement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Place place : places) {
            result.append(text, copied, place.offset())
                    .append(statement.apply(place))
                    .append("; ");
            copied = place.offset();
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** Reads a simple statement, or the head of a compound one. Returns where the next begins. */
    private int readStatement(int from) {
        int i = from
                + (at(from).is("<") && at(from + 1).is("<")
                        ? 5
                        : mysql && at(from + 1).is(":") && !at(from + 2).is("=") ? 2 : 0);
        String keyword = at(i).type() == SqlToken.Type.WORD || at(i).type() == SqlToken.Type.SIGN ? at(i).text() : "";
        return switch (keyword) {
            case "#" -> i + 3;
            case "begin" -> i + (at(i + 1).is("atomic") ? 2 : 1);
            case "loop", "repeat", "else", "exception", ";" -> i + 1;
            case "declare" -> {
                int end = find(i, mysql ? Set.of("begin", ";") : Set.of("begin"));
                declarationRead |= touches(i, end) && !hasAny(i, end, Set.of("cursor", "rowtype", "type", "handler"));
                yield end;
            }
            case "if", "case" -> note(from, find(i, Set.of("then")));
            case "for", "foreach" -> note(from, find(i, Set.of("loop")));
            case "while" -> passCondition(i, find(i, Set.of("loop", "do")));
            case "elsif", "elseif", "when" -> passCondition(i, find(i, Set.of("then")));
            case "until" -> passCondition(i, find(i, Set.of(";")));
            case "end" -> find(i, Set.of(";")) + 1;
            default -> note(from, find(i, Set.of(";")));
        };
    }

    private int note(int from, int end) {
        if (touches(from, end) && !hasAny(from, end, ABOUT_LAST_STATEMENT)) {
            int start = at(from).start();
            places.add(new Place(
                    start, text.substring(start, at(end - 1).end()).replaceAll("\\s+", " "), declarationRead));
            declarationRead = false;
        }
        return end + 1;
    }

    private int passCondition(int from, int end) {
        complete &= !touches(from, end);
        return end + 1;
    }

    /** The first of these after {@code from} that is outside any CASE expression; or the end. */
    private int find(int from, Set<String> ends) {
        int cases = 0;
        int i = from + 1;
        for (; i < tokens.size() && !(at(i).isAny(ends) && (cases <= 0 || at(i).is(";"))); i++) {
            cases += at(i).is("case") ? 1 : at(i).is("end") ? -1 : 0;
        }
        return i;
    }

    private boolean touches(int from, int end) {
        return hasAny(from, end, ALWAYS_SHARED)
                || tokens.subList(from, end).stream()
                        .filter(SqlToken::isName)
                        .map(name -> name.text().toLowerCase(Locale.ROOT))
                        .anyMatch(name -> shared.contains(name) || name.matches("pg_(try_)?advisory_.*"));
    }

    private boolean hasAny(int from, int end, Set<String> words) {
        return tokens.subList(from, end).stream().anyMatch(token -> token.isAny(words));
    }

    private SqlToken at(int index) {
        return SqlToken.at(tokens, index);
    }
}
