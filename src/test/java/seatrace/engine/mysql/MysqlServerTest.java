package seatrace.engine.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import seatrace.Needs;
import seatrace.Program;
import seatrace.Races;
import seatrace.engine.ServerException;
import seatrace.engine.Sql;
import seatrace.engine.launch.Servers;
import seatrace.race.Director;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;

class MysqlServerTest {
    @Test
    void otherProductsAndOldVersionsAreRefusedByName() {
        assertThatThrownBy(() -> MysqlServer.requireSupported("10.11.6-MariaDB-0+deb12u1"))
                .hasMessageContaining("this is MariaDB");
        assertThatThrownBy(() -> MysqlServer.requireSupported("8.0.36 for Linux"))
                .hasMessageContaining("version 8.0.36");
        assertThatCode(() -> List.of("8.4.2", "9.6.0 for Linux\n").forEach(MysqlServer::requireSupported))
                .doesNotThrowAnyException();
    }

    @Test
    @Needs(Program.MYSQL)
    void onTheUsersServerAnOrdinaryAccountNeedsOneGrantAndLeavesNothingBehind() throws Exception {
        try (Mysqld theirs = new Mysqld(Races.server().mysqld().orElseThrow());
                Connection root = theirs.admin().connect("")) {
            Sql.execute(root, "CREATE USER me@localhost IDENTIFIED BY '" + Races.PASSWORD + "'");
            Sql.execute(root, "GRANT ALL ON `seatrace\\_%`.* TO me@localhost");
            String url = "jdbc:mysql://127.0.0.1:" + theirs.port + "/mysql?user=me&allowPublicKeyRetrieval=true";
            Scenario scenario = Library.open("two-detectors").variant("mysql").scenario();
            try (Servers servers = new Servers(
                    Servers.Settings.of(List.of(url.replace("/mysql?", "/?")), Races.PASSWORD, false, ""))) {
                assertThatThrownBy(() -> Director.run(servers, scenario))
                        .hasMessageContaining("needs SELECT on performance_schema")
                        .hasMessageNotContaining(Races.PASSWORD);

                Sql.execute(root, "GRANT SELECT ON performance_schema.* TO me@localhost");
                assertThat(Director.run(servers, scenario)
                                .outcome()
                                .misses(scenario.judging().expect()))
                        .isEmpty();
                assertThatThrownBy(() -> Director.run(
                                servers,
                                Library.open("two-detectors")
                                        .variant("detection-off")
                                        .scenario()))
                        .isInstanceOf(ServerException.Missing.class);
            }
            assertThat(Sql.column(root, "SHOW DATABASES LIKE 'seatrace%'")).isEmpty();
        }
    }
}
