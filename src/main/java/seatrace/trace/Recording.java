package seatrace.trace;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import seatrace.io.BadInputException;
import seatrace.io.Place;
import seatrace.io.TextFiles;
import seatrace.io.WholeFile;

/** A trace as a file: gzipped lines of JSON holding a label, the header, and then one entry each. */
public final class Recording {
    public static final String EXTENSION = ".seatrace";
    public static final int VERSION = 1;

    private static final String FORMAT = "seatrace-recording";
    private static final long MAX_UNPACKED_BYTES = 1L << 30;
    private static final ObjectMapper JSON = mapper();

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    private interface Tagged {}

    private Recording() {}

    private static ObjectMapper mapper() {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxDocumentLength(MAX_UNPACKED_BYTES)
                .maxStringLength(2 * TextFiles.MAX_BYTES)
                .build();
        ObjectMapper mapper = JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                .addMixIn(Event.class, Tagged.class)
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .build();
        mapper.registerSubtypes(Event.class.getPermittedSubclasses());
        mapper.registerSubtypes(Event.OfFan.class.getPermittedSubclasses());
        mapper.configOverride(List.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL));
        mapper.configOverride(Map.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL));
        return mapper;
    }

    public static void write(Trace trace, Path file) {
        List<Entry> entries = trace.from(0);
        WholeFile.write(file, out -> {
            try (GZIPOutputStream packed = new GZIPOutputStream(out, 1 << 16);
                    JsonGenerator json = JSON.createGenerator(packed)) {
                json.setRootValueSeparator(new com.fasterxml.jackson.core.io.SerializedString("\n"));
                json.writeObject(JSON.createObjectNode().put("format", FORMAT).put("version", VERSION));
                json.writeObject(trace.header());
                for (Entry entry : entries) {
                    json.writeObject(entry);
                }
                json.writeRaw('\n');
            }
        });
    }

    /** Whether the file starts as a recording does, whatever it is called. */
    public static boolean looksLikeOne(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return file.toString().endsWith(EXTENSION) || (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        } catch (IOException e) {
            return false;
        }
    }

    public static History read(Path file) {
        try (InputStream in = Files.newInputStream(file);
                JsonParser json = JSON.createParser(new GZIPInputStream(in, 1 << 16))) {
            JsonNode label = json.readValueAsTree();
            if (label == null || !label.path("format").asText().equals(FORMAT)) {
                throw new BadInputException(file + ": not a Seatrace recording");
            }
            if (label.path("version").asInt() != VERSION) {
                throw new BadInputException(file + ": a recording of format version " + label.path("version")
                        + ", and this Seatrace reads version " + VERSION + "; it needs a newer Seatrace");
            }
            return readEntries(file, json);
        } catch (ZipException e) {
            throw new BadInputException(file + ": not a Seatrace recording, or a damaged one");
        } catch (EOFException e) {
            throw new BadInputException(file + ": the recording is cut short");
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new Place(file.toString(), line).fault("the recording is damaged here, or is no Seatrace recording");
        } catch (IOException e) {
            throw BadInputException.of(file, "read", e);
        }
    }

    private static History readEntries(Path file, JsonParser json) throws IOException {
        try {
            json.nextToken();
            Trace trace = new Trace(json.readValueAs(Header.class));
            while (json.nextToken() != null) {
                if (trace.size() > Trace.MAX_ENTRIES * 1.5) {
                    throw new BadInputException(file + ": more events than any race can record");
                }
                Entry entry = json.readValueAs(Entry.class);
                trace.append(entry.at(), entry.clock(), entry.event());
            }
            return new History(trace);
        } catch (NullPointerException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new BadInputException(file + ": the recording is damaged: its events do not fit together");
        }
    }
}
