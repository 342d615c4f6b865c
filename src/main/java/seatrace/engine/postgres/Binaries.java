package seatrace.engine.postgres;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.tukaani.xz.XZInputStream;
import seatrace.io.Folders;
import seatrace.io.Platform;

/** PostgreSQL's programs, unpacked once from the archive in our jar. */
record Binaries(Path folder) {
    /** Cleaners delete files from caches, so the files are counted, and unpacked again if any is gone. */
    static synchronized Binaries unpacked() throws IOException {
        String name = Platform.CURRENT.postgresArchive(System.getProperty("os.arch"));
        URL archive = Binaries.class.getResource(name);
        if (archive == null) {
            throw new IOException("this build is for another system, and lacks " + name.substring(1));
        }
        long checksum =
                ((JarURLConnection) archive.openConnection()).getJarEntry().getCrc();
        Path home = Folders.forServers("postgres");
        Binaries binaries = new Binaries(home.resolve("build-" + Long.toHexString(checksum)));
        if (!binaries.areWhole()) {
            try (FileChannel turn = FileChannel.open(
                    home.resolve("unpack.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                turn.lock();
                if (!binaries.areWhole()) {
                    binaries.unpack(archive);
                }
            }
        }
        return binaries;
    }

    List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>(Platform.CURRENT.postgresPrefix(System.getProperty("user.name")));
        command.add(
                folder.resolve("bin").resolve(Platform.CURRENT.program(program)).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    private void unpack(URL archive) throws IOException {
        FileUtils.deleteQuietly(folder.toFile());
        try (InputStream packed = archive.openStream();
                TarArchiveInputStream tar =
                        new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = folder.resolve(entry.getName()).normalize();
                Files.createDirectories(
                        entry.isDirectory() ? file : file.resolve("..").normalize());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory() && !Files.exists(file)) {
                    // One that exists could not be deleted, as Windows keeps the files of a running server.
                    Files.copy(tar, file);
                    file.toFile().setExecutable(file.startsWith(folder.resolve("bin")));
                }
            }
            borrowLibraries(Platform.CURRENT, Path.of(System.getProperty("java.home")));
            FileUtils.touch(countMarker());
        } catch (IOException e) {
            FileUtils.deleteQuietly(folder.toFile());
            throw new IOException("cannot unpack it into " + folder + ": " + e.getMessage(), e);
        }
    }

    /** Beside a program is the first place where Windows looks. */
    void borrowLibraries(Platform platform, Path javaHome) throws IOException {
        for (String library : platform.librariesToBorrow()) {
            Path from = javaHome.resolve("bin").resolve(library);
            Path to = folder.resolve("bin").resolve(library);
            if (Files.exists(from) && !Files.exists(to)) {
                Files.copy(from, to);
            }
        }
    }

    private boolean areWhole() {
        try {
            return Files.isDirectory(folder) && countMarker().exists();
        } catch (UncheckedIOException e) {
            // Another launch is replacing them.
            return false;
        }
    }

    private File countMarker() {
        return new File(
                folder + "." + FileUtils.listFiles(folder.toFile(), null, true).size() + "-files");
    }
}
