"""The one exception that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from f1fig.support.messages import printable


class InputError(ValueError):
    """Input that cannot be drawn. The message names the cause and what mends it."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Start any error raised inside with the file or entry that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{printable(str(place))}: {error}") from None
    except OSError as error:
        raise InputError(f"{printable(str(place))}: {error.strerror or error}") from None
