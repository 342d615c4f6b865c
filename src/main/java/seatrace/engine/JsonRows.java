package seatrace.engine;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON in which our triggers copy a row. */
public final class JsonRows {
    private static final ObjectMapper JSON = new ObjectMapper();

    private JsonRows() {}

    /** A row that is not there has no cells. */
    public static Map<String, @Nullable String> cells(JsonNode row) {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> cell : row.properties()) {
            JsonNode value = cell.getValue();
            cells.put(cell.getKey(), value.isNull() ? null : value.isValueNode() ? value.asText() : value.toString());
        }
        return cells;
    }

    public static JsonNode parse(@Nullable String text) throws SQLException {
        try {
            return text == null ? JSON.missingNode() : JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new SQLException("a row is too large or too deep to show", "54000", e);
        }
    }
}
