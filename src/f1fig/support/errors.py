"""The one exception that bad input raises."""

from f1fig.support.messages import printable


class InputError(ValueError):
    """Input that cannot be drawn. The message names the cause and what mends it."""


class naming:
    """Start any error raised inside with the file or entry that it is about."""

    def __init__(self, place: object) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error and isinstance(error, InputError | OSError):
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"{printable(str(self.place))}: {reason}") from None
