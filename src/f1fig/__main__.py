"""Where the command starts."""

import signal


def main() -> None:
    # While the imports run there is nothing to tidy, so Ctrl-C may end the process at once.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from f1fig import cli

    cli.main()


if __name__ == "__main__":
    main()
