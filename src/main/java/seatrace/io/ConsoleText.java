package seatrace.io;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text for a console with a small code page, where a sign that it lacks is spelled out. Files and pipes get UTF-8. */
public final class ConsoleText extends FilterWriter {
    private static final Map<Character, String> SPELLED = Map.ofEntries(
            Map.entry('→', "->"),
            Map.entry('←', "<-"),
            Map.entry('−', "-"),
            Map.entry('–', "-"),
            Map.entry('—', "-"),
            Map.entry('·', "-"),
            Map.entry('•', "*"),
            Map.entry('′', "'"),
            Map.entry('×', "x"),
            Map.entry('›', ">"),
            Map.entry('‘', "'"),
            Map.entry('’', "'"),
            Map.entry('“', "\""),
            Map.entry('”', "\""),
            Map.entry('≤', "<="),
            Map.entry('≥', ">="),
            Map.entry('≠', "<>"),
            Map.entry('≈', "~"),
            Map.entry('±', "+/-"),
            Map.entry('λ', "lambda "),
            Map.entry('ρ', "rho"),
            Map.entry('µ', "u"));

    private final CharsetEncoder encoder;

    private ConsoleText(OutputStream stream, Charset codePage) {
        super(new OutputStreamWriter(stream, codePage));
        encoder = codePage.newEncoder();
    }

    /** {@code name} is "stdout" or "stderr". */
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console for a pipe.
    public static PrintWriter of(OutputStream stream, String name) {
        // Java 17 sets the first only for a console. Later versions set the second, and for a pipe too.
        String codePage = System.getProperty("sun." + name + ".encoding");
        if (codePage == null && Platform.CURRENT.hasCodePages() && System.console() != null) {
            codePage = System.getProperty(name + ".encoding");
        }
        return of(stream, Platform.CURRENT, codePage);
    }

    static PrintWriter of(OutputStream stream, Platform platform, @Nullable String codePage) {
        return platform.hasCodePages() && codePage != null && Charset.isSupported(codePage)
                ? new PrintWriter(new ConsoleText(stream, Charset.forName(codePage)), true)
                : new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }

    @Override
    public void write(int letter) throws IOException {
        char given = (char) letter;
        if (Character.isSurrogate(given) || encoder.canEncode(given)) {
            out.write(given);
        } else {
            // Decomposing turns an ellipsis into three stops, and parts a letter from its accent.
            out.write(SPELLED.getOrDefault(
                    given,
                    Normalizer.normalize(String.valueOf(given), Normalizer.Form.NFKD)
                            .replaceAll("\\p{M}", "")));
        }
    }

    @Override
    public void write(char[] letters, int from, int count) throws IOException {
        write(new String(letters, from, count), 0, count);
    }

    @Override
    public void write(String text, int from, int count) throws IOException {
        for (int i = from; i < from + count; i++) {
            write(text.charAt(i));
        }
    }
}
