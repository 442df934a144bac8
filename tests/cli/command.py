"""Drives the shorthaul command as a user would."""

import io
import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np

TIMEOUT = 120


def npy_bytes(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def npy_with_header(dictionary, values=b""):
    text = dictionary.encode()
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text + values


def smooth(shape=(20, 30, 40), dtype="<f4"):
    """A field between 260 and 300, like a temperature."""
    waves = (np.sin(np.linspace(0, 5, n)) for n in shape)
    return (280 + 20 * np.prod(np.meshgrid(*waves, indexing="ij"), axis=0)).astype(dtype)


def listing():
    return sorted(path.name for path in Path().iterdir())


class Command:
    """Each method takes the command line as one string, split as a shell would."""

    def __init__(self, executable, **environment):
        self.executable = executable
        self.environment = environment

    def using(self, **environment):
        return Command(self.executable, **self.environment | environment)

    def start(self, line, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        arguments = [self.executable, *shlex.split(line)]
        return subprocess.Popen(arguments, env=os.environ | self.environment, **pipes | options)

    def run(self, line, data=None, **options):
        """The exit status, standard output and standard error."""
        with self.start(line, **options) as process:
            try:
                output, errors = process.communicate(data, TIMEOUT)
            finally:
                process.kill()
        return process.returncode, output, errors.decode(errors="replace")

    def __call__(self, line, data=None, **options):
        """The output of a command that must succeed without a word."""
        status, output, errors = self.run(line, data, **options)
        assert (status, errors) == (0, "")
        return output

    def refuses(self, line, data=None, status=1, **options):
        """The message of a command that must fail, and leave the folder as it was."""
        before = listing()
        actual, _, errors = self.run(line, data, **options)
        assert actual == status, errors
        assert errors.startswith("shorthaul"), errors
        assert "Sanitizer" not in errors
        assert listing() == before
        return errors

    def peak_memory(self, line):
        """In bytes. A child of this process would be charged with its parent's memory."""
        arguments = ["time", "--format=%M", self.executable, *shlex.split(line)]
        done = subprocess.run(arguments, capture_output=True, check=True, timeout=TIMEOUT)
        return 1024 * int(done.stderr)

    def report(self, line, data=None):
        return json.loads(self(f"{line} --json", data))

    def compress(self, array, options):
        return self(f"compress - -o - {options}", npy_bytes(array))

    def decompress(self, stream):
        return np.load(io.BytesIO(self("decompress - -o -", stream)))

    def round_trip(self, array, options):
        return self.decompress(self.compress(array, options))
