"""Ends programs under `ferry exec` with signals: signals.py FERRY."""

import os
import signal
import subprocess
import sys
import tempfile


def start(script, **options):
    process = subprocess.Popen([sys.argv[1], "exec", "sh", "-c", script], stdout=subprocess.PIPE, **options)
    assert process.stdout.readline() == b"ready\n"
    return process


assert start("echo ready; kill -SEGV $$").wait() == -signal.SIGSEGV

unprepared = start("echo ready; exec sleep 100")
unprepared.terminate()
assert unprepared.wait() == -signal.SIGTERM

prepared = start("trap 'exit 3' TERM; echo ready; while :; do sleep 0.01; done")
prepared.terminate()
assert prepared.wait() == 3

with tempfile.TemporaryDirectory() as folder:
    killed = start("echo ready; exec sleep 100", env={**os.environ, "TMPDIR": folder})
    killed.kill()
    killed.communicate(timeout=50)  # The pipe closes only when the program has gone too.
