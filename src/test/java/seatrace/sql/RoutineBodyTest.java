package seatrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("fast")
class RoutineBodyTest {
    /** Each "@; " is where a pause must go. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            POSTGRES | true | DECLARE x t%ROWTYPE; BEGIN x.n := 1; @; UPDATE t SET n = CASE WHEN a THEN 1 ELSE 2 END; RAISE 't; t'; END
            POSTGRES | true | #variable_conflict use_column BEGIN @; <<each>> FOR r IN SELECT * FROM t LOOP @; DELETE FROM t; END LOOP each; END
            POSTGRES | true | BEGIN @; IF EXISTS (SELECT FROM t) THEN NULL; ELSE @; EXECUTE s; END IF; EXCEPTION WHEN others THEN @; INSERT INTO t VALUES (1); END
            POSTGRES | true | BEGIN @; MERGE INTO t USING u ON a WHEN MATCHED THEN UPDATE SET n = t.n; END
            POSTGRES | false | BEGIN WHILE EXISTS (SELECT FROM t) LOOP @; DELETE FROM t; END LOOP; END
            MYSQL | true | own:BEGIN DECLARE c CURSOR FOR SELECT n FROM t; DECLARE EXIT HANDLER FOR 1062 BEGIN @; DELETE FROM t; END; @; OPEN c; END
            MYSQL | true | BEGIN again: REPEAT @; UPDATE t SET n = IF(a, 1, 2); UNTIL done END REPEAT; INSERT INTO t VALUES (row_count()); END
            MYSQL | false | BEGIN IF a THEN SET b = 1; ELSEIF (SELECT n FROM t) THEN @; COMMIT; END IF; END
            """)
    void aPauseGoesBeforeEachStatementThatUsesATable(Dialect dialect, boolean complete, String marked) {
        RoutineBody body = new RoutineBody(marked.replace("@; ", ""), dialect, Set.of("t"));

        assertThat(body.with(place -> "@")).isEqualTo(marked);
        assertThat(body.isComplete()).isEqualTo(complete);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            true | UPDATE t SET n = n + 1 WHERE id = :id AND n > 0
            true | DELETE FROM t WHERE n > 0 AND t.id = 'a' RETURNING n
            true | INSERT INTO t VALUES (1, 2) ON CONFLICT (id) DO UPDATE SET n = 3
            false | INSERT INTO t VALUES (1, 2), (3, 4)
            false | UPDATE t SET n = 1 WHERE id = 1 OR n = 2
            false | UPDATE t SET n = 1 WHERE id = n
            false | UPDATE t SET n = 1 WHERE id = 1 + n
            false | UPDATE t SET n = 1 WHERE n = 1
            false | UPDATE t SET n = (SELECT max(n) FROM t) WHERE id = 1
            false | UPDATE t SET n = own(n) WHERE id = 1
            """)
    void aStatementIsAboutOneRowOnlyIfItNamesThatRow(boolean oneRow, String sql) {
        assertThat(new RowReach(sql, SqlSummary.of(sql, Dialect.POSTGRES)).isOneRowByKey(List.of(List.of("id"))))
                .isEqualTo(oneRow);
    }
}
