package seatrace.engine.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import seatrace.engine.AddedNames;
import seatrace.engine.TableOutline;

/** Describes the race's tables, and locks none of them. */
final class MysqlOutlines {
    private static final String COLUMNS = """
            SELECT table_name, if(table_type = 'VIEW', 'view', 'table'), column_name, column_type, if(is_nullable = 'NO', 'not null', '')
            FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
            WHERE table_schema = database() AND %s ORDER BY ordinal_position
            """.formatted(AddedNames.notOurs("table_name"));

    private static final String KEYS = """
            SELECT table_name, concat(
                     if(index_name = 'PRIMARY', 'primary key', concat(if(non_unique, 'index ', 'unique '), index_name)),
                     ' (', group_concat(coalesce(column_name, 'an expression') ORDER BY seq_in_index SEPARATOR ', '), ')'),
                   index_name <> 'PRIMARY'
            FROM information_schema.statistics WHERE table_schema = database() GROUP BY table_name, index_name, non_unique
            UNION ALL
            SELECT table_name, concat(
                     'foreign key (', group_concat(column_name ORDER BY ordinal_position SEPARATOR ', '), ') references ',
                     referenced_table_name, ' (', group_concat(referenced_column_name ORDER BY ordinal_position SEPARATOR ', '), ')'),
                   1
            FROM information_schema.key_column_usage WHERE table_schema = database() AND referenced_table_name IS NOT NULL
            GROUP BY table_name, constraint_name, referenced_table_name ORDER BY 3, 2
            """;

    private MysqlOutlines() {}

    static List<TableOutline> read(Connection connection) throws SQLException {
        return TableOutline.read(connection, COLUMNS, KEYS);
    }
}
