package seatrace.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import seatrace.engine.launch.Servers;
import seatrace.io.BadInputException;
import seatrace.io.Programs;
import seatrace.scenario.Engine;
import seatrace.scenario.Lesson;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;

/** Which servers to race on. */
final class ServerOptions {
    @Option(
            names = "--db",
            paramLabel = "JDBC_URL",
            description = "use this PostgreSQL or MySQL instead of a private one; one of each may be given")
    private List<String> databases = List.of();

    @Option(
            names = "--redis",
            paramLabel = "URL",
            description = "use this Redis instead of a private one; may be given more than once")
    private List<String> redis = List.of();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "postgres or mysql, for scenarios that name neither; by default, that of --db")
    private @Nullable Engine engine;

    @Option(names = "--keep", description = "with --db, leave each run's schema on the server")
    private boolean keep;

    @Option(names = "--allow-commands", description = "let a scenario start the programs that it names")
    private boolean allowCommands;

    Servers.Settings settings() {
        if (redis.stream().anyMatch(url -> !url.startsWith("redis"))) {
            throw new BadInputException("--redis takes a URL like redis://localhost:6379");
        }
        return Servers.Settings.of(
                Stream.concat(databases.stream(), redis.stream()).toList(), "", keep, Programs.usualPath());
    }

    Engine engine() {
        return requireNonNullElse(engine, settings().namesOnlyMysql() ? Engine.MYSQL : Engine.POSTGRES);
    }

    /** The engine that was named, or else all. */
    List<Engine> engines() {
        return engine == null ? List.of(Engine.values()) : List.of(engine);
    }

    /** Tells {@code progress} how a seat plan was read. */
    Lesson open(String source, PrintWriter progress) {
        Lesson lesson = Library.open(source, engine());
        lesson.variants().stream()
                .flatMap(variant -> variant.scenario().venue().notes().stream())
                .distinct()
                .forEach(progress::println);
        return lesson;
    }

    /** Says which variant it is when that was left to us. */
    static Scenario variant(Lesson lesson, @Nullable String name, PrintWriter progress) {
        Lesson.Variant variant = lesson.variant(name);
        if (name == null && lesson.variants().size() > 1) {
            progress.println("Variant " + variant.id() + "; --variant also takes "
                    + String.join(
                            ", ",
                            lesson.variants().stream()
                                    .skip(1)
                                    .map(Lesson.Variant::id)
                                    .toList()));
        }
        return variant.scenario();
    }

    Servers start(PrintWriter progress) {
        announce(progress);
        return servers(progress);
    }

    /** For a command that reads its scenario while the likeliest server starts. It calls {@link #announce} once that is read. */
    Servers startEarly(PrintWriter progress) {
        Servers servers = servers(progress);
        if (databases.isEmpty() && engine() == Engine.POSTGRES) {
            servers.startPostgresEarly();
        }
        return servers;
    }

    void announce(PrintWriter progress) {
        if (databases.isEmpty()) {
            progress.println("Starting a private server…"
                    + (keep ? " (--keep needs --db: a private server ends with the run)" : ""));
        }
    }

    private Servers servers(PrintWriter progress) {
        Servers servers = new Servers(settings());
        if (allowCommands) {
            servers.allowAllCommands();
        }
        servers.reportTo(progress::println);
        return servers;
    }
}
