package seatrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import seatrace.engine.ServerException;

/** A test has the programs that it declares and no others, whatever this machine has. */
class NeedsTest {
    @ParameterizedTest
    @EnumSource(Program.class)
    void aDeclaredProgramIsThere(Program program) {
        assertThat(Path.of(program.path())).isExecutable();
    }

    @Test
    void aProgramThatIsNotDeclaredIsMissing() {
        assertThatThrownBy(Program.PSQL::path).hasMessageContaining("@Needs");
        assertThatThrownBy(() -> Races.lesson("two-detectors", "mysql")).hasMessageContaining("@Needs");
        assertThatThrownBy(() -> Races.server().mysql(true, true)).isInstanceOf(ServerException.Missing.class);
        assertThat(Races.server().redisServer()).isEmpty();
        assertThat(Races.server().pgbouncer()).isEmpty();
    }
}
