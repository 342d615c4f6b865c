package seatrace.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import seatrace.io.BadInputException;
import seatrace.io.SourceLine;
import seatrace.sql.Dialect;

@Tag("fast")
class PlaceholdersTest {
    private static Script parse(String source) {
        return ScriptParser.parse("s", source, new SourceLine("s.sql", 1), Dialect.POSTGRES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WHERE \"id\" = $1",
                "WHERE id=?",
                "WHERE id IN (?, ?)",
                "LIMIT ? OFFSET 1",
                "WHERE id = $12::int",
                "WHERE a LIKE ?||'%'",
                "WHERE a BETWEEN ? AND 2",
                "WHERE ? = id",
                "WHERE j ? $1",
                "WHERE j ? ?",
                "WHERE id = /* x */ ?-1",
                "FETCH FIRST ? ROWS ONLY"
            })
    void aPlaceholderIsRefusedAtItsLine(String clause) {
        assertThatThrownBy(() -> parse("BEGIN;\nSELECT * FROM t\n" + clause + ";"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("s.sql:3: ")
                .hasMessageContaining("write :name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT j ? 'a', j ?| array['a'], (j->'b') ?& :keys, j ? :key, j ? k, :j ? k, \"on\" ? k, t.limit ? k FROM t",
                "SELECT j @? '$.a', j OPERATOR(pg_catalog.?) k, ?- lseg '[(0,0),(1,0)]' FROM t",
                "PREPARE p AS SELECT $1",
                "CREATE FUNCTION f(int) RETURNS int RETURN $1",
                "DO $$ BEGIN EXECUTE 'SELECT $1' USING 1; END $$",
                "SELECT '?', '$1', a$1, \"?\" FROM t",
                "SELECT @n := @n + 1, @m:=n, `a;b :c ? it's` FROM t"
            })
    void whatOnlyLooksLikeOneIsKept(String sql) {
        assertThat(parse(sql).statements()).map(BoundSql::shown).containsExactly(sql);
    }
}
