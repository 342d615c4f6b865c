package seatrace.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import seatrace.Races;
import seatrace.engine.ServerFolder;
import seatrace.engine.launch.Servers;
import seatrace.scenario.files.Library;
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.history.Count;
import seatrace.trace.history.History;

@Timeout(120)
class RedisTest {
    @BeforeEach
    void needsRedis() {
        Races.assumeServers(false, true);
    }

    private static List<String> replies(String... commands) {
        String script = Stream.of(commands)
                .map(command -> "    \\redis " + command + "\n    \\on-error REDIS goto l"
                        + Integer.toHexString(command.hashCode()) + "\n    \\label l"
                        + Integer.toHexString(command.hashCode()) + "\n")
                .collect(Collectors.joining());
        return Races.run(
                        "clock: {start: '8:00', speed: 0}\nfans: [{name: A b, wants: [12A], script: s}]\nscripts:\n  s: |\n"
                                + script)
                .trace()
                .from(0)
                .stream()
                .flatMap(entry -> entry.event() instanceof Event.StepFinished done
                        ? Stream.of(done.first().get("reply"))
                        : entry.event() instanceof Event.StepFailed ? Stream.of("refused") : Stream.empty())
                .toList();
    }

    @Test
    void aKeyOutlivesItsExpiryInRealTimeAndNotOnTheScenariosClock() {
        History history = new History(Races.run("""
            clock: {start: "8:00", speed: 0}
            fans: [{name: Ana, script: s}]
            order: [Ana, Ana, Ana, {clock: 1s}]
            scripts:
              s: |
                \\redis SET k v PX 20
                \\sleep 60ms
                \\redis GET k
                \\redis GET k
            """).trace());

        assertThat(history.fan("Ana").upTo(history.end()).stream()
                        .flatMap(state -> state.cause() instanceof Event.StepFinished done
                                ? done.first().values().stream()
                                : Stream.empty()))
                .containsExactly("OK", "v", "nil");
        assertThat(history.last().count(Count.EXPIRIES)).isOne();
    }

    @Test
    void variablesStayOneArgumentAndQuotedWordsStayAsTheyAre() {
        assertThat(replies(
                        "SET lock::seat :fan EX 30", "GET lock:12A", "TTL lock::seat", "SET a:b ':fan x'", "GET a:b"))
                .containsExactly("OK", "A b", "30", "OK", ":fan x");
    }

    @Test
    void aScriptCannotAdministerTheServer() {
        assertThat(replies(
                        "CONFIG SET dir .",
                        "FLUSHALL SYNC",
                        "EVAL \"return redis.call('FLUSHALL')\" 1 k",
                        "SHUTDOWN NOSAVE",
                        "EXISTS k"))
                .containsExactly("refused", "refused", "refused", "refused", "0");
    }

    @Test
    void theUsersServerKeepsItsKeysAndIsNeverKilled() throws Exception {
        try (ServerFolder scratch = new ServerFolder("redis")) {
            int port = ServerFolder.freePort();
            scratch.start(List.of(
                    Races.server().redisServer().orElseThrow().toString(),
                    "--bind",
                    "127.0.0.1",
                    "--port",
                    Integer.toString(port),
                    "--save",
                    ""));
            try (Jedis theirs = scratch.await(() -> new Jedis(
                            "127.0.0.1",
                            port,
                            DefaultJedisClientConfig.builder().build()));
                    Servers servers = new Servers(
                            Servers.Settings.of(List.of(Races.ownUrl(), "redis://127.0.0.1:" + port), "", false, ""))) {
                theirs.set("lock:12A", "theirs");
                try (Race race = Race.open(
                        servers, Library.open("redis-lock").variant("lua").scenario())) {
                    assertThat(new Director(race).play(false).tickets()).isOne();
                    assertThatThrownBy(() -> race.inflict(new Fault(Fault.Kind.KILL, "redis")))
                            .hasMessageContaining("your own server");
                }
                assertThat(theirs.keys("*")).containsExactly("lock:12A");
                assertThat(theirs.get("lock:12A")).isEqualTo("theirs");
            }
        }
    }

    @Test
    void aLookThatOutlastsTheRaceDoesNotRecordItsServersAsDown() throws Exception {
        Race race = Race.open(
                Races.server(), Library.open("redis-lock").variant(null).scenario());
        new Director(race).play(false);
        race.close();
        int recorded = race.trace().from(0).size();

        race.database().auxiliaries().look(race.recorder());

        assertThat(race.trace().from(0)).hasSize(recorded);
    }
}
