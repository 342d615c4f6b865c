package seatrace.app.talk;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import seatrace.io.BadInputException;
import seatrace.scenario.Engine;
import seatrace.scenario.Segment;
import seatrace.scenario.files.Contenders;
import seatrace.scenario.files.Library;
import seatrace.scenario.files.PartEntry;
import seatrace.scenario.files.PartKind;

/** What the speaker is typing and ticking for one part, before it is saved. */
public final class PartForm {
    /** A variant or a script that the part can show. */
    public record Choice(String id, String label) {}

    /** It stands among the part's changes, where the window has written words such as "Your edit". */
    private static final PartKind.Wording LABEL =
            new PartKind.Wording("label", "Its name, at the foot of each slide", 1);

    private final PartEntry part;
    private final int index;
    private final String title;
    private final List<Choice> choices;
    private final List<String> tickedAtFirst;
    private final Set<String> ticked;
    private final Map<String, String> typed = new HashMap<>();

    private PartForm(TalkFile file, int index, List<Choice> offered, List<String> named) {
        this.index = index;
        part = file.text().parts().get(index);
        title = file.talk().parts().get(index).title();
        List<Choice> chosen = named.stream()
                .map(name -> offered.stream()
                        .filter(choice -> choice.id().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(new Choice(name, name)))
                .distinct()
                .toList();
        // An order of the speaker's own is kept.
        boolean usualOrder = offered.stream().filter(chosen::contains).toList().equals(chosen);
        choices = usualOrder
                ? offered
                : Stream.concat(chosen.stream(), offered.stream()).distinct().toList();
        tickedAtFirst = chosen.stream().map(Choice::id).toList();
        ticked = new HashSet<>(tickedAtFirst);
    }

    /** Reads the part's lesson, so not for the UI thread. */
    static PartForm of(TalkFile file, int index, Engine engine) {
        PartEntry part = file.text().parts().get(index);
        // Changes with a label make one race of their own, whichever variant they are laid over.
        if (part.kind().isTitled()
                || part.kind() == PartKind.RECORDING
                || part.label().isPresent()) {
            return new PartForm(file, index, List.of(), List.of());
        }
        List<String> names = part.list(part.kind().key());
        String name = names.get(0);
        if (part.kind() == PartKind.COMPARE && Contenders.isScript(name)) {
            return new PartForm(
                    file,
                    index,
                    Library.scriptNames().stream()
                            .map(each -> new Choice(each, each))
                            .toList(),
                    names);
        }
        List<Choice> variants = Library.open(
                        Library.isBuiltIn(name)
                                ? name
                                : Path.of(file.source()).resolveSibling(name).toString(),
                        engine)
                .variants()
                .stream()
                .map(variant -> new Choice(variant.id(), variant.shownLabel()))
                .toList();
        List<String> named = Stream.of(names.subList(1, names.size()), part.list("variant"), part.list("variants"))
                .flatMap(List::stream)
                .toList();
        List<String> usual = variants.stream()
                .map(Choice::id)
                .limit(part.kind() == PartKind.EXPLORE ? 1 : variants.size())
                .toList();
        return new PartForm(file, index, variants, named.isEmpty() ? usual : named);
    }

    public PartKind kind() {
        return part.kind();
    }

    public String title() {
        return title;
    }

    public List<PartKind.Wording> wordings() {
        return Stream.concat(part.label().map(any -> LABEL).stream(), kind().wordings().stream())
                .toList();
    }

    public String text(String key) {
        return typed.getOrDefault(key, written(key));
    }

    private String written(String key) {
        return key.equals(LABEL.key()) ? part.label().orElse("") : part.text(key);
    }

    public void type(String key, String text) {
        typed.put(key, text);
    }

    public List<Choice> choices() {
        return choices;
    }

    public boolean takesOneChoice() {
        return kind() == PartKind.EXPLORE;
    }

    public boolean isTicked(String id) {
        return ticked.contains(id);
    }

    public void tick(String id, boolean on) {
        if (on) {
            ticked.add(id);
        } else {
            ticked.remove(id);
        }
    }

    public boolean isChanged() {
        return !ticked.equals(Set.copyOf(tickedAtFirst))
                || typed.keySet().stream().anyMatch(key -> !text(key).strip().equals(written(key)));
    }

    /** Where the part now is, even if its file has been saved elsewhere since the form was opened. */
    int findIn(List<PartEntry> parts) {
        int same = TalkFiles.nearest(parts, part, index);
        if (same >= 0) {
            return same;
        }
        String key = kind().key();
        if (index < parts.size() && parts.get(index).list(key).equals(part.list(key))) {
            return index;
        }
        throw new BadInputException("Not saved: the file has been saved elsewhere, and no longer has this part.");
    }

    /** Sets only what was changed in the form, as it is now. */
    UnaryOperator<PartEntry> changes() {
        Map<String, List<String>> changes = new HashMap<>();
        typed.forEach((key, text) -> changes.put(key, List.of(text)));
        if (text(kind().key()).isBlank()) {
            throw new BadInputException("Not saved: a slide needs a title.");
        }
        List<String> ids =
                choices.stream().map(Choice::id).filter(ticked::contains).toList();
        if (!ids.equals(tickedAtFirst)) {
            if (ids.isEmpty()) {
                throw new BadInputException("Not saved: no variant is ticked.");
            }
            if (kind() == PartKind.SIDE_BY_SIDE && (ids.size() < 2 || ids.size() > Segment.Sides.MOST)) {
                throw new BadInputException(
                        "Not saved: tick 2 to " + Segment.Sides.MOST + " variants to show side by side.");
            }
            if (kind() == PartKind.COMPARE) {
                Stream<String> lesson = Stream.of(part.text("compare")).filter(name -> !Contenders.isScript(name));
                changes.put("compare", Stream.concat(lesson, ids.stream()).toList());
            } else {
                changes.put("variant", takesOneChoice() ? ids : List.of());
                changes.put("variants", takesOneChoice() ? List.of() : ids);
            }
        }
        return entry -> {
            PartEntry changed = entry;
            for (Map.Entry<String, List<String>> change : changes.entrySet()) {
                changed = change.getKey().equals(LABEL.key())
                        ? changed.labelled(change.getValue().get(0))
                        : changed.with(change.getKey(), change.getValue());
            }
            return changed;
        };
    }
}
