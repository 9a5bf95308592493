"""`python -m c45py`."""

from c45py.cli.main import main

main()
