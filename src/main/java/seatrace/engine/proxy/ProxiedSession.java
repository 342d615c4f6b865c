package seatrace.engine.proxy;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.BufferUnderflowException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;
import seatrace.engine.postgres.Noticed;

/**
 * One client's connection, with a thread for each direction. Every byte is passed on as it is, but for our triggers' reports.
 * The server has one exchange at a time, so that each answer is known to belong to it.
 */
public final class ProxiedSession {
    /** A client's exchange is kept whole while it is held. */
    static final int LONGEST_REQUEST = 100_000_000;

    /** A longer reply is passed on unread. */
    private static final int LONGEST_REPLY = 1_000_000;

    /** Told of a session's traffic. */
    public interface Listener {
        /** On the client's thread, which it may hold for as long as it likes. Returning false ends the session. */
        boolean admit(ProxiedSession session, Exchange exchange);

        /** On the server's thread, before the client has the end of the answer. It comes for every exchange admitted. */
        void answered(ProxiedSession session, Exchange exchange);

        /** The server has closed its side, and so has let go of the session's locks. */
        void closed(ProxiedSession session);
    }

    private final Socket client;
    private final MessageReader fromClient;
    private final DataOutputStream toClient;
    private final Upstream server;
    private final Map<String, String> settings;
    private final Listener listener;
    private final Semaphore serverIsFree = new Semaphore(0);
    private final AtomicReference<@Nullable Exchange> inFlight = new AtomicReference<>();
    private volatile Message cancelRequest = Message.of('\0');
    private volatile int id;
    private volatile boolean closed;

    /** From the server's call for COPY data until it is ready again. Meanwhile it pays no heed to a Sync that it already had. */
    private volatile boolean copying;

    /** After an error the server passes over everything up to the next Sync. */
    private volatile boolean skipping;

    /** Why the proxy itself ended the session, if it did. */
    private volatile @Nullable Message farewell;

    /** The server's thread alone uses it. */
    private boolean greeted;

    ProxiedSession(
            Socket client,
            MessageReader fromClient,
            DataOutputStream toClient,
            Upstream server,
            Map<String, String> settings,
            Listener listener) {
        this.client = client;
        this.fromClient = fromClient;
        this.toClient = toClient;
        this.server = server;
        this.settings = new ConcurrentHashMap<>(settings);
        this.listener = listener;
    }

    /** The server's process id. */
    public int id() {
        return id;
    }

    /** A setting as the server last reported it, or else as the client connected with it; or empty. */
    public String setting(String name) {
        return settings.getOrDefault(name, "");
    }

    public boolean isClosed() {
        return closed;
    }

