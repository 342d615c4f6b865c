package seatrace.trace.file;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops a read while the heap still has room to draw what was read. A small file can unpack to any size. */
final class HeapGuard extends FilterInputStream {
    private static final double MOST_KEPT = 0.5;
    private static final double WORTH_COLLECTING = 0.65;

    HeapGuard(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (shareInUse() > WORTH_COLLECTING) {
            System.gc();
            if (shareInUse() > MOST_KEPT) {
                throw new StreamConstraintsException("the heap is full");
            }
        }
        return super.read(buffer, offset, length);
    }

    private static double shareInUse() {
        Runtime java = Runtime.getRuntime();
        return (double) (java.totalMemory() - java.freeMemory()) / java.maxMemory();
    }
}
