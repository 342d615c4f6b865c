package seatrace.engine.proxy;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.BufferUnderflowException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import seatrace.engine.Login;
import seatrace.engine.Schema;
import seatrace.engine.ServerException;
import seatrace.engine.ServerFolder;
import seatrace.io.Threads;

/**
 * Listens on loopback for PostgreSQL's clients. It asks for no password: a client is let in by its user name, which is
 * random, so that another account on this machine cannot guess it.
 */
public final class Proxy implements AutoCloseable {
    static final int CANCEL = 80_877_102;
    private static final int SSL = 80_877_103;
    private static final int GSS = 80_877_104;
    private static final int STARTUP_MILLIS = 60_000;
    private static final int BACKLOG = 256;

    /** Where a client goes. {@code defaults} are settings that it gets unless it has its own. */
    public record Destination(Login login, Map<String, String> defaults, ProxiedSession.Listener listener) {}

    /** What a program needs in order to connect. */
    public record Address(int port, String user) {
        private static final String HOST = "127.0.0.1";
        private static final String DATABASE = "seatrace";

        public String url() {
            return "postgresql://" + user + "@" + HOST + ":" + port + "/" + DATABASE;
        }

        public String jdbc() {
            return "jdbc:postgresql://" + HOST + ":" + port + "/" + DATABASE + "?user=" + user;
        }

        public String psql() {
            return "psql " + url();
        }

        public Map<String, String> variables() {
            return Map.of(
                    "DATABASE_URL",
                    url(),
                    "JDBC_URL",
                    jdbc(),
                    "PGHOST",
                    HOST,
                    "PGPORT",
                    Integer.toString(port),
                    "PGUSER",
                    user,
                    "PGDATABASE",
                    DATABASE);
        }
    }

    private final ServerSocket socket;
    private final Map<String, Supplier<Optional<Destination>>> byUser = new ConcurrentHashMap<>();
    private final Set<ProxiedSession> sessions = ConcurrentHashMap.newKeySet();
    private volatile int serverPort;

    public Proxy() {
        try {
            socket = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new ServerException("cannot listen for programs on loopback: " + e.getMessage(), e);
        }
        Threads.start("proxy", this::accept);
    }

    /** A new address. {@code destination} is asked for each client, and is empty while there is no race to join. */
    public Address open(Supplier<Optional<Destination>> destination) {
        String user = "fan_" + ServerFolder.password().substring(0, 12);
        byUser.put(user, destination);
        return new Address(socket.getLocalPort(), user);
    }

    /** Those that the server has not closed yet. */
    public List<ProxiedSession> sessions() {
        return List.copyOf(sessions);
    }

    private void accept() {
        while (!socket.isClosed()) {
            try {
                Socket client = socket.accept();
                Threads.start("client", () -> serve(client));
            } catch (IOException e) {
                // It has been closed, or has no file descriptor left until a client goes.
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    private void serve(Socket client) {
        try {
            client.setTcpNoDelay(true);
            // Not a timeout on the socket, after which each of its reads would take three system calls.
            AtomicBoolean started = new AtomicBoolean();
            CompletableFuture.delayedExecutor(STARTUP_MILLIS, TimeUnit.MILLISECONDS)
                    .execute(() -> {
                        if (!started.get()) {
                            IOUtils.closeQuietly(client);
                        }
                    });
            MessageReader in = new MessageReader(client.getInputStream());
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(client.getOutputStream()));
            Optional<ProxiedSession> session = start(client, in, out);
            if (session.isPresent()) {
                started.set(true);
                relay(session.get());
                return;
            }
            out.flush();
        } catch (IOException | BufferUnderflowException e) {
            // It spoke some other protocol, or left.
        }
        IOUtils.closeQuietly(client);
    }

    private Optional<ProxiedSession> start(Socket client, MessageReader in, DataOutputStream out) throws IOException {
        Message startup = in.startup();
        int code = startup.int32();
        for (; code == SSL || code == GSS; code = startup.int32()) {
            out.write('N');
            out.flush();
            startup = in.startup();
        }
        if (code == CANCEL) {
            sendCancel(serverPort, startup);
            return Optional.empty();
        }
        Map<String, String> settings = new LinkedHashMap<>();
        for (String name = startup.text(); !name.isEmpty(); name = startup.text()) {
            settings.put(name, startup.text());
        }
        Supplier<Optional<Destination>> route = byUser.get(settings.getOrDefault("user", ""));
        Destination destination = route == null ? null : route.get().orElse(null);
        if (destination == null) {
            (route == null
                            ? Message.fatal("28000", "Seatrace lets in only the user name in the URL that it gave")
                            : Message.fatal("57P03", "Seatrace has no race open for programs just now"))
                    .writeTo(out);
            return Optional.empty();
        }
        serverPort = destination.login().port();
        Upstream server = Upstream.open(destination.login(), code, forServer(settings, destination));
        return Optional.of(new ProxiedSession(client, in, out, server, settings, destination.listener()));
    }

    private static Map<String, String> forServer(Map<String, String> settings, Destination destination) {
        Map<String, String> sent = new LinkedHashMap<>(settings);
        sent.keySet().removeAll(Set.of("user", "database"));
        // The server lets a setting of its own win over one inside "options".
        destination.defaults().forEach((name, value) -> {
            if (!settings.getOrDefault("options", "").contains(name)) {
                sent.putIfAbsent(name, value);
            }
        });
        sent.put(Login.WRITER_SETTING, Schema.FAN);
        return sent;
    }

    private void relay(ProxiedSession session) {
        sessions.add(session);
        Threads.start("server", () -> {
            try {
                session.relayReplies();
            } finally {
                sessions.remove(session);
            }
        });
        if (socket.isClosed()) {
            session.cut();
        }
        session.relayRequests();
    }

    /** The server checks the request's secret. It returns when the server has dealt with it, which a client relies on. */
    static void sendCancel(int port, Message request) throws IOException {
        try (Socket server = Upstream.connect(port)) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(server.getOutputStream()));
            request.writeTo(out);
            out.flush();
            server.setSoTimeout(STARTUP_MILLIS);
            server.getInputStream().readAllBytes();
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(socket);
        sessions.forEach(ProxiedSession::cut);
    }
}