    /** Only for {@link Listener#admit}, while it holds an exchange. */
    public boolean hasClientGone() {
        try {
            client.setSoTimeout(1);
            try {
                return closed || fromClient.isAtEnd();
            } finally {
                client.setSoTimeout(0);
            }
        } catch (SocketTimeoutException e) {
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    public void cancel() throws IOException {
        Proxy.sendCancel(server.socket().getPort(), cancelRequest);
    }

    /** The client loses its connection at once. The server's thread goes on until the server has noticed. */
    public void cut() {
        IOUtils.closeQuietly(client);
        hangUp();
    }

    private void hangUp() {
        try {
            server.socket().shutdownOutput();
        } catch (IOException e) {
            IOUtils.closeQuietly(server.socket());
        }
    }

    /** Runs on the client's thread until it has no more to say. */
    void relayRequests() {
        ExchangeReader reader = new ExchangeReader();
        try {
            // An extended exchange that turns out to be a COPY is followed by one more Sync, which is part of it.
            boolean owesSync = false;
            boolean copyEnded = false;
            while (true) {
                MessageReader.Head head = fromClient.head();
                boolean isData = "dcf".indexOf(head.type()) >= 0;
                if (isData || (copying && "SH".indexOf(head.type()) >= 0 && owesSync)) {
                    fromClient.copy(head, server.out());
                    owesSync &= !(head.type() == 'S' && copyEnded);
                    copyEnded |= isData && head.type() != 'd';
                    if (fromClient.isDrained() || head.type() != 'd') {
                        server.out().flush();
                    }
                    continue;
                }
                Optional<Exchange> whole = reader.add(fromClient.body(head, LONGEST_REQUEST));
                if (whole.isPresent()) {
                    owesSync = whole.get().ending() != 'Q';
                    copyEnded = false;
                    if (!send(whole.get())) {
                        return;
                    }
                }
            }
        } catch (ProtocolException e) {
            farewell = Message.fatal("08P01", String.valueOf(e.getMessage()));
        } catch (IOException e) {
            // The client has gone, which the server hears next.
        } finally {
            hangUp();
        }
    }

    /** Returns whether the session goes on. */
    private boolean send(Exchange exchange) throws IOException {
        server.out().flush();
        serverIsFree.acquireUninterruptibly();
        if (skipping) {
            exchange.executed.clear();
            exchange.unanswered = 0;
        }
        boolean awaitsAnswer = exchange.ending() != 'X' && !exchange.isAnswered();
        if (closed || (awaitsAnswer && !listener.admit(this, exchange))) {
            return false;
        }
        if (awaitsAnswer) {
            inFlight.set(exchange);
            if (closed) {
                finish();
            }
        } else {
            serverIsFree.release();
        }
        for (Message message : exchange.messages) {
            message.writeTo(server.out());
        }
        server.out().flush();
        return true;
    }

    /** Runs on the server's thread until it closes the connection. */
    void relayReplies() {
        try {
            for (Message message : server.greeting()) {
                message.writeTo(toClient);
            }
            while (true) {
                relayReply(server.in().head());
            }
        } catch (IOException | BufferUnderflowException e) {
            // Either side has closed.
        } finally {
            closed = true;
            IOUtils.closeQuietly(server.socket());
            try {
                finish();
                listener.closed(this);
            } finally {
                sayFarewell();
                serverIsFree.release();
            }
        }
    }

    private void relayReply(MessageReader.Head head) throws IOException {
        Exchange exchange = inFlight.get();
        boolean unwantedRow = head.type() == 'D' && exchange != null && !exchange.wantsRow();
        if (unwantedRow || (head.size() > LONGEST_REPLY && "Dd".indexOf(head.type()) >= 0)) {
            if (exchange != null && head.type() == 'D') {
                exchange.skipRow();
            }
            server.in().copy(head, toClient);
            return;
        }
        Message reply = server.in().body(head, Integer.MAX_VALUE);
        if (reply.type == 'N') {
            ServerErrorMessage notice = new ServerErrorMessage(reply.rest());
            if (Noticed.REPORT_CODE.equals(notice.getSQLState())) {
                Optional.ofNullable(exchange).ifPresent(open -> open.report(notice));
                return;
            }
        }
        follow(reply, exchange);
        reply.writeTo(toClient);
        // A client may act on any part of a result, so it gets the parts together with the end.
        if ((exchange != null && exchange.isAnswered())
                || (server.in().isDrained() && (exchange == null || "NAGHWd".indexOf(reply.type) >= 0))) {
            toClient.flush();
        }
    }

    private void follow(Message reply, @Nullable Exchange exchange) {
        switch (reply.type) {
            case 'K' -> {
                id = reply.int32();
                cancelRequest = Message.of('\0', Proxy.CANCEL, id, reply.bytesLeft());
            }
            case 'S' -> settings.put(reply.text(), reply.text());
            case 'G' -> copying = true;
            case 'E' -> skipping = exchange != null && !exchange.syncs();
            case 'Z' -> {
                copying = false;
                skipping = false;
            }
            default -> {}
        }
        if (exchange != null) {
            exchange.take(reply);
            if (exchange.isAnswered()) {
                copying = false;
                finish();
                serverIsFree.release();
            }
        } else if (reply.type == 'Z' && !greeted) {
            greeted = true;
            serverIsFree.release();
        }
    }

    private void finish() {
        Exchange exchange = inFlight.getAndSet(null);
        if (exchange != null) {
            listener.answered(this, exchange);
        }
    }

    private void sayFarewell() {
        try (client) {
            if (farewell != null) {
                farewell.writeTo(toClient);
            }
            toClient.flush();
        } catch (IOException e) {
            // It is not listening.
        }
    }
}
