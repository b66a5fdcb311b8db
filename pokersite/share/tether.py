"""Runs a program until standard input closes: `python tether.py PROGRAM [ARGUMENTS]`.

The server holds the other end of that pipe. So the program stops however the server ends, even if
it is killed, and no tunnel is left open to whatever takes the port next.
"""

import os
import signal
import subprocess
import sys
import threading
import time

SECONDS_TO_STOP = 1


def main(command: list[str]) -> None:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    signal.signal(signal.SIGTERM, lambda *_: program.kill())
    threading.Thread(target=_stop_with_parent, args=[program], daemon=True).start()
    program.wait()
    if sys.platform != "win32":  # it may be a wrapper, with the real program as its child
        os.killpg(os.getpid(), signal.SIGKILL)


def _stop_with_parent(program: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    time.sleep(SECONDS_TO_STOP)
    program.kill()


if __name__ == "__main__":
    main(sys.argv[1:])
