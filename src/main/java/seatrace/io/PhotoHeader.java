package seatrace.io;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.regex.Pattern;

/** Learns a picture's size, orientation and colours from the start of its file, and sees that the file has its end. */
final class PhotoHeader {
    private static final String PNG = "\u0089PNG\r\n\u001A\n";
    private static final String JPEG = "\u00FF\u00D8";
    private static final String EXIF = "Exif\0\0";
    private static final int ORIENTATION_TAG = 0x112;
    private static final int START_OF_SCAN = 0xDA;
    private static final int CHUNK = 1 << 16;

    /** What a file may be in spite of its name, by its first bytes. */
    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "GIF8", "a GIF",
            "RIFF....WEBP", "a WebP",
            "....ftyp(hei|mif|hev)", "a HEIC",
            "....ftypavi", "an AVIF",
            "II\\*\0|MM\0\\*", "a TIFF",
            "BM", "a BMP",
            "%PDF", "a PDF",
            "\\s*<(\\?xml|svg)", "an SVG");

    private final Path file;
    private final DataInputStream in;
    private long width;
    private long height;
    private int orientation = 1;
    private Photo.Coding coding = Photo.Coding.PNG;

    private PhotoHeader(Path file, InputStream in) {
        this.file = file;
        this.in = new DataInputStream(new BufferedInputStream(in));
    }

    static Photo read(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            if (!found.isRegularFile()) {
                throw Photo.refusal(file, found.isDirectory() ? "is a folder" : "is not an ordinary file");
            }
            if (found.size() > Photo.MOST_MEGABYTES * 1_000_000L) {
                throw tooLarge(file, Words.number((found.size() + 999_999) / 1_000_000) + " MB");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return new PhotoHeader(file, in).photo(found);
            }
        } catch (EOFException e) {
            throw Photo.refusal(file, "is cut short; copy or save it again");
        } catch (IOException e) {
            throw Photo.refusal(file, "cannot be read: " + BadInputException.reason(e));
        }
    }

    private static BadInputException tooLarge(Path file, String size) {
        return Photo.refusal(
                file,
                "has " + size + ", and a picture has at most " + Photo.MOST_MEGAPIXELS + " million pixels and "
                        + Photo.MOST_MEGABYTES + " MB; save a smaller copy");
    }

    private Photo photo(BasicFileAttributes found) throws IOException {
        in.mark(CHUNK);
        String start = text(in.readNBytes(32));
        in.reset();
        if (start.startsWith(PNG)) {
            png();
        } else if (start.startsWith(JPEG)) {
            jpeg();
        } else {
            throw Photo.refusal(file, start.isEmpty() ? "is empty" : otherFormat(start));
        }
        if (width < 1 || height < 1) {
            throw Photo.refusal(file, "is damaged: its header gives it no size");
        }
        if (width * height > Photo.MOST_MEGAPIXELS * 1_000_000L) {
            throw tooLarge(file, Words.number(width) + " × " + Words.number(height) + " pixels");
        }
        requireEnd(coding == Photo.Coding.PNG ? "IEND\u00AEB`\u0082" : "\u00FF\u00D9", found.size());
        boolean onItsSide = orientation > 4;
        return new Photo(
                file,
                found.lastModifiedTime() + " " + found.size() + " " + found.fileKey(),
                (int) (onItsSide ? height : width),
                (int) (onItsSide ? width : height),
                orientation,
                coding);
    }

    private static String otherFormat(String start) {
        return OTHER_FORMATS.entrySet().stream()
                .filter(format -> Pattern.compile(format.getKey(), Pattern.DOTALL)
                        .matcher(start)
                        .lookingAt())
                .map(format -> "is " + format.getValue() + " file; save it as PNG or JPEG")
                .findFirst()
                .orElse("is neither a PNG nor a JPEG");
    }

    /** Reads the chunks before the pixels. */
    private void png() throws IOException {
        in.skipNBytes(PNG.length());
        while (true) {
            long length = Integer.toUnsignedLong(in.readInt());
            String type = text(bytes(4));
            if (type.equals("IDAT") || type.equals("IEND")) {
                return;
            }
            if (type.equals("IHDR") && length >= 8) {
                width = in.readInt();
                height = in.readInt();
                in.skipNBytes(length - 8);
            } else if (type.equals("eXIf") && length <= CHUNK) {
                exif(ByteBuffer.wrap(bytes((int) length)));
            } else {
                in.skipNBytes(length);
            }
            in.skipNBytes(4);
        }
    }

    /** Reads the segments before the pixels. */
    private void jpeg() throws IOException {
        in.skipNBytes(JPEG.length());
        Photo.Coding inks = Photo.Coding.CMYK;
        int channels = 0;
        for (int marker = marker(); marker != START_OF_SCAN; marker = marker()) {
            byte[] segment = bytes(Math.max(0, in.readUnsignedShort() - 2));
            ByteBuffer data = ByteBuffer.wrap(segment);
            if (marker == 0xE1 && text(segment).startsWith(EXIF)) {
                exif(data.position(EXIF.length()).slice());
            } else if (marker == 0xEE && text(segment).startsWith("Adobe") && segment.length >= 12) {
                inks = segment[11] == 2 ? Photo.Coding.YCCK : Photo.Coding.INVERTED_CMYK;
            } else if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xCC && segment.length >= 6) {
                if (marker > 0xC2 || segment[0] != 8) {
                    String kind = segment[0] != 8
                            ? "of " + segment[0] + " bits a colour"
                            : marker > 0xC8 ? "with arithmetic coding" : "in a lossless or layered coding";
                    throw Photo.refusal(file, "is a JPEG " + kind + "; save it as an ordinary JPEG or a PNG");
                }
                height = data.getChar(1);
                width = data.getChar(3);
                channels = segment[5];
            }
        }
        coding = channels == 4 ? inks : Photo.Coding.JPEG;
    }

    /** Passes over stray bytes and padding, as decoders do. */
    private int marker() throws IOException {
        int before = 0;
        int next = in.readUnsignedByte();
        while (before != 0xFF || next == 0xFF || next == 0) {
            before = next;
            next = in.readUnsignedByte();
        }
        return next;
    }

    private void exif(ByteBuffer tiff) {
        try {
            tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
            int directory = tiff.getInt(4);
            for (int i = 0; i < tiff.getChar(directory); i++) {
                int entry = directory + 2 + 12 * i;
                if (tiff.getChar(entry) == ORIENTATION_TAG) {
                    int given = tiff.getChar(entry + 8);
                    orientation = given >= 1 && given <= 8 ? given : 1;
                    return;
                }
            }
        } catch (IndexOutOfBoundsException broken) {
            // The pixels may be whole, and every viewer shows them as they are stored.
            orientation = 1;
        }
    }

    /** Most files stop at their end mark. Others have more after it, such as a phone's moving picture. */
    private void requireEnd(String mark, long size) throws IOException {
        try (InputStream tail = Files.newInputStream(file)) {
            tail.skipNBytes(size - mark.length());
            if (text(tail.readAllBytes()).equals(mark)) {
                return;
            }
        }
        String seen = "";
        while (!seen.contains(mark)) {
            byte[] more = in.readNBytes(CHUNK);
            if (more.length == 0) {
                throw new EOFException();
            }
            seen = seen.substring(Math.max(0, seen.length() - mark.length())) + text(more);
        }
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
