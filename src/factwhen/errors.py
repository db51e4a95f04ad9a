"""What factwhen raises, or warns of, when its user can put it right."""

from collections.abc import Iterator
from contextlib import contextmanager


class FactwhenError(ValueError):
    """Bad input, usage or model. The message is one line that names the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place, such as `file:line`, before the message of any error."""
    try:
        yield
    except FactwhenError as error:
        raise FactwhenError(f"{place}: {error}") from error


@contextmanager
def reading(format: str) -> Iterator[None]:
    """Around a library that parses a user's file. Such libraries raise errors of any kind on a damaged one."""
    try:
        yield
    except FactwhenError:
        raise
    except Exception as error:
        raise FactwhenError(f"damaged, or not {format}: {str(error)[:200] or type(error).__name__}") from error


@contextmanager
def needs_extra(extra: str, subject: str = "this") -> Iterator[None]:
    """Say which extra to install when an import fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        install = f"in a clone of factwhen, run pip install '.[{extra}]'"
        raise FactwhenError(f"{subject} needs {(error.name or '').partition('.')[0]}: {install}") from error


class UndatedWarning(UserWarning):
    """A text has relative dates, and no date of its own to count them from."""

    def __init__(self, message: str = "no document date was given, so relative dates stay unresolved (XXXX-XX-XX)"):
        super().__init__(message)


class CorrectionWarning(UserWarning):
    """A correction names a mention that the documents no longer have, so it was not applied."""


class DateOrderWarning(UserWarning):
    """An English text has a date such as 03/04/2024, and nothing shows whether the day or the month comes first."""

    def __init__(
        self,
        message: str = "nothing shows whether a date such as 03/04/2024 has its day or its month first, so those parts "
        "stay X's: give the date order (--date-order dmy or mdy)",
    ):
        super().__init__(message)
