"""Where a database is. The password is kept apart, so that it cannot be shown by accident."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from ...messages import SettingsError

# The driver that a URL gets when it names none. Each is pure Python, or can be.
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
    "oracle": "oracle+oracledb",
}
_SECRET_KEY = re.compile(r"pass|pwd|secret|token|credential|key$|odbc_connect|dsn|conninfo", re.I)
_SECRET_IN_TEXT = re.compile(r"(?:password|pwd)\s*=\s*([^;& ]+)", re.IGNORECASE)
_LOGIN = re.compile(r"([^:/]+(?::[^:/]+)?://[^:/]*:)(.*)@", re.DOTALL)
# Until the @ is typed, only the slash after it tells a port from a password.
_MAYBE_SECRET = (
    re.compile(r"(://[^:/]*:)(.*(?=@)|(?!\d+/).*)"),
    re.compile(rf"([?&;]\w*(?:{_SECRET_KEY.pattern.replace('$', '')})\w*=)([^&]*)", re.I),
)
_FIRST_PARAMETER = re.compile(r"\?[\w.]+=[^?]*$")


@dataclass(frozen=True)
class Address:
    # Without any secret: this is what is shown and remembered.
    public: URL
    password: str | None = field(default=None, repr=False)
    secret_parameters: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, text: str, password: str | None = None) -> "Address":
        """A SQLAlchemy URL, or the path of a SQLite file. A password in the URL comes first."""
        text = text.strip().removeprefix("jdbc:")
        if "://" not in text and (Path(text).expanduser().is_file() or not re.search("[@=]", text)):
            return cls(URL.create("sqlite", database=text.removeprefix("sqlite:")))
        try:
            url = make_url(_with_password_escaped(text))
        except (ArgumentError, ValueError):
            raise _malformed() from None
        if url.get_backend_name() != "sqlite" and re.search(
            "[@;=]", f"{url.host or ''}{url.database or ''}"
        ):
            raise _malformed()
        secrets = {
            key: value if isinstance(value, str) else value[-1]
            for key, value in url.query.items()
            if _SECRET_KEY.search(key) and key != "sslkey"
        }
        public = URL.create(
            url.drivername,
            url.username,
            None,
            url.host,
            url.port,
            url.database,
            {key: value for key, value in url.query.items() if key not in secrets},
        )
        if url.get_backend_name() in _DRIVERS:
            # JDBC's way to give it.
            password = secrets.pop("password", password)
        return cls(public, url.password or password or None, secrets)

    @classmethod
    def of_parts(
        cls, system: str, *, host: str, port: str, database: str, user: str, password: str
    ) -> "Address":
        if port and not (port.isdecimal() and 0 < int(port) < 1 << 16):
            raise SettingsError("The port must be a number from 1 to 65535.")
        if re.search("@|://", host):
            raise SettingsError("The host is a name or an address, not a URL.")
        url = URL.create(system, user or None, None, host or None, int(port) if port else None)
        if system == "oracle":
            return cls(url.set(query={"service_name": database}), password or None)
        return cls(url.set(database=database or None), password or None)

    def __str__(self) -> str:
        return str(self.file) if self.file else self.public.render_as_string()

    @property
    def system(self) -> str:
        name = self.url.get_backend_name()
        return "mysql" if name == "mariadb" else name

    @property
    def file(self) -> Path | None:
        """Of a SQLite database."""
        if self.system != "sqlite" or self.public.database in (None, "", ":memory:"):
            return None
        return Path(str(self.public.database).removeprefix("file:")).expanduser()

    @property
    def url(self) -> URL:
        """For connecting, and nothing else."""
        driver = _DRIVERS.get(self.public.drivername, self.public.drivername)
        url = self.public.set(drivername=driver, password=self.password)
        return url.update_query_dict(self.secret_parameters)

    def with_password(self, password: str) -> "Address":
        return replace(self, password=password)

    def hide_secrets(self, text: str) -> str:
        """Drivers may repeat in an error what they were given."""
        secrets = [self.password or "", *self.secret_parameters.values()]
        secrets += _SECRET_IN_TEXT.findall(";".join(self.secret_parameters.values()))
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            for form in secret, quote(secret, safe=""):
                # Hiding a short one inside other words would spell it out.
                edge = r"\b" if len(form) < 5 and form.isalnum() else ""
                text = re.sub(edge + re.escape(form) + edge, "***", text)
        return text


def mask_secrets(typed: str) -> str:
    """A URL that may be half typed, with a dot for each character that may be a secret."""
    for pattern in _MAYBE_SECRET:
        typed = pattern.sub(lambda found: found[1] + "•" * len(found[2]), typed)
    return typed


def _with_password_escaped(text: str) -> str:
    """Otherwise the part of a password after an @ would be taken for the host, and be shown."""
    parameters = _FIRST_PARAMETER.search(text)
    login = _LOGIN.match(text, 0, parameters.start() if parameters else len(text))
    if not login or text.startswith("sqlite"):
        return text
    return login[1] + quote(unquote(login[2]), safe="") + text[login.end() - 1 :]


def _malformed() -> SettingsError:
    # The text is not repeated: there is no telling which part of it is a password.
    return SettingsError("This is not a database URL such as postgresql://user@host:5432/name.")
