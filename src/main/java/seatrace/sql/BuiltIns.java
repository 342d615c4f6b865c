package seatrace.sql;

import java.util.Set;
import java.util.regex.Pattern;

/** Tells the brackets that can have no effect from those that may call unknown code. */
final class BuiltIns {
    static final Set<String> CLOCKS = words("""
            now current_timestamp clock_timestamp statement_timestamp transaction_timestamp localtimestamp current_time
            localtime timeofday sysdate utc_timestamp unix_timestamp curtime""");

    static final Set<String> DICE = words("random rand gen_random_uuid uuid uuidv4 uuidv7");

    /** They wait, lock, make up rows or tell of the session. */
    private static final Pattern WRITES_NO_ROW = Pattern.compile(
            "pg_sleep\\w*|pg_(try_)?advisory_\\w+|sleep|benchmark"
                    + "|(get|release|is_free|is_used)_lock|release_all_locks|generate_series|unnest|version|current_\\w+"
                    + "|pg_(backend_pid|terminate_backend|cancel_backend)|connection_id|last_insert_id|lastval|currval|set_config");

    /** No function can have one of these names. */
    private static final Set<String> KEYWORDS = words("""
            select from where and or not in exists any all some as on using values when then else case having limit
            offset union except intersect distinct between like join lateral row array default returning group for
            interval""");

    private static final Set<String> TYPES =
            words("char character varchar varying numeric decimal dec float bit binary time timestamp");

    private static final Set<String> SHARED = words("""
            count sum min max avg bit_and bit_or bit_xor stddev stddev_pop stddev_samp variance var_pop var_samp grouping
            row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value
            cast coalesce nullif greatest least extract
            abs ceil ceiling floor round mod power pow sqrt exp ln log log10 sign pi sin cos tan
            lower upper length char_length character_length octet_length concat concat_ws substring substr trim ltrim
            rtrim lpad rpad left right replace reverse repeat position ascii md5 format regexp_replace regexp_like
            regexp_substr now current_timestamp current_time localtime localtimestamp date
            json_object json_array json_value json_arrayagg json_objectagg""");

    private static final Set<String> POSTGRES = words("""
            bool_and bool_or every array_agg string_agg json_agg jsonb_agg json_object_agg jsonb_object_agg
            percentile_cont percentile_disc num_nulls num_nonnulls trunc div random gen_random_uuid uuidv4 uuidv7
            btrim initcap strpos split_part starts_with overlay translate chr encode decode sha256 hashtext
            to_char to_date to_number to_timestamp date_trunc date_part date_bin age timezone timestamptz make_date
            make_interval make_timestamp make_timestamptz clock_timestamp statement_timestamp transaction_timestamp
            array_length array_append array_prepend array_cat array_remove array_replace array_position array_to_string
            string_to_array cardinality to_json to_jsonb row_to_json json_build_object jsonb_build_object json_build_array
            jsonb_build_array jsonb_set jsonb_insert jsonb_strip_nulls json_typeof jsonb_typeof json_array_length
            jsonb_array_length jsonb_extract_path jsonb_extract_path_text
            int4range int8range numrange daterange tsrange tstzrange isempty lower_inc upper_inc""");

    private static final Set<String> MYSQL = words("""
            group_concat any_value if ifnull isnull convert truncate rand uuid uuid_to_bin bin_to_uuid
            insert lcase ucase mid instr locate substring_index field find_in_set elt strcmp hex unhex sha1 sha2 crc32
            sysdate curdate curtime utc_timestamp unix_timestamp from_unixtime date_add date_sub adddate subdate addtime
            datediff timediff timestampadd timestampdiff date_format str_to_date year month day hour minute second datetime
            json_extract json_unquote json_set json_insert json_replace json_remove json_contains json_length json_type
            json_array_append json_merge_patch""");

    private BuiltIns() {}

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+", -1));
    }

    /** Whether the name at {@code i}, which a bracket follows, is syntax or a function that only works out a value. */
    static boolean isHarmless(Tokens tokens, int i, Dialect dialect) {
        SqlToken name = tokens.at(i);
        boolean qualified = tokens.at(i - 1).is(".");
        if (name.type() != SqlToken.Type.WORD || (qualified && !tokens.at(i - 2).is("pg_catalog"))) {
            return false;
        }
        return name.isAny(SHARED)
                || name.isAny(dialect == Dialect.MYSQL ? MYSQL : POSTGRES)
                || name.isAny(TYPES)
                || (!qualified && (name.isAny(KEYWORDS) || isSyntaxHere(tokens, i, dialect)));
    }

    static boolean mayWrite(Tokens tokens, int i, Dialect dialect) {
        return !isHarmless(tokens, i, dialect)
                && !WRITES_NO_ROW.matcher(tokens.at(i).text()).matches();
    }

    /** The keywords that could also be the name of a function. */
    private static boolean isSyntaxHere(Tokens tokens, int i, Dialect dialect) {
        SqlToken before = tokens.at(i - 1);
        return switch (tokens.at(i).text()) {
            case "over", "filter" -> before.is(")");
            case "by" -> before.isAny(Set.of("order", "group", "partition"));
            case "conflict" -> before.is("on");
            case "materialized" -> before.is("as") || tokens.hasAt(i - 2, "as", "not");
            case "insert" -> before.is("then") && tokens.has("merge", "into");
            case "set" ->
                tokens.at(tokens.after(i + 1)).is("=")
                        && before.isName()
                        && !before.isAny(KEYWORDS)
                        && tokens.has("update");
            case "value", "partition", "update" -> dialect == Dialect.MYSQL;
            case "ilike" -> dialect == Dialect.POSTGRES && before.isName() && !before.isAny(KEYWORDS);
            default -> false;
        };
    }
}
