"""Which rows the Check window judges the tree on, and the command that would do the same."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treewright.engine.checking.check import check, check_test_rows
from treewright.engine.checking.database import check_database
from treewright.engine.checking.result import Check
from treewright.engine.data.databases.address import Address
from treewright.engine.progress import Progress
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor


@dataclass(frozen=True)
class Request:
    """Says which rows to check. Without a source, they are the model's own test rows."""

    source: Path | Address | None = None
    table: str = ""
    by: str | None = None
    where: str | None = None

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else self.table

    def run(self, model: Predictor, class_name: str | None, progress: Progress) -> Check:
        choices: dict[str, Any] = {"by": self.by, "where": self.where, "class_name": class_name}
        if isinstance(self.source, Address):
            return check_database(model, self.source, self.table, progress=progress, **choices)
        if self.source:
            return check(model, self.source, progress=progress, **choices)
        assert isinstance(model, Model)
        return check_test_rows(model, class_name)

    def command(self, model: Path | None, class_name: str | None) -> list[object]:
        flags = {
            "--table": self.table,
            "--by": self.by,
            "--where": self.where,
            "--class": class_name,
        }
        words = [word for flag, value in flags.items() if value for word in (flag, value)]
        return ["check", model or "MODEL.xml", self.source, *words] if self.source else []
