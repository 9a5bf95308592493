"""The programs under the names that release 8 gave them, so that its scripts run unchanged."""

from functools import partial

from c45py.cli.main import main

c45 = partial(main, ["tree"])
c45rules = partial(main, ["rules"])
consult = partial(main, ["consult"])
consultr = partial(main, ["consult", "--rules"])
xval = partial(main, ["xval"])
