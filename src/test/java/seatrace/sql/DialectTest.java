package seatrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("fast")
class DialectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a # b                  | a # b         | a
            1--1                   | 1             | 1 - - 1
            'a\\' b -- '            | a\\ b          | a' b --
            "a""b"                 | a"b           | a"b
            /* /* */ a */ b        | b             | a * / b
            /*!80000 a */ b        | b             | a b
            $x$ ; $x$              | ;             | $x$ ; $x$
            E'\\x41\\'' U&"\\0062"   | A' b          | e x41' u & 062
            """)
    void theSameTextHasOtherTokens(String sql, String onPostgres, String onMysql) {
        assertThat(texts(sql, Dialect.POSTGRES)).isEqualTo(onPostgres);
        assertThat(texts(sql, Dialect.MYSQL)).isEqualTo(onMysql);
    }

    private static String texts(String sql, Dialect dialect) {
        return SqlToken.split(sql, dialect).stream()
                .map(token -> token.text().trim())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | SELECT mine(n) FROM a
            POSTGRES | SELECT app.lower(n) FROM a
            POSTGRES | SELECT ifnull(n, 0) FROM a
            POSTGRES | SELECT filter(n), "count"(n) FROM a
            POSTGRES | SELECT x[1:mine(n)] FROM a
            POSTGRES | SELECT * FROM mine()
            POSTGRES | SELECT * FROM a, LATERAL unnest(x)
            POSTGRES | SELECT * FROM ROWS FROM (lower('a'))
            POSTGRES | SELECT nextval('s')
            POSTGRES | SELECT pg_advisory_lock(1)
            POSTGRES | SELECT * FROM pg_locks
            POSTGRES | SELECT * INTO b FROM a
            POSTGRES | SELECT 1 OPERATOR(app.+) 2
            POSTGRES | UPDATE a SET n = 1 WHERE CURRENT OF c
            POSTGRES | INSERT INTO a (n) SELECT mine(1)
            POSTGRES | SELECT 1; DELETE FROM a
            POSTGRES | SELECT (1
            POSTGRES | CALL p()
            POSTGRES | DO $$ BEGIN END $$
            POSTGRES | EXECUTE p
            POSTGRES | COMMIT PREPARED 'x'
            POSTGRES | TRUNCATE a
            MYSQL    | SELECT @n := n FROM a
            MYSQL    | SELECT n FROM a INTO OUTFILE 'x'
            MYSQL    | SELECT last_insert_id()
            MYSQL    | SELECT 1 /*!99999 FROM a */
            MYSQL    | SELECT * FROM performance_schema.data_locks
            MYSQL    | UPDATE a, b SET n = 1
            MYSQL    | DELETE c FROM a
            MYSQL    | SHOW TABLES
            MYSQL    | DO 1
            """)
    void whatMayDoMoreThanItSaysIsNotUnderstood(Dialect dialect, String sql) {
        assertThat(SqlSummary.of(sql, dialect).isUnderstood()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | SELECT pg_catalog.pg_try_advisory_xact_lock_shared(1) | true
            POSTGRES | SELECT pg_advisory_lock(1, 0)                         | false
            MYSQL    | SELECT GET_LOCK(concat('a', :seat), 0)                | true
            MYSQL    | SELECT IS_FREE_LOCK('a')                              | true
            MYSQL    | SELECT GET_LOCK(concat('a', 0), 10)                   | false
            MYSQL    | SELECT GET_LOCK('a', 10) # , 0)                       | false
            """)
    void aLockIsOnlyTriedIfTheCallDoesNotWait(Dialect dialect, String sql, boolean tried) {
        assertThat(SqlSummary.of(sql, dialect).has(SqlSummary.Trait.TRY_LOCK)).isEqualTo(tried);
    }
}
