"""What each database needs in order to read and compare values exactly as the engine does."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class SqlDialect:
    """Each `{}` or `{0}` stands for a column, a cell or a literal."""

    title: str
    # sqlglot's name for it.
    glot: str

    # How a step names its columns without adding them to the result. See `query`.
    steps: Literal["subquery", "json_table", "struct"] = "subquery"
    # Ends a SELECT that reads no table.
    no_table: str = ""
    # Ends a SELECT whose expressions the planner would else copy to each place that uses them.
    fence: str = ""
    # Stands around the node's expression, to make it a joined table with the column `value`. It is
    # then worked out once for a row, not for each added column, and a WHERE still uses indexes.
    once: tuple[str, str] | None = None
    # For "struct": all of a table's columns as one.
    whole_row: str = ""

    # A column as trimmed text that compares byte by byte, and a literal to compare with that.
    text: str
    exact: str = "{}"
    # True of a column whose type is not text. Empty where there is no asking.
    is_typed: str = ""
    # Stops the query with a {message}, in a place that needs a value of some {type}. Without it,
    # numbers and dates are taken only from columns of their own types.
    fail: str = ""
    # Whether a {cell} matches a regular expression, the {pattern}.
    matches: str = ""

    # The three parts of a category's key. See the engine's `Lexicon`. First, a text with one space
    # for each run of spaces, tabs and line ends, and none around it.
    tidy: str
    # True of a text such as MBps, where there is no `matches` to ask.
    has_odd_case: str = ""
    # Whether LOWER knows the capitals of every alphabet, and whether it turns İ into a plain i.
    knows_capitals: bool = True
    drops_dot: bool = False
    # Replaces each of the letters {old} in a {cell} by the letter of {new} in the same place.
    translate: str = ""

    # A column of numbers as text. A REAL shows its 5.8 there, and is 5.80000019 as a double.
    number_text: str = ""
    # Whether that text is a number. Empty where the cast fails of itself.
    is_number: str = ""
    number: str
    # The same three for dates, which become values that compare in the order of time, in UTC.
    date_text: str = ""
    is_date: str = ""
    date: str = "{}"
    # True of a {cell}, from some {column}, that has a zone and would be read in the session's.
    is_in_local_time: str = ""
    date_literal: str = "TIMESTAMP {}"
    date_digits: str = "microseconds"
    # The types of a number, a date and text, for `fail` and JSON_TABLE.
    types: tuple[str, str, str] = ("", "", "")
    # A binary column as `treewright query` writes it, without the 0x.
    hexadecimal: str = ""
    # Whether a column of one bit gives the character 0 or 1, and not the digit.
    has_raw_bits: bool = False

    # For formulas: a number and a literal as doubles, and a prepared number if it may be none.
    double: str = "CAST({} AS DOUBLE)"
    double_literal: str = "{}"
    as_double: str = "{}"
    ln: str = "LN"
    floor: str = "FLOOR({0})"
    extremes: tuple[str, str] = ("LEAST", "GREATEST")
    # The year and the month of a prepared date, and its whole seconds since 1970.
    year: str = "EXTRACT(YEAR FROM {0})"
    month: str = "EXTRACT(MONTH FROM {0})"
    seconds: str = "FLOOR(EXTRACT(EPOCH FROM {0}))"
    substring: str = "SUBSTR"

    # A character by its ASCII code, and the characters other than controls that are written so:
    # what they mean in a literal depends on the server's settings or on the client.
    character: str = "CHR({})"
    unsafe: str = ""
    # Some take || for "or", or not at all.
    joins_with_bars: bool = True
    # Marks a literal that is not ASCII.
    unicode_prefix: str = ""
    # Turns a decimal literal into a double, where it would be read as a fixed-point number.
    double_suffix: str = "e0"
    # SQLite may misread the last bit of a double's shortest spelling.
    needs_all_digits: bool = False
    has_booleans: bool = True
    # In bytes, for the columns that the query adds.
    longest_name: int | None = None
    most_leaves: int | None = None


# Any other form would be read by the server's own idea of where the month stands, or of IST.
_ISO = "^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}([ T][0-9:.]+(Z|[-+][0-9:]+)?)?$"
# A text without a zone would be taken to be in the session's.
_IN_UTC = (
    "CAST({0} || CASE WHEN {has_zone} THEN '' WHEN LENGTH({0}) = 10 THEN ' 00:00:00Z' ELSE 'Z' END"
    " AS TIMESTAMPTZ) AT TIME ZONE 'UTC'"
)


def _tidy_by_replacing(character: str, plus: str) -> str:
    """Tidy spaces without a regular expression. A tab marks the end of each space for a moment."""
    text, tab = "{}", f"{character}(9)"
    for code in 9, 10, 13, 160:
        text = f"REPLACE({text}, {character}({code}), ' ')"
    text = f"REPLACE(REPLACE({text}, ' ', ' ' {plus} {tab}), {tab} {plus} ' ', '')"
    return f"TRIM(REPLACE({text}, {tab}, ''))"


DIALECTS = {
    "sqlite": SqlDialect(
        title="SQLite",
        glot="sqlite",
        once=("CROSS JOIN JSON_EACH(", ")"),
        text="TRIM({})",
        is_typed="TYPEOF({}) <> 'text'",
        # Only a trigger can RAISE, but the error for a bad path quotes the path.
        fail="JSON_EXTRACT('0', {message})",
        tidy=_tidy_by_replacing("CHAR", "||"),
        has_odd_case="{0} GLOB '*[a-z][A-Z]*' OR {0} GLOB '*[A-Z][A-Z][a-z]*'",
        knows_capitals=False,
        # A REPLACE for each letter of an alphabet would nest deeper than its parser goes.
        translate="(WITH RECURSIVE letters(n, s) AS (SELECT 1, {cell} UNION ALL SELECT n + 1, "
        "REPLACE(s, SUBSTR({old}, n, 1), SUBSTR({new}, n, 1)) FROM letters WHERE n <= {count}) "
        "SELECT s FROM letters WHERE n > {count})",
        # As text, a REAL would keep only fifteen digits. SQLite has no shorter type of float.
        number_text="CASE WHEN TYPEOF({0}) = 'text' THEN TRIM({0}) ELSE {0} END",
        is_number="{0} = CAST({0} AS NUMERIC)",
        number="CAST({} AS REAL)",
        # It takes 30 February too, until a modifier makes that a day in March.
        is_date="JULIANDAY({0}) IS NOT NULL AND DATE(SUBSTR({0}, 1, 10), '+0 days') IS "
        "SUBSTR({0}, 1, 10)",
        date="STRFTIME('%Y-%m-%d %H:%M:%f', {})",
        date_literal="{}",
        date_digits="milliseconds",
        hexadecimal="HEX({})",
        character="CHAR({})",
        double_suffix="",
        needs_all_digits=True,
        double="CAST({} AS REAL)",
        # SQLAlchemy replaces SQLite's FLOOR by Python's, which fails on NULL.
        floor="-CEIL(-({0}))",
        extremes=("MIN", "MAX"),
        year="SUBSTR({0}, 1, 4)",
        month="SUBSTR({0}, 6, 2)",
        seconds="STRFTIME('%s', SUBSTR({0}, 1, 19))",
    ),
    "postgres": SqlDialect(
        title="PostgreSQL",
        glot="postgres",
        fence="OFFSET 0",
        once=("CROSS JOIN LATERAL (SELECT", "AS value OFFSET 0)"),
        text='TRIM({}::TEXT) COLLATE "C"',
        is_typed="PG_TYPEOF({})::TEXT ~ "
        "'^(boolean|(small|big)int|integer|numeric|real|double precision|money|date|interval"
        "|bytea|bit|time(stamp)? with.*)$'",
        fail="({message})::INT::TEXT::{type}",
        matches="{cell} ~ '{pattern}'",
        tidy=r"TRIM(REGEXP_REPLACE({}, E'[\\t\\n\\r \\u00a0]+', ' ', 'g'))",
        knows_capitals=False,
        translate="TRANSLATE({cell}, {old}, {new})",
        number_text="CASE WHEN PG_TYPEOF({0})::TEXT = 'money' THEN {0}::TEXT::MONEY::NUMERIC::TEXT"
        ' ELSE TRIM({0}::TEXT) COLLATE "C" END',
        number="{}::FLOAT8",
        # Only as JSON is a date in ISO form whatever the session's DateStyle.
        date_text="TRIM(TO_JSONB({}) #>> '{{}}') COLLATE \"C\"",
        is_date=f"{{}} ~ '{_ISO}'",
        date=_IN_UTC.replace("{has_zone}", "{0} ~ ':.*[-+Z]'"),
        types=("FLOAT8", "TIMESTAMP", "TEXT"),
        hexadecimal="SUBSTR({}::TEXT, 3)",
        unsafe="\\",
        double_suffix="",
        longest_name=63,
        double="CAST({} AS FLOAT8)",
        # Any literal with a point or an exponent is a fixed-point number.
        double_literal="{}::FLOAT8",
    ),
    "mysql": SqlDialect(
        title="MySQL, MariaDB",
        glot="mysql",
        # MariaDB has no LATERAL, and no subquery in FROM may look at the outer row.
        steps="json_table",
        text="TRIM(CONVERT({} USING utf8mb4))",
        is_typed="COLLATION({}) = 'binary'",
        # A SELECT cannot SIGNAL, but the error for an overflow quotes the expression.
        fail="EXP(710 + LENGTH({message}))",
        matches="{cell} REGEXP '{pattern}'",
        # What a backslash means depends on the session. The last number is a non-breaking space.
        tidy="TRIM(REGEXP_REPLACE({}, CONCAT('[ ', CHAR(9, 10, 13, 49824 USING utf8mb4), ']+'), "
        "' '))",
        knows_capitals=False,
        drops_dot=True,
        # In MySQL, $ would also match before a last line separator.
        is_number="{} REGEXP '(?s)^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?(?!.)'",
        number="CAST({} AS DOUBLE)",
        # Its cast drops an offset.
        is_date=f"{{}} REGEXP '{_ISO.replace('|[-+][0-9:]+', '')}'",
        date="CAST(REPLACE({}, 'Z', '') AS DATETIME(6))",
        # The servers run what stands in such a comment. Tools built on sqlglot cannot parse it.
        types=("DOUBLE", "DATETIME(6)", "TEXT /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */"),
        hexadecimal="HEX(CAST({} AS BINARY))",
        has_raw_bits=True,
        character="CHAR({} USING utf8mb4)",
        unsafe="\\",
        joins_with_bars=False,
        longest_name=64,
        # TO_SECONDS counts from the year 0, and knows no time zone.
        seconds="TO_SECONDS({0}) - 62167219200",
    ),
    "duckdb": SqlDialect(
        title="DuckDB",
        glot="duckdb",
        # A subquery would become a join, which loses the order of the rows.
        steps="struct",
        whole_row="STRUCT_PACK(*COLUMNS(*))",
        # The way through bytes leaves the column's collation behind. Left to itself, TRIM would cut
        # off every kind of space.
        text="TRIM(DECODE(ENCODE({}::TEXT)), ' ')",
        is_typed="NOT REGEXP_MATCHES(TYPEOF({}), '^(VARCHAR|ENUM|UUID)')",
        fail="ERROR({message})",
        matches="REGEXP_MATCHES({cell}, '{pattern}')",
        tidy=r"TRIM(REGEXP_REPLACE({}, '[\t\n\r \xa0]+', ' ', 'g'), ' ')",
        drops_dot=True,
        number_text="TRIM({}::TEXT, ' ')",
        number="{}::DOUBLE",
        date_text="TRIM({}::TEXT)",
        is_date=f"REGEXP_MATCHES({{}}, '{_ISO}')",
        date=_IN_UTC.replace("{has_zone}", "REGEXP_MATCHES({0}, ':.*[-+Z]')"),
        hexadecimal="HEX({})",
    ),
    "tsql": SqlDialect(
        title="SQL Server",
        glot="tsql",
        text="TRIM(CAST({} AS NVARCHAR(MAX))) COLLATE Latin1_General_100_BIN2",
        tidy=_tidy_by_replacing("NCHAR", "+"),
        has_odd_case="{0} LIKE '%[a-z][A-Z]%' OR {0} LIKE '%[A-Z][A-Z][a-z]%'",
        # Empty text would become 0, or the first day of 1900.
        number="CASE WHEN LEN({0}) > 0 THEN CAST({0} AS FLOAT) END",
        date="CASE WHEN LEN({0}) > 0 THEN {0} END",
        date_literal="CAST({} AS DATETIME2)",
        character="NCHAR({})",
        # sqlcmd substitutes $(name).
        unsafe="$",
        joins_with_bars=False,
        unicode_prefix="N",
        double="CAST({} AS FLOAT)",
        ln="LOG",
        year="YEAR({0})",
        month="MONTH({0})",
        seconds="DATEDIFF_BIG(SECOND, '19700101', CAST({0} AS DATETIME2))",
        substring="SUBSTRING",
        has_booleans=False,
        longest_name=128,
    ),
    "oracle": SqlDialect(
        title="Oracle",
        glot="oracle",
        no_table="FROM DUAL",
        text="TRIM(TO_CHAR({}))",
        exact="NLSSORT({}, 'NLS_SORT=BINARY')",
        tidy=r"TRIM(REGEXP_REPLACE({}, TO_CHAR(UNISTR('[\0009\000A\000D \00A0]+')), ' '))",
        has_odd_case="REGEXP_LIKE({0}, '[a-z][A-Z]|[A-Z][A-Z][a-z]', 'c')",
        number="CASE WHEN {0} IS NOT NAN THEN {0} END",
        # SQL*Plus substitutes &name.
        unsafe="&",
        double_suffix="",
        has_booleans=False,
        longest_name=128,
        # A CASE takes 65,535 arguments, and each WHEN is two.
        most_leaves=32_767,
        # A NUMBER is computed in decimal digits.
        double="CAST({} AS BINARY_DOUBLE)",
        double_literal="CAST({} AS BINARY_DOUBLE)",
        as_double="CAST({} AS BINARY_DOUBLE)",
        seconds="ROUND((CAST({0} AS DATE) - DATE '1970-01-01') * 86400)",
    ),
    "spark": SqlDialect(
        title="Spark",
        glot="spark",
        # In a subquery, Spark copies a step's expressions to each place that uses them.
        steps="struct",
        whole_row="STRUCT(*)",
        # The cast also leaves the column's collation behind.
        text="TRIM(CAST({} AS STRING))",
        is_typed="TYPEOF({}) NOT RLIKE '^(string|char|varchar)'",
        fail="RAISE_ERROR({message})",
        matches="{cell} RLIKE '{pattern}'",
        tidy=r"TRIM(REGEXP_REPLACE({}, r'[\t\n\r \xa0]+', ' '))",
        # Like Java, it would take 20F for 20.
        is_number="TRY_CAST({0} AS DOUBLE) IS NOT NULL AND UPPER(RIGHT({0}, 1)) NOT IN ('D', 'F')",
        number="CAST({} AS DOUBLE)",
        is_date=f"{{0}} RLIKE '{_ISO}' AND TRY_CAST({{0}} AS TIMESTAMP) IS NOT NULL",
        date="CAST({} AS TIMESTAMP)",
        is_in_local_time="(TYPEOF({column}) = 'timestamp' OR {cell} RLIKE ':.*[-+Z]') AND "
        "DATE_FORMAT(CAST({cell} AS TIMESTAMP), 'XXX') <> 'Z'",
        hexadecimal="HEX({})",
        # By way of the clock, since the session's zone may have summer time.
        seconds="FLOOR(TIMESTAMPDIFF(MICROSECOND, TIMESTAMP_NTZ '1970-01-01 00:00:00', "
        "CAST({0} AS TIMESTAMP_NTZ)) / 1e6)",
        # Spark substitutes ${name}, even within a literal.
        unsafe="\\'$",
    ),
}
ALIASES = {"postgresql": "postgres", "mariadb": "mysql", "sqlserver": "tsql", "mssql": "tsql"}
