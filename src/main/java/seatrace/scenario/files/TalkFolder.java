package seatrace.scenario.files;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import seatrace.io.BadInputException;
import seatrace.io.Photo;
import seatrace.io.SlideText;
import seatrace.io.WholeFile;
import seatrace.io.Words;

/**
 * Puts files beside a talk, so that its folder holds all that it needs. No file is written over: one that is already there
 * is used if it is the same, and otherwise the new one gets a number. Not for the UI thread.
 */
public final class TalkFolder {
    private static final int LONGEST_NAME = 60;

    private final Path talk;
    private final List<Path> made = new ArrayList<>();

    public TalkFolder(Path talk) {
        this.talk = talk;
    }

    Path talk() {
        return talk;
    }

    /** The names of the files that are new. */
    public List<String> added() {
        return made.stream().map(file -> String.valueOf(file.getFileName())).toList();
    }

    /** Removes the new files, for when the talk could not be changed. */
    public void takeBack() {
        takeBackAfter(0);
    }

    void takeBackAfter(int kept) {
        while (made.size() > kept) {
            made.remove(made.size() - 1).toFile().delete();
        }
    }

    /** What the talk calls a file that is in its folder or below, and would move with it. */
    Optional<String> nameOf(Path file) {
        try {
            Path folder = talk.toAbsolutePath().resolveSibling("").toRealPath();
            Path real = file.toRealPath();
            return real.startsWith(folder)
                    ? Optional.of(folder.relativize(real).toString().replace(File.separatorChar, '/'))
                    : Optional.empty();
        } catch (IOException e) {
            throw BadInputException.of(file, "read", e);
        }
    }

    /** The file's name in the talk: its own if it is in the folder, and otherwise that of a copy. */
    public String include(Path file) {
        return nameOf(file).orElseGet(() -> copy(file));
    }

    /** The same for a picture, once it has been seen to be whole. Returns the Markdown that shows it. */
    public String includePicture(Path file) {
        Photo.read(file).decode(1);
        return SlideText.mention(include(file), Words.titleOfFile(String.valueOf(file.getFileName())));
    }

    /** An SQL file goes with those that take its place on an engine. */
    private String copy(Path file) {
        return put(
                String.valueOf(file.getFileName()),
                ScriptFinder.withStandIns(file).stream()
                        .map(each -> each.equals(file) || Files.isRegularFile(each)
                                ? Optional.of(bytes(each))
                                : Optional.<byte[]>empty())
                        .toList());
    }

    /** Writes a file that is called after {@code words}, and returns its name. */
    public String put(String words, String extension, WholeFile.Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            content.writeTo(bytes);
        } catch (IOException e) {
            throw BadInputException.of(talk, "add to", e);
        }
        String stem = words.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_]+", "-")
                .replaceFirst("^(.{" + LONGEST_NAME + "}).+", "$1")
                .replaceAll("^-|-$", "");
        // Windows keeps some names for devices.
        boolean unusable = stem.matches("|con|prn|aux|nul|(com|lpt)\\d") || !isFileName(stem);
        return put((unusable ? "race" : stem) + extension, List.of(Optional.of(bytes.toByteArray())));
    }

    String putText(String words, String extension, String text) {
        return put(words, extension, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    private boolean isFileName(String name) {
        try {
            return talk.resolveSibling(name).getNameCount() > 0;
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** {@code contents} are those of the file and of its stand-ins. Where there is none, there must be no file either. */
    private String put(String wanted, List<Optional<byte[]>> contents) {
        for (int number = 1; ; number++) {
            String name = number == 1 ? wanted : wanted.replaceFirst("(\\.[^.]*)?$", "-" + number + "$0");
            List<Path> files = ScriptFinder.withStandIns(talk.resolveSibling(name));
            if (IntStream.range(0, files.size())
                    .allMatch(i -> holds(files.get(i), i < contents.size() ? contents.get(i) : Optional.empty()))) {
                return name;
            }
            if (files.stream().allMatch(file -> holds(file, Optional.empty()))) {
                for (int i = 0; i < contents.size(); i++) {
                    Path file = files.get(i);
                    contents.get(i).ifPresent(bytes -> create(file, bytes));
                }
                return name;
            }
        }
    }

    /** A link would not move with the folder, so it is never the same. */
    private static boolean holds(Path file, Optional<byte[]> content) {
        if (content.isEmpty()) {
            return !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        }
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && Files.isReadable(file)
                && file.toFile().length() == content.get().length
                && Arrays.equals(bytes(file), content.get());
    }

    private void create(Path file, byte[] content) {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            made.add(file);
            out.write(content);
        } catch (IOException e) {
            throw BadInputException.of(file, "write", e);
        }
    }

    private static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw BadInputException.of(file, "read", e);
        }
    }
}
