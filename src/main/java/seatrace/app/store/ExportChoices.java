package seatrace.app.store;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;

/**
 * What the export form was last used with. Each choice is kept by name, so that one that the form does not offer costs
 * no other setting. An empty one has not been made.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ExportChoices(
        @JsonSetter(nulls = Nulls.AS_EMPTY) String format,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String pane,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String size,
        @JsonSetter(nulls = Nulls.AS_EMPTY) String theme,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> options) {
    static final ExportChoices NONE = new ExportChoices("", "", "", "", List.of());
}
