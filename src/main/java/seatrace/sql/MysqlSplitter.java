package seatrace.sql;

import java.util.Locale;
import java.util.regex.Pattern;
import seatrace.io.SourceLine;

/** Splits by the mysql client's rules, and also keeps a routine's BEGIN … END whole where no DELIMITER was set. */
final class MysqlSplitter extends StatementSplitter {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\w]++");
    private static final Pattern LINE_COMMENT = Pattern.compile("(#|--(?=\\s|$))[^\\n]*+");
    private static final Pattern RULE = Pattern.compile("--[^\\n]*+");
    private static final Pattern DELIMITER = SetupStatement.pattern("delimiter[ \\t]++\\S++");
    private static final Pattern VERSIONED = Pattern.compile("/\\*!\\d*+");
    private static final Pattern ROUTINE =
            SetupStatement.pattern("create (definer ?= ?\\S+ )?(procedure|function|trigger|event) ");
    private static final Pattern AFTER_A_NAME = SetupStatement.pattern("\\s*+([,=.;)<>]|from\\b)");
    private static final Pattern OTHER_BLOCK = SetupStatement.pattern("\\s++(if|case|loop|while|repeat)\\b");

    private String delimiter = ";";
    /** Inside a comment that opens with an exclamation mark, which the server runs. */
    private boolean versioned;

    private int blocks;
    private String previous = "";

    MysqlSplitter(String source, SourceLine place) {
        super(source, place);
    }

    @Override
    void readToken() {
        char c = peek();
        String comment = ahead(inStatement() || c == '#' ? LINE_COMMENT : RULE);
        String command = inStatement() ? "" : ahead(DELIMITER);
        if (!command.isEmpty()) {
            delimiter = skip(command.length()).substring("delimiter".length()).strip();
        } else if (sees(delimiter) && !versioned && blocks == 0) {
            skip(delimiter.length());
            endStatement(null);
        } else if (!comment.isEmpty()) {
            skip(comment.length());
        } else if (sees("/*!")) {
            versioned = true;
            keep(ahead(VERSIONED).length(), "");
        } else if (versioned && sees("*/")) {
            versioned = false;
            keep(2, "");
        } else if (sees("/*")) {
            skipComment(false);
        } else if (c == '`') {
            previous = "`";
            keep(quoteLength(false));
        } else if (c == '\'' || c == '"') {
            previous = "'";
            keep(quoteLength(true), "''");
        } else {
            readWordOrSign();
        }
    }

    private void readWordOrSign() {
        String word = ahead(WORD);
        String token = word.isEmpty() ? String.valueOf(peek()) : word.toLowerCase(Locale.ROOT);
        keep(Math.max(1, word.length()));
        if (token.equals("begin") && delimiter.equals(";") && codeStartsWith(ROUTINE)) {
            // BEGIN and END are not reserved, so a column may have either name.
            boolean isName = ".,(@".contains(previous) || !ahead(AFTER_A_NAME).isEmpty();
            blocks += isName ? 0 : 1;
            previous = isName ? "`" : token;
            return;
        } else if (token.equals("end") && blocks > 0 && (previous.equals(";") || previous.equals("begin"))) {
            blocks -= ahead(OTHER_BLOCK).isEmpty() ? 1 : 0;
        }
        previous = token;
    }
}
