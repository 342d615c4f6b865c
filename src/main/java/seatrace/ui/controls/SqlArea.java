package seatrace.ui.controls;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import seatrace.sql.Dialect;
import seatrace.sql.SqlLexer;
import seatrace.sql.SqlToken;

/** A text area that colours SQL, numbers its lines, and can mark the line with an error. */
public final class SqlArea extends CodeArea {
    private static final Set<String> KEYWORDS = Set.of("""
            all and as begin between by case commit conflict delete distinct do else end exists for from group having in
            insert into is isolation join key level limit local locked no not nothing nowait null on or order returning
            rollback savepoint select serializable set share skip then update values when where with""".split("\\s+", -1));
    private static final Pattern COMMAND = Pattern.compile("\\\\(;|[\\w-]++)");

    private Dialect dialect = Dialect.POSTGRES;
    private int marked;

    public SqlArea() {
        setId("sql");
        setAccessibleHelp("The script");
        setWrapText(true);
        setParagraphGraphicFactory(LineNumberFactory.get(this));
        textProperty().addListener((value, before, text) -> setStyleSpans(0, spans(text)));
        // Tab leaves the area, as it does every other control.
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB) {
                event.consume();
                getParent().fireEvent(event.copyFor(getParent(), getParent()));
            }
        });
    }

    public void setDialect(Dialect other) {
        if (other != dialect) {
            dialect = other;
            setStyleSpans(0, spans(getText()));
        }
    }

    private StyleSpans<Collection<String>> spans(String text) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        SqlLexer lexer = new SqlLexer(text, dialect);
        Matcher command = COMMAND.matcher(text);
        int end = 0;
        while (lexer.hasNext()) {
            int start = lexer.position();
            boolean isCommand = command.region(start, text.length()).lookingAt();
            if (isCommand) {
                lexer.moveTo(command.end());
            }
            List<String> style = isCommand ? List.of("command") : styleOf(lexer.next());
            spans.add(List.of(), start - end).add(style, lexer.position() - start);
            end = lexer.position();
        }
        return spans.add(List.of(), text.length() - end).create();
    }

    private static List<String> styleOf(SqlToken token) {
        return switch (token.type()) {
            case COMMENT, DIRECTIVE -> List.of("comment");
            case STRING, BODY -> List.of("string");
            case VARIABLE -> List.of("variable");
            case WORD -> KEYWORDS.contains(token.text()) ? List.of("keyword") : List.of();
            case QUOTED_NAME, PARAMETER, SIGN, UNCLOSED -> List.of();
        };
    }

    /** {@code line} is from 1; 0 marks none. */
    public void mark(int line) {
        if (line != marked) {
            marked = line;
            for (int i = 0; i < getParagraphs().size(); i++) {
                boolean wanted = i + 1 == line;
                if (wanted == getParagraph(i).getParagraphStyle().isEmpty()) {
                    setParagraphStyle(i, wanted ? List.of("has-error") : List.of());
                }
            }
        }
    }
}
