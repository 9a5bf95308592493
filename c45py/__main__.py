"""`python -m c45py`."""

from c45py.cli.start import main

main()
