package seatrace.engine.proxy;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import org.apache.commons.io.IOUtils;
import seatrace.io.Words;

/** Cuts a stream into messages, however the network has split it. A length that lies costs no more memory than what follows it. */
final class MessageReader {
    /** The server's own limit. */
    private static final int LONGEST_STARTUP = 10_000;

    private static final int BUFFER = 16_384;

    /** What stands before a message's body. */
    record Head(char type, int size) {}

    private final Buffer buffer;
    private final DataInputStream in;

    private static final class Buffer extends BufferedInputStream {
        Buffer(InputStream in) {
            super(in, BUFFER);
        }

        synchronized boolean isEmpty() {
            return pos >= count;
        }
    }

    MessageReader(InputStream stream) {
        buffer = new Buffer(stream);
        in = new DataInputStream(buffer);
    }

    Message startup() throws IOException {
        return body(new Head('\0', size()), LONGEST_STARTUP);
    }

    /** Throws {@link EOFException} at the end of the stream. */
    Head head() throws IOException {
        return new Head((char) in.readUnsignedByte(), size());
    }

    private int size() throws IOException {
        int length = in.readInt();
        if (length < 4) {
            throw new ProtocolException("a message cannot have the length " + length);
        }
        return length - 4;
    }

    Message body(Head head, int mostBytes) throws IOException {
        if (head.size() > mostBytes) {
            throw new ProtocolException("a message of " + Words.count(head.size(), "byte")
                    + " is past Seatrace's limit of " + Words.number(mostBytes));
        }
        byte[] body = in.readNBytes(head.size());
        if (body.length < head.size()) {
            throw new EOFException();
        }
        return new Message(head.type(), body);
    }

    /** Passes a message on without keeping it. */
    void copy(Head head, DataOutputStream out) throws IOException {
        out.write(head.type());
        out.writeInt(head.size() + 4);
        if (IOUtils.copyLarge(in, out, 0, head.size()) < head.size()) {
            throw new EOFException();
        }
    }

    /** Whether the next read may have to wait. */
    boolean isDrained() {
        return buffer.isEmpty();
    }

    /** Whether the stream ends here, or has only a goodbye left. It takes nothing out, and waits as any read does. */
    boolean isAtEnd() throws IOException {
        buffer.mark(1);
        int next = buffer.read();
        buffer.reset();
        return next < 0 || next == 'X';
    }
}
