"""Every benchmark's `--help`: its docstring, and then its arguments."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter


def new_parser(description: str | None) -> ArgumentParser:
    return ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)


def read_size(description: str | None, name: str, default: int) -> int:
    """For a benchmark whose only argument is how many of something it takes."""
    parser = new_parser(description)
    parser.add_argument(
        "size", metavar=name, nargs="?", type=int, default=default, help="%(default)s"
    )
    return int(parser.parse_args().size)
