"""The form that says where the database is, and the connections that were made before."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events

from treewright.engine.data.databases.address import Address, mask_secrets
from treewright.engine.messages import Message, SettingsError, TreewrightError

from ...actions import Action
from ...language import verbatim
from ...notices import attempt, complain
from ...views.grid import Grid, Heading
from ...widgets.containers import Horizontal
from ...widgets.fields import Button, ChoiceField, Field, FileField, Form, TextField
from ...widgets.labels import Caption, Panel
from ...widgets.rows import Rows
from ...widgets.tabs import Tab
from . import stored

CONNECT = Message("Connect")
SYSTEMS = [
    ("sqlite", verbatim("SQLite")),
    ("postgresql", verbatim("PostgreSQL")),
    ("mysql", verbatim("MySQL, MariaDB")),
    ("oracle", verbatim("Oracle")),
    ("url", Message("Any, by URL")),
]
PARTS = "host", "port", "database", "user", "password"


def explain(where: Caption, error: Exception | None) -> None:
    """Show an error beside what was typed, where it stays until the next try."""
    where.display = isinstance(error, TreewrightError)
    if isinstance(error, TreewrightError):
        where.show(error.message)
    elif error:
        complain(where, error)


class Masking(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = mask_secrets(text.plain)


class ConnectionTab(Tab):
    DEFAULT_CSS = """
    ConnectionTab {
        & > Caption { padding: 0 1; }
        & Form > Horizontal { height: 1; }
        & TextField > LineInput { max-width: 64; }
    }
    """
    ACTIONS = (
        Action(
            "forget",
            Message("Forget this connection"),
            "delete x",
            footer=Message("forget"),
            panel="remembered",
            keywords=Message("delete remove"),
        ),
    )

    def __init__(self, connect: Callable[[], object]) -> None:
        self._connect = connect
        self._secrets: dict[str, str] = {}
        self._addresses: list[str] = []
        self.system = ChoiceField(Message("System"), SYSTEMS)
        self.file = FileField(Message("File"))
        self.texts = {
            "url": TextField(
                Message("URL"), help=Message("As SQLAlchemy takes it: dialect://user@host/name")
            ),
            "host": TextField(Message("Host"), "localhost"),
            "port": TextField(Message("Port"), help=Message("Leave it empty for the usual one.")),
            "database": TextField(
                Message("Database"), help=Message("For Oracle, the name of the service.")
            ),
            "user": TextField(Message("User")),
            "password": TextField(
                Message("Password"), password=True, help=Message("It is never stored.")
            ),
        }
        self.texts["url"].input.highlighter = Masking()
        self.trouble = Caption(classes="warning")
        self.remembered = Rows(header=False, stretch=1, widest=200, id="remembered")
        super().__init__(
            Message("Connection"),
            Form(
                self.system, self.file, *self.texts.values(), Horizontal(Button(CONNECT, connect))
            ),
            Caption(classes="help muted"),
            self.trouble,
            Panel(Message("Earlier connections"), self.remembered),
            id="connection",
            keywords=Message("connect login server"),
        )

    def on_mount(self) -> None:
        self._show_fields()
        self.list_remembered()

    def list_remembered(self) -> None:
        self._addresses = stored.remembered()
        # The database's name ends its address, where a long one is cut off.
        rows = [[text.partition("?")[0].rpartition("/")[2], text] for text in self._addresses]
        self.remembered.show(Grid.of_rows([Heading(""), Heading("")], rows))
        self.query_one(Panel).display = bool(self._addresses)

    def _show_fields(self) -> None:
        system = self.system.value
        shown = {"sqlite": (), "url": ("url", "password")}.get(system, PARTS)
        self.file.display = system == "sqlite"
        for name, field in self.texts.items():
            field.display = name in shown

    def address(self) -> Address:
        system, password = self.system.value, self.texts["password"].value
        if system == "sqlite":
            if self.file.value is None:
                raise SettingsError("Choose a file first.")
            return Address.parse(str(self.file.value))
        if system == "url":
            address = Address.parse(self.texts["url"].value, password)
            if address.password not in (None, password) or address.secret_parameters:
                # What was typed into the URL leaves the screen.
                self.texts["url"].value = str(address)
                self.texts["password"].value = address.password or ""
                self._secrets = address.secret_parameters
            return replace(address, secret_parameters=self._secrets)
        parts = {name: self.texts[name].value.strip() for name in PARTS}
        return Address.of_parts(system, **parts | {"password": password})

    def fill(self, address: Address) -> None:
        url = address.public
        self._secrets = {}
        self.texts["password"].value = ""
        database = url.query.get("service_name") if url.drivername == "oracle" else url.database
        fits = url.drivername in dict(SYSTEMS) and set(url.query) <= {"service_name"}
        self.system.value = url.drivername if fits and database else "url"
        self.file.value = address.file
        if self.system.value != "sqlite":
            values = str(address), url.host, url.port, database, url.username
            for field, value in zip(self.texts.values(), values, strict=False):
                field.value = str(value or "")
        self._show_fields()

    def on_field_changed(self, event: Field.Changed) -> None:
        if event.field is self.system:
            self._show_fields()
        elif event.field is self.file:
            attempt(self, self._connect)
        elif event.field is self.texts["url"]:
            self._secrets = {}

    def on_descendant_blur(self, event: events.DescendantBlur) -> None:
        if event.widget is self.texts["url"].input and self.system.value == "url":
            with suppress(SettingsError):
                self.address()

    def on_input_submitted(self) -> None:
        attempt(self, self._connect)

    def on_rows_activated(self, event: Rows.Activated) -> None:
        event.stop()
        attempt(self, self.reconnect, self._addresses[event.row])

    def reconnect(self, text: str) -> None:
        """Fill in an earlier address and connect, unless its server may want a password first."""
        address = Address.parse(text)
        self.fill(address)
        if address.file:
            self._connect()
        else:
            self.texts["password"].focus()

    def action_forget(self) -> None:
        if self._addresses:
            stored.forget(self._addresses[self.remembered.cursor])
            self.list_remembered()
