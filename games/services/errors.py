"""The ways in which a request can fail."""

from typing import Self

from django.db import InterfaceError, InternalError, OperationalError

# These are temporary, and no table's fault. A read-only standby raises InternalError.
DATABASE_TROUBLE = (OperationalError, InterfaceError, InternalError)


class RefusedError(Exception):
    """A request that changed nothing. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def as_dict(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}

    def without_frames(self) -> Self:
        """For a refusal that is kept. Its frames refer to its keeper, which would delay freeing."""
        self.__context__ = None
        return self.with_traceback(None)


class InvalidError(RefusedError):
    """A value that is out of range."""

    def __init__(self, message: str) -> None:
        super().__init__("invalid", message)


class SettingError(InvalidError):
    """A table's setting that clashes with another. A form shows it beside that setting's field."""

    def __init__(self, setting: str, message: str) -> None:
        super().__init__(message)
        self.setting = setting


class UnknownTableError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unknown_table", "There is no table with this id.")


class UnknownTournamentError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unknown_tournament", "There is no tournament with this id.")


class UnknownClubError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unknown_club", "There is no club with this id.")


class NotMemberError(RefusedError):
    def __init__(self) -> None:
        super().__init__("not_member", "This is for a club's members. Ask for its invitation.")


class PrivateImportError(RefusedError):
    def __init__(self) -> None:
        super().__init__("not_member", "Only the player who imported these hands can see them.")


class BadTokenError(RefusedError):
    def __init__(self) -> None:
        super().__init__("bad_token", "This token is not known. POST /api/players/ gives one.")


class BrokenTableError(RefusedError):
    def __init__(self) -> None:
        super().__init__("table_failed", "This table cannot be shown.")


class StaleTableError(Exception):
    """The stored table has changed since this copy of it was loaded."""
