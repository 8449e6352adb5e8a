"""Runs the given command on a pseudo-terminal, types a session into it, and prints the screen."""

import fcntl
import os
import pty
import signal
import struct
import sys
import termios
import time

child, terminal = pty.fork()
if child == 0:
    os.execve(sys.argv[1], sys.argv[1:], os.environ | {"TERM": "xterm"})
fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
signal.alarm(180)


def type_after(prompt: str, keys: str) -> None:
    seen = b""
    while prompt.encode() not in seen:
        seen += os.read(terminal, 1)
    sys.stdout.buffer.write(seen)
    sys.stdout.flush()
    os.write(terminal, keys.encode())


type_after("lagoa>", "SELECT quanti\t + 1 AS n\r")
type_after("...>", "FROM vend\t;\r")
type_after("duckdb", "")
type_after("lagoa>", "SELECT sum(id % 7) FROM range(1000000000000);\r")
time.sleep(2)
os.write(terminal, b"\x03")
type_after("Cancelled.", "")
type_after("lagoa>", "\x12quantidade\r")
type_after("42|", "")
type_after("lagoa>", "exit\r")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
