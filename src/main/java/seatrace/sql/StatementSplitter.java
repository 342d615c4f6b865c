package seatrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import seatrace.io.SourceLine;

/**
 * Splits SQL into statements, as a server's own client does. It refuses nothing: a quote that is never closed runs to
 * the end, and the server says what is wrong with it.
 */
public final class StatementSplitter {
    private static final Pattern COPY_IN = SetupStatement.pattern("copy .*\\bfrom stdin\\b");
    private static final Pattern DELIMITER = SetupStatement.pattern("delimiter[ \\t]++(\\S++)");

    /** The fields are those of a {@link SetupStatement}. */
    private record Piece(
            int start, int end, String code, @Nullable String rows) {}

    private final String text;
    private final Dialect dialect;
    /** Only a client knows DELIMITER, backslash commands and the rows after a COPY. */
    private final boolean asClient;

    private final SqlLexer lexer;
    private final List<Piece> pieces = new ArrayList<>();
    private final StringBuilder code = new StringBuilder();
    private Nesting nesting;
    private String delimiter = ";";
    private int start = -1;
    private int end;

    private StatementSplitter(String text, Dialect dialect, boolean asClient) {
        this.text = text;
        this.dialect = dialect;
        this.asClient = asClient;
        lexer = new SqlLexer(text, dialect);
        nesting = new Nesting(dialect);
    }

    /** The statements that a server finds in one message. */
    public static List<String> statementsIn(String sql, Dialect dialect) {
        return new StatementSplitter(sql, dialect, false)
                .split().stream()
                        .map(piece -> sql.substring(piece.start(), piece.end()))
                        .toList();
    }

    /** The statements that psql or mysql would send for a file. */
    static List<SetupStatement> statementsIn(Setup.Part part, Dialect dialect) {
        String text = part.sql().replace("\r\n", "\n").replace('\r', '\n');
        List<SetupStatement> statements = new ArrayList<>();
        SourceLine place = part.place();
        int counted = 0;
        for (Piece piece : new StatementSplitter(text, dialect, true).split()) {
            place = place.down((int) text.substring(counted, piece.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count());
            counted = piece.start();
            String sql = text.substring(piece.start(), piece.end());
            statements.add(new SetupStatement(sql, piece.code(), piece.rows(), place, SqlSummary.of(sql, dialect)));
        }
        return statements;
    }

    private List<Piece> split() {
        while (lexer.hasNext()) {
            if (asClient && start < 0 && readCommand()) {
                continue;
            }
            boolean nested = lexer.isInVersionedComment() || (delimiter.equals(";") && nesting.isOpen());
            if (text.startsWith(delimiter, lexer.position()) && !nested) {
                lexer.moveTo(lexer.position() + delimiter.length());
                boolean copiesIn = asClient
                        && dialect == Dialect.POSTGRES
                        && COPY_IN.matcher(code).lookingAt();
                endStatement(copiesIn ? readRows() : null);
            } else {
                readToken();
            }
        }
        endStatement(null);
        return pieces;
    }

    /** Reads what the client takes for itself between two statements, if that comes next. */
    private boolean readCommand() {
        int at = lexer.position();
        if (dialect == Dialect.POSTGRES) {
            if (text.charAt(at) == '\\') {
                lexer.moveTo(lexer.endOfLine());
                keep(at, lexer.position(), text.substring(at, lexer.position()));
                endStatement(null);
            }
        } else if (text.startsWith("--", at)) {
            lexer.moveTo(lexer.endOfLine());
        } else {
            Matcher command = DELIMITER.matcher(text).region(at, text.length());
            if (command.lookingAt()) {
                delimiter = command.group(1);
                lexer.moveTo(command.end());
            }
        }
        return lexer.position() > at;
    }

    private void readToken() {
        SqlToken token = lexer.next();
        String written = token.in(text);
        // To MySQL, END$$ would be one word.
        int cut = token.type() == SqlToken.Type.WORD ? written.indexOf(delimiter) : -1;
        if (cut > 0) {
            written = written.substring(0, cut);
            lexer.moveTo(token.start() + cut);
        }
        if (token.isCode()) {
            nesting.pass(token);
            boolean emptied = dialect == Dialect.MYSQL && token.isString();
            keep(token.start(), lexer.position(), emptied ? "''" : written.replace('\n', ' '));
        } else if (token.type() == SqlToken.Type.DIRECTIVE) {
            keep(token.start(), token.end(), "");
        }
    }

    /** Adds text to the statement, which reads as {@code asCode}. */
    private void keep(int from, int to, String asCode) {
        if ((from > end || asCode.isEmpty()) && !code.isEmpty() && code.charAt(code.length() - 1) != ' ') {
            code.append(' ');
        }
        code.append(asCode);
        start = start < 0 ? from : start;
        end = to;
    }

    private void endStatement(@Nullable String rows) {
        if (!code.isEmpty()) {
            pieces.add(new Piece(start, end, code.toString().strip(), rows));
        }
        start = -1;
        code.setLength(0);
        nesting = new Nesting(dialect);
    }

    private String readRows() {
        takeLine();
        StringBuilder rows = new StringBuilder();
        String line = takeLine();
        while (!line.isEmpty() && !line.stripTrailing().equals("\\.")) {
            rows.append(line);
            line = takeLine();
        }
        return rows.toString();
    }

    /** With its line break, so it is empty only at the end of the text. */
    private String takeLine() {
        int from = lexer.position();
        lexer.moveTo(Math.min(text.length(), lexer.endOfLine() + 1));
        return text.substring(from, lexer.position());
    }
}
