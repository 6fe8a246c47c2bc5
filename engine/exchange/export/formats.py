"""The formats that a tree can be written in, for `treewright rules` and for the Tree menu.

To add one, write a function that yields its lines, and give it an entry in FORMATS.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ...messages import Message, ModelError
from .sql.dialects import DIALECTS

if TYPE_CHECKING:
    from ...tree.predictor import Predictor


@dataclass(frozen=True)
class Option:
    """A flag of the command, a question in the window, and a keyword of the function."""

    name: str
    title: Message
    help: str
    default: str
    # The title of each value, where only these are allowed.
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Export:
    name: str
    # Its entry in the menu, and other words by which the palette finds that.
    title: Message
    keywords: Message
    # What the window adds to the model's name, to suggest a file.
    ending: str
    # As module:function. It is imported on use, since `--help` must not wait for pandas.
    function: str
    # Keyword arguments that the function always gets.
    arguments: Mapping[str, object] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    # Whether the function takes `model_name`, for a heading.
    has_heading: bool = False
    # Whether it takes `say`, to write in the user's language.
    is_translated: bool = False
    # Whether the file is for scoring rows, and not only for reading.
    scores: bool = False
    takes_other_tools_trees: bool = False

    def lines(
        self,
        model: "Predictor",
        model_name: str | None = None,
        say: Callable[[Message], str] = str,
        **options: str,
    ) -> Iterator[str]:
        """Yield the tree in this format. A refusal comes before the first line."""
        from ...tree.model import Model

        if not (self.takes_other_tools_trees or isinstance(model, Model)):
            raise ModelError(
                "Rules, SQL, Python and PMML need a tree that Treewright built. Another tool's "
                "can be scored, shown and drawn (--format svg or dot)."
            )
        keywords: dict[str, Any] = {option.name: option.default for option in self.options}
        keywords |= {**self.arguments, **options}
        if self.has_heading:
            keywords["model_name"] = model_name
        if self.is_translated:
            keywords["say"] = say
        module, function = self.function.split(":")
        lines: Iterator[str] = getattr(import_module(module, __package__), function)(
            model, **keywords
        )
        return lines

    def notices(self, model: "Predictor") -> list[Message]:
        """Name the used variables that had no blanks in training, if the file is to score rows."""
        from ...tree.model import Model
        from .wording import blank_notices

        return list(blank_notices(model.shown)) if self.scores and isinstance(model, Model) else []


_DIALECT = Option(
    "dialect",
    Message("SQL dialect"),
    "The database that the SQL is for",
    "sqlite",
    {name: dialect.title for name, dialect in DIALECTS.items()},
)
_TABLE = Option("table", Message("Table to score"), "The table that the SQL scores", "data")

_AS_TEXT = Message("export write text segments")
_AS_PMML = Message("export write deploy hand over share xml")

_ALL = (
    Export("text", Message("Save the rules…"), _AS_TEXT, "-rules.txt", ".rules:rule_lines"),
    Export(
        "paths",
        Message("Save the paths…"),
        _AS_TEXT,
        "-paths.txt",
        ".rules:rule_lines",
        {"paths": True},
    ),
    Export(
        "sql",
        Message("Save as SQL…"),
        Message("export write deploy database query code"),
        ".sql",
        ".sql.query:sql_lines",
        options=(_DIALECT, _TABLE),
        has_heading=True,
        scores=True,
    ),
    Export(
        "python",
        Message("Save as Python…"),
        Message("export write deploy function code"),
        ".py",
        ".python.function:python_lines",
        has_heading=True,
        scores=True,
    ),
    Export(
        "pmml",
        Message("Save this tree alone as PMML…"),
        _AS_PMML,
        ".pmml",
        "..pmml.tree:pmml_lines",
        scores=True,
    ),
    Export(
        "plain-pmml",
        Message("Save as plain PMML, for simple readers…"),
        _AS_PMML,
        "-plain.pmml",
        "..pmml.tree:pmml_lines",
        {"plain": True},
        scores=True,
    ),
    Export(
        "svg",
        Message("Save as a picture (SVG)…"),
        Message("export write picture image diagram print"),
        ".svg",
        "...reporting.picture:svg_lines",
        is_translated=True,
        takes_other_tools_trees=True,
    ),
    Export(
        "dot",
        Message("Save as Graphviz DOT…"),
        Message("export write picture image diagram print"),
        ".dot",
        ".dot:dot_lines",
        takes_other_tools_trees=True,
    ),
)
FORMATS = {each.name: each for each in _ALL}
