"""A PostgreSQL server of the tests' own. It starts when first needed, and listens only on a socket in its folder."""

import atexit
import os
import pwd
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import psycopg
import pytest

# Debian keeps the server's programs off the PATH.
_FOUND = [*filter(None, [shutil.which("initdb")]), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
PROGRAMS = Path(_FOUND[0]).resolve().parent if _FOUND else None
PORT = 5432  # only a part of the socket's name


@cache
def connection():
    if not PROGRAMS:
        pytest.skip("no PostgreSQL server is installed; Debian's package is postgresql")
    folder, owner = tempfile.mkdtemp(prefix="c45py-pg-"), {}
    atexit.register(shutil.rmtree, folder)
    if os.geteuid() == 0:  # the server refuses to run as root
        nobody = pwd.getpwnam("nobody")
        owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)

    def run(program, *arguments):
        command = [PROGRAMS / program, "--pgdata", "data", *arguments]
        subprocess.run(command, check=True, cwd=folder, env={"LC_ALL": "C"}, stdout=subprocess.DEVNULL, **owner)

    run("initdb", "--no-sync", "--no-locale", "--encoding=UTF8", "--auth=trust", "--username=tests")
    run("pg_ctl", "start", "--log=log", "-o", f"-h '' -k '{folder}' -p {PORT} -F")
    atexit.register(run, "pg_ctl", "stop", "--mode=immediate")
    # With no `hostaddr`, the environment could name another server.
    database = psycopg.connect(host=folder, hostaddr="", port=PORT, user="tests", dbname="postgres", autocommit=True)
    atexit.register(database.close)
    database.execute("SET statement_timeout = '60s'; SET jit = off")  # compiling a large query takes seconds
    return database
