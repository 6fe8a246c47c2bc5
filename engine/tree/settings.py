"""The settings of a tree, each described once.

Its flag, its field in the Builder, its estimator parameter and its place in the model file all
come from that description. To add a setting, add a field to `Settings`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from ..data.choices import Choices, Pairs
from ..data.options import DEFAULT_SEED, MOST_SEED, Sample, sample_of
from ..flags import FLAG_NAMES
from ..messages import Message, SettingsError
from .setting_entries import BlankTexts, Costs, Derivations, Directions, Orders, OwnPriors, Profits
from .setting_kinds import (
    AmountText,
    ClassName,
    ColumnName,
    ColumnNames,
    Description,
    ExpressionText,
    FileName,
    OneOf,
    RowCount,
    Share,
    Switch,
    TreeSize,
    WholeNumber,
    setting,
)

Criterion = Literal["gini", "symgini", "entropy", "twoing", "variance"]
Missing = Literal["learn", "impute", "surrogate"]
Priors = Literal["equal", "train", "test", "data", "mix"]
PruneBy = Literal["cost", "brier"]
Selection = Literal["auto", "best", "1se", "full"]

DEPTH_LIMIT = 200
DEFAULT_SAMPLE, DEFAULT_FOLDS = 0.33, 10
WAYS_OF_TESTING = "test", "test_where", "sample", "cv"
# With fewer rows, which tree wins depends much on which rows a sample drew.
ROWS_FOR_A_SAMPLE = 2_000

_BY_FLAG = {flag: name for name, flag in FLAG_NAMES.items()}

CRITERIA = {
    "gini": Message("Gini"),
    "symgini": Message("Symmetric Gini"),
    "entropy": Message("Entropy"),
    "twoing": Message("Twoing"),
    "variance": Message("Variance"),
}
PRIORS = {
    "train": Message("Training rows"),
    "equal": Message("Equal"),
    "test": Message("Test rows"),
    "data": Message("All rows"),
    "mix": Message("Mixed"),
}
_PRIORS_IN_WORDS = {
    "train": Message("train priors"),
    "equal": Message("equal priors"),
    "test": Message("test priors"),
    "data": Message("data priors"),
    "mix": Message("mixed priors"),
}
_MISSING = {
    "learn": Message("Learn a side"),
    "impute": Message("Impute"),
    "surrogate": Message("Surrogates"),
}
LOOKAHEAD = {0: Message("None"), 1: Message("One level"), 2: Message("Two levels")}
_PRUNE_BY = {"brier": Message("Brier score"), "cost": Message("Cost")}
_SELECT = {
    "auto": Message("Automatic"),
    "best": Message("Best"),
    "1se": Message("Within 1 SE"),
    "full": Message("Full tree"),
}


@dataclass(frozen=True, kw_only=True)
class Settings(Choices):
    """A default of None is decided from the data and from the other settings."""

    target: str | None = setting(
        None,
        ColumnName(),
        Message("Target"),
        Message("What to predict. Classes give a classification, numbers a regression."),
        estimators="none",
        automatic="the last column",
    )
    ignore: tuple[str, ...] = setting(
        (),
        ColumnNames(),
        Message("Unused"),
        Message("Leave variables out. The flag repeats, and a name may be a glob."),
    )
    use: tuple[str, ...] = setting(
        (),
        ColumnNames(),
        Message("Used"),
        Message("Use variables that would be left out, such as identifiers."),
    )
    categorical: tuple[str, ...] = setting(
        (), ColumnNames(), Message("Categorical"), Message("Treat numbers as categories.")
    )
    numeric: tuple[str, ...] = setting(
        (), ColumnNames(), Message("Numeric"), Message("Treat variables as numbers.")
    )
    weights: str | None = setting(
        None,
        ColumnName(),
        Message("Weights"),
        Message("A numeric column that says how much each row counts."),
        estimators="none",
    )
    rows: int | None = setting(
        None,
        WholeNumber(1),
        Message("Rows"),
        Message("Use a random sample of so many rows, drawn while the file is read."),
        estimators="none",
    )
    ordered: tuple[str, ...] = setting(
        (),
        ColumnNames(),
        Message("Ordered"),
        Message("Cut categories like numbers, in their source's order or the natural one."),
    )
    order: Pairs = setting(
        (),
        Orders(),
        Message("Order"),
        Message("Cut categories like numbers, in this order from the lowest up."),
    )
    blank: Pairs = setting(
        (),
        BlankTexts(),
        Message("Also blank"),
        Message("One more text that means blank in this column only, such as 99 for an age."),
    )
    derive: Pairs = setting(
        (),
        Derivations(),
        Message("Derive"),
        Message("A new column, in SQL. Scoring and the exports compute it from the raw columns."),
    )
    where: str | None = setting(
        None,
        ExpressionText(),
        Message("Keep rows"),
        Message("Learn from and test on only the rows that meet this SQL condition."),
        estimators="none",
    )
    test_where: str | None = setting(
        None,
        ExpressionText(),
        Message("Test on"),
        Message("Test on the rows that meet this SQL condition, such as the latest quarter."),
        estimators="none",
    )
    group: str | None = setting(
        None,
        ColumnName(),
        Message("Group by"),
        Message("Rows that share this column's value stay together, in the sample and the folds."),
    )
    criterion: Criterion | None = setting(
        None,
        OneOf(CRITERIA),
        Message("Criterion"),
        Message("How splits are compared. A numeric target always uses variance."),
        section="growing",
        estimators="classifier",
        automatic="gini",
    )
    priors: Priors = setting(
        "train",
        OneOf(PRIORS),
        Message("Priors"),
        Message("How common each class is taken to be. The training rows give true rates."),
        section="growing",
        estimators="classifier",
    )
    # These take the place of `priors`.
    prior: tuple[tuple[str, float], ...] = setting(
        (),
        OwnPriors(),
        Message("Prior"),
        Message("Your own prior. Give one for each class."),
        estimators="none",
    )
    cost: tuple[tuple[str, str, float], ...] = setting(
        (),
        Costs(),
        Message("Cost"),
        Message("The cost of one kind of error. Any other error costs 1."),
        estimators="classifier",
    )
    class_of_interest: str | None = setting(
        None,
        ClassName(),
        Message("Class of interest"),
        Message("The class whose rate is shown, ranked by and kept monotone."),
        estimators="classifier",
        automatic="the rarest",
    )
    monotone: tuple[tuple[str, str], ...] = setting(
        (),
        Directions(),
        Message("Monotone"),
        Message("As this variable rises, the class's rate or the mean only goes up, or only down."),
    )
    measure: tuple[str, ...] = setting(
        (),
        ColumnNames(),
        Message("Measures"),
        Message("A numeric column, predictor or not, to total in every node."),
        estimators="none",
    )
    profit: tuple[tuple[str, str], ...] = setting(
        (),
        Profits(),
        Message("Profit"),
        Message("What acting on a row of this class, or of all, earns: a number or a column."),
        estimators="none",
    )
    spend: str | None = setting(
        None,
        AmountText(),
        Message("Spend"),
        Message("What acting on a row costs, for the return. The profit already counts it."),
        estimators="none",
        automatic="what a row outside the class loses",
    )
    missing: Missing = setting(
        "learn",
        OneOf(_MISSING),
        Message("Blanks"),
        Message("Where rows with a blank go at a split."),
        section="growing",
    )
    lookahead: int = setting(
        0,
        OneOf(LOOKAHEAD),
        Message("Look-ahead"),
        Message("Judge a split by the splits below it too. This is slower."),
        section="growing",
    )
    lookahead_variables: int = setting(
        5,
        WholeNumber(1),
        Message("Variables tried"),
        Message("How many of the best variables two levels try."),
        section="growing",
    )
    optimise: bool = setting(
        False,
        Switch(),
        Message("Optimise"),
        Message("Search for a better tree with no more leaves. This is slower."),
        section="growing",
    )
    threads: int | None = setting(
        None,
        WholeNumber(1, 1024),
        Message("Threads"),
        Message("How many cores to use, if not all. The tree is the same."),
        section="growing",
    )
    # At most one of the next three and `test_where` is set. With none, `tested_on` chooses.
    test: str | None = setting(
        None,
        FileName(),
        Message("Test file"),
        Message("A table with the same columns, used only for testing."),
        section="testing",
        estimators="none",
    )
    sample: float | None = setting(
        None,
        Share(),
        Message("Test share"),
        Message("The share of the rows that is held back for testing. With 0 there is no test."),
        section="testing",
        automatic=f"{DEFAULT_SAMPLE}, from {ROWS_FOR_A_SAMPLE:,} rows up",
    )
    cv: int | None = setting(
        None,
        WholeNumber(2),
        Message("Folds"),
        Message("Each fold is held back once. The final tree uses all rows."),
        section="testing",
        automatic=f"{DEFAULT_FOLDS}, below {ROWS_FOR_A_SAMPLE:,} rows",
    )
    seed: int = setting(
        DEFAULT_SEED,
        WholeNumber(0, MOST_SEED),
        Message("Seed"),
        Message("The same seed draws the same sample and the same folds."),
        section="testing",
    )
    prune_by: PruneBy | None = setting(
        None,
        OneOf(_PRUNE_BY),
        Message("Prune by"),
        Message("The Brier score also keeps splits that only rank rows better."),
        section="pruning",
        estimators="classifier",
        automatic="brier, or cost once there are costs or other priors",
    )
    select: Selection | int = setting(
        "auto",
        TreeSize(_SELECT),
        Message("Tree to show"),
        Message("The tree shown first: the lowest test cost, or a smaller one as good."),
        section="pruning",
    )
    min_parent: int | str = setting(
        10,
        RowCount(1, 2**63 - 1),
        Message("Minimum parent"),
        Message("A node with fewer rows is not split. 2% is a share of the training rows."),
        section="limits",
    )
    min_leaf: int | str = setting(
        1,
        RowCount(1, 2**31 - 1),
        Message("Minimum leaf"),
        Message("Each side of a split needs this many rows, or a share such as 2%."),
        section="limits",
    )
    max_depth: int = setting(
        DEPTH_LIMIT,
        WholeNumber(0, DEPTH_LIMIT),
        Message("Maximum depth"),
        Message("The most splits between the root and a leaf."),
        section="limits",
    )

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not DEFAULTS[name]:
                DESCRIPTIONS[name].kind.check(name, value)
        if sum(getattr(self, way) is not None for way in WAYS_OF_TESTING) > 1:
            raise SettingsError(
                "Choose one way of testing: a test file, a condition, a sample or cv."
            )
        if self.spend is not None and not self.profit:
            raise SettingsError("spend serves only the return on a profit. Give the profit too.")

    @property
    def has_train_priors(self) -> bool:
        """Tell whether a probability is a plain share of the training rows."""
        return self.priors == "train" and not self.prior

    @property
    def priors_in_words(self) -> Message:
        return Message("own priors") if self.prior else _PRIORS_IN_WORDS[self.priors]

    @property
    def pruning_measure(self) -> PruneBy:
        """Choose what prunes. The Brier score knows no costs, so weighed classes get the cost."""
        return self.prune_by or ("brier" if self.has_train_priors and not self.cost else "cost")

    @property
    def row_sample(self) -> Sample | None:
        """Give the sample of a table's rows that stands in for all of them."""
        return sample_of(self.rows, self.seed)

    @property
    def sample_share(self) -> float:
        """Give the share of the rows that is held back for testing."""
        if any(way is not None for way in (self.test, self.test_where, self.cv)):
            return 0.0
        return DEFAULT_SAMPLE if self.sample is None else self.sample

    def least_leaf(self, training_rows: int) -> int:
        """Count the rows that a leaf needs."""
        return int(RowCount.rows(self.min_leaf, training_rows))

    def least_parent(self, training_rows: int) -> int:
        """Count the rows that a node needs to be split."""
        return int(RowCount.rows(self.min_parent, training_rows))

    def tested_on(self, rows: int, most_folds: int = DEFAULT_FOLDS) -> "Settings":
        """Give these settings a way of testing that suits so many rows, if they have none."""
        if any(getattr(self, way) is not None for way in WAYS_OF_TESTING):
            return self
        if rows >= ROWS_FOR_A_SAMPLE or (self.priors == "test" and not self.prior):
            return replace(self, sample=DEFAULT_SAMPLE)
        folds = min(DEFAULT_FOLDS, most_folds, rows)
        return replace(self, cv=folds) if folds > 1 else replace(self, sample=0.0)

    def updated(self, **keywords: Any) -> "Settings":
        """Give these settings with others in their place, written as loosely as Python users do.

        A new way of testing, or a new kind of priors, replaces the old one.
        """
        keywords = {_BY_FLAG.get(name, name): value for name, value in keywords.items()}
        if unknown := keywords.keys() - vars(self).keys():
            raise SettingsError("There is no setting named {name}.", name=min(unknown))
        values = dict(vars(self))
        if any(keywords.get(way) is not None for way in WAYS_OF_TESTING):
            values.update(dict.fromkeys(WAYS_OF_TESTING))
        if isinstance(keywords.get("priors"), Mapping):
            keywords["prior"] = keywords.pop("priors")
        if "priors" in keywords:
            values["prior"] = ()
        if "profit" in keywords:
            # A spend is part of the profit that it was given with.
            values["spend"] = None
        for name, value in keywords.items():
            kind = DESCRIPTIONS[name].kind
            empty = () if kind.repeats else None
            values[name] = empty if value is None else kind.tidy(name, value)
        return Settings(**values)


DESCRIPTIONS: dict[str, Description] = {f.name: f.metadata["description"] for f in fields(Settings)}
DEFAULTS: dict[str, Any] = {field.name: field.default for field in fields(Settings)}
