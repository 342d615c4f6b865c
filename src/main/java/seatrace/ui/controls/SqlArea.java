package seatrace.ui.controls;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** A text area that colours SQL, numbers its lines, and can mark the line with an error. */
public final class SqlArea extends CodeArea {
    private static final List<String> KINDS = List.of("comment", "string", "command", "variable", "keyword");
    private static final Pattern TOKEN = Pattern.compile(
            "(--.*+|/\\*[\\s\\S]{0,5000}?\\*/)|('[^']*+')|(\\\\(?:;|[\\w-]++))|((?<!:):[\\p{L}_]\\w*+)|\\b("
                    + "all|and|as|begin|between|by|case|commit|conflict|delete|distinct|do|else|end|exists|for|from|group|having|in|insert"
                    + "|into|is|isolation|join|key|level|limit|local|locked|no|not|nothing|nowait|null|on|or|order|returning|rollback"
                    + "|savepoint|select|serializable|set|share|skip|then|update|values|when|where|with)\\b",
            Pattern.CASE_INSENSITIVE);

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

    private static StyleSpans<Collection<String>> spans(String text) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        Matcher token = TOKEN.matcher(text);
        int end = 0;
        while (token.find()) {
            int kind = 0;
            while (token.group(kind + 1) == null) {
                kind++;
            }
            spans.add(List.of(), token.start() - end).add(List.of(KINDS.get(kind)), token.end() - token.start());
            end = token.end();
        }
        return spans.add(List.of(), text.length() - end).create();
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
