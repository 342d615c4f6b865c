package seatrace.sql;

import java.util.Locale;
import java.util.regex.Pattern;
import seatrace.io.SourceLine;

/** Splits by psql's rules. */
final class PostgresSplitter extends StatementSplitter {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\w][\\p{L}\\w$]*+");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([\\p{L}_][\\p{L}\\w]*+)?\\$");
    private static final Pattern LINE = Pattern.compile("[^\\n]*+");
    private static final Pattern ROUTINE = SetupStatement.pattern("create (or replace )?(function|procedure) ");
    private static final Pattern COPY_IN = SetupStatement.pattern("copy .*\\bfrom stdin\\b");

    private int parentheses;
    /** The BEGIN ATOMIC body and the CASEs in it that are still open. */
    private int blocks;

    PostgresSplitter(String source, SourceLine place) {
        super(source, place);
    }

    @Override
    void readToken() {
        char c = peek();
        String word = ahead(WORD);
        String dollarQuote = c == '$' ? ahead(DOLLAR_QUOTE) : "";
        if (!word.isEmpty()) {
            readWord(word.toLowerCase(Locale.ROOT), word.length());
        } else if (sees("--")) {
            skip(ahead(LINE).length());
        } else if (sees("/*")) {
            skipComment(true);
        } else if (c == '\'' || c == '"') {
            keep(quoteLength(false));
        } else if (!dollarQuote.isEmpty()) {
            keep(lengthThrough(dollarQuote, dollarQuote.length()));
        } else if (c == '\\' && !inStatement()) {
            keep(ahead(LINE).length());
            endStatement(null);
        } else if (c == ';' && parentheses <= 0 && blocks == 0) {
            skip(1);
            parentheses = 0;
            endStatement(codeStartsWith(COPY_IN) ? readRows() : null);
        } else {
            parentheses += c == '(' ? 1 : c == ')' ? -1 : 0;
            keep(1);
        }
    }

    private void readWord(String word, int length) {
        keep(length);
        if (word.equals("e") && sees("'")) {
            keep(quoteLength(true));
        } else if (parentheses == 0 && blocks > 0) {
            blocks += word.equals("case") ? 1 : word.equals("end") ? -1 : 0;
        } else if (parentheses == 0 && word.equals("atomic") && codeStartsWith(ROUTINE) && !sees("(")) {
            blocks = 1;
        }
    }

    private String readRows() {
        skip(lengthThrough("\n", 0));
        StringBuilder rows = new StringBuilder();
        while (!atEnd()) {
            String line = skip(lengthThrough("\n", 0));
            if (line.stripTrailing().equals("\\.")) {
                break;
            }
            rows.append(line);
        }
        return rows.toString();
    }
}
