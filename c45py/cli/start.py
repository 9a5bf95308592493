"""The installed programs, under release 8's names too. Beneath `c45py warm` they load nothing more than its client."""

import os
import sys

ADDRESS_VARIABLE = "C45PY_WARM"


def main(*subcommand: str) -> None:
    arguments = [*subcommand, *sys.argv[1:]]
    if (address := os.environ.get(ADDRESS_VARIABLE)) and arguments[:1] != ["warm"]:
        from c45py.cli.warm.client import run_warm

        run_warm(address, arguments)
    from c45py.cli.main import main as run_cold

    run_cold(subcommand)


def c45() -> None:
    main("tree")


def c45rules() -> None:
    main("rules")


def consult() -> None:
    main("consult")


def consultr() -> None:
    main("consult", "--rules")


def xval() -> None:
    main("xval")
