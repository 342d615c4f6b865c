package seatrace.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Writes a command's {@code --json}. Loading the library takes a third of a second, which is spent beside the race. */
final class JsonOutput {
    private final CompletableFuture<ObjectMapper> mapper = CompletableFuture.supplyAsync(() -> {
        ObjectMapper loaded = new ObjectMapper();
        loaded.valueToTree(Map.of("", List.of(1, 0.5, true)));
        return loaded;
    });

    String of(Object value) throws JsonProcessingException {
        return mapper.join().writeValueAsString(value);
    }
}
