package seatrace.engine.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import seatrace.io.BadInputException;
import seatrace.io.WholeFile;

/**
 * A data folder as initdb left it, which is far quicker to copy than to make. It is one file, so that a cleaner cannot delete a
 * part of it.
 */
record DataTemplate(Path file) {
    private static final String ENDING = ".data.zip";
    private static final String PASSWORD = "password";

    static DataTemplate of(Binaries binaries) {
        return new DataTemplate(Path.of(binaries.folder() + ENDING));
    }

    static boolean existsIn(Path folder) {
        String[] found = folder.toFile().list((parent, name) -> name.endsWith(ENDING));
        return found != null && found.length > 0;
    }

    /** Fills an empty folder, and returns its superuser's password. */
    String copyTo(Path data) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.isDirectory()) {
                    Files.createDirectory(data.resolve(entry.getName()));
                } else if (!entry.getName().equals(PASSWORD)) {
                    Files.write(data.resolve(entry.getName()), read(zip, entry));
                }
            }
            return new String(read(zip, zip.getEntry(PASSWORD)), StandardCharsets.UTF_8);
        }
    }

    private static byte[] read(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = new byte[(int) entry.getSize()];
            in.readNBytes(bytes, 0, bytes.length);
            if (checksum(bytes) != entry.getCrc()) {
                throw new ZipException(entry + " is damaged");
            }
            return bytes;
        }
    }

    /** For a folder that no server has run in yet. */
    void keep(Path data, String password) {
        try {
            WholeFile.write(file, out -> pack(data, password, out));
        } catch (BadInputException e) {
            // With no room for it, each launch runs initdb.
        }
    }

    private static void pack(Path data, String password, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(out);
                Stream<Path> all = Files.walk(data)) {
            store(zip, PASSWORD, password.getBytes(StandardCharsets.UTF_8));
            for (Path each : all.skip(1).toList()) {
                String name = data.relativize(each).toString();
                if (Files.isDirectory(each)) {
                    store(zip, name + "/", new byte[0]);
                } else {
                    store(zip, name, Files.readAllBytes(each));
                }
            }
        }
    }

    /** Unpacking would take longer than all the rest of the copy. */
    private static void store(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(checksum(bytes));
        zip.putNextEntry(entry);
        zip.write(bytes);
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
