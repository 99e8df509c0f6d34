import os
import re
import signal
import sys

import pexpect
import pyte
import pytest

ROWS, COLUMNS = 24, 80


class Terminal:
    """`ofakind play` on a pseudo-terminal, and the screen that a person would be looking at."""

    def __init__(self, folder, *args):
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.Stream(self._screen)
        self.everything = ""
        unset = ("COLUMNS", "LINES", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "ofakind", "play", *map(str, args)],
            cwd=folder,
            env={k: v for k, v in os.environ.items() if k not in unset} | {"TERM": "xterm"},
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
            timeout=120,
            # A shell's background job ignores Ctrl-C, and hands that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.child.logfile_read = self

    def write(self, text):
        self.everything += text
        self._stream.feed(text)

    def flush(self):
        pass

    @property
    def screen(self):
        return "\n".join(line.rstrip() for line in self._screen.display).rstrip()

    def at(self, prompt):
        """Wait until the output ends with a prompt that holds this text."""
        self.child.expect(re.escape(prompt) + r"[^\n]*: \x1b\[0m\Z")

    def type(self, prompt, line=""):
        """Answer a prompt, and return the screen as it was just before."""
        self.at(prompt)
        screen = self.screen
        self.child.sendline(line)
        return screen

    def status(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert "Traceback" not in self.everything
        return self.child.exitstatus


@pytest.fixture
def sit(tmp_path):
    opened = []

    def start(*args):
        opened.append(Terminal(tmp_path, *args))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)
