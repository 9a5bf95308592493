"""A command's connection to a Dask cluster."""

import logging
import signal
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from c45py.core.dask import on_dask
from c45py.core.run import Run


@contextmanager
def connected(run: Run, address: str) -> Iterator[Run]:
    """What goes wrong is told in c45py's words alone, with none of Dask's logs and tracebacks."""
    with ExitStack() as stack:
        # Or a write to a scheduler that has gone would end the command without a word.
        stack.callback(signal.signal, signal.SIGPIPE, signal.signal(signal.SIGPIPE, signal.SIG_IGN))
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed")
        yield stack.enter_context(on_dask(run, address))
