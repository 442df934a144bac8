"""Help, wrong calls and the terminal."""

import os
import re
import select

import pytest
from command import TIMEOUT

COMMANDS = ["compress", "decompress", "info", "compare", "bench"]

WRONG_CALLS = {
    "": "name a command",
    "squeeze": "'squeeze' is not a command",
    "compress -o out --abs 1": "name the input",
    "compress in.npy --abs 1": "name the output with -o",
    "compress in.npy more -o out --abs 1": "'more' is one input too many",
    "compress in.npy -o out": "exactly one of --abs, --rel, --pointwise, --psnr, --ratio and",
    "compress in.npy -o out --abs 1 --lossless": "exactly one of",
    "compress in.npy -o out --abs": "requires an argument",
    "compress in.npy -o out --abs 0,01": "--abs needs a number such as 1e-3, not '0,01'",
    "compress in.npy -o out --abs -1": "bound",
    "compress in.npy -o out --abs nan": "bound",
    "compress in.npy -o out --abs inf": "bound",
    "compress in.npy -o out --rel -1e-3": "bound",
    "compress in.npy -o out --rel nan": "bound",
    "compress in.npy -o out --abs 1 --preset best": "--preset",
    "compress in.npy -o out --abs 1 --threads -1": "--threads needs a whole number",
    "compress in.npy -o out --abs 1 --threads 99999": "up to 1024",
    "compress in.npy -o out --abs 1 --device gpu": "--device is cpu, cuda, opencl",
    "compress in.npy -o out --abs 1 --device cuda:": "not 'cuda:'",
    "compress in.npy -o out --abs 1 --device cpu:0": "not 'cpu:0'",
    "decompress in.haul -o out --device opencl:4294967296": "not 'opencl:4294967296'",
    "compress in.npy -o out --abs 1 --type f80 --shape 4": "--type is one of f16|bf16|f32",
    "compress in.npy -o out --abs 1 --tile 4x0": "--tile needs up to 3 positive extents",
    "compress in.npy -o out --abs 1 --tile 1x2x3x4": "not '1x2x3x4'",
    "compress in.npy -o out --psnr high": "--psnr needs a number",
    "compress in.npy -o out --pointwise -1": "bound",
    "bench in.npy --var a --var b": "one name",
    "bench in.npy" + " --abs 1" * 33: "more than 32 bounds",
    "compress in.npy -o out --abs 1 --type f32": "both --type and --shape",
    "compress in.npy -o out --abs 1 --type f32 --shape 4x": "as in 32x48x64",
    "compress in.npy -o out --abs 1 --type f32 --shape 4x-2": "as in 32x48x64",
    "compress /dev/zero -o out --abs 1 --type f32 --shape 999999999x999999999": "256 TiB",
    "compress in.npy -o out --abs 1" + " --fill 1" * 5: "at most 4 times",
    "decompress in.haul -o out --abs 1": "unrecognized option '--abs'",
    "decompress in.haul -o out --format csv": "--format is npy or raw",
    "info in.haul -o out": "invalid option",
    "compare in.npy": "name two inputs",
    "compare - -": "only one input can be standard input",
}


@pytest.fixture
def terminal():
    screen, device = os.openpty()
    yield screen, device
    os.close(device)
    os.close(screen)


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize("line", WRONG_CALLS)
def test_wrong_call(shorthaul, line):
    message = shorthaul.using(LC_ALL="C").refuses(line, status=2)
    assert WRONG_CALLS[line] in message
    assert "--help" in message


def test_unknown_instruction_set(shorthaul, field):
    status, _, errors = shorthaul.using(SHORTHAUL_ISA="mmx").run("info in.haul")
    assert status != 0
    assert "SHORTHAUL_ISA" in errors


def test_version(shorthaul):
    assert re.fullmatch(rb"shorthaul \d+\.\d+\.\d+\n", shorthaul("--version"))


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(shorthaul, name):
    assert f"  {name} " in shorthaul("--help").decode()
    assert f"\n  shorthaul {name} " in shorthaul(f"{name} --help").decode().partition("Example")[2]


@pytest.mark.usefixtures("field")
def test_binary_data_stays_off_a_terminal(shorthaul, terminal):
    _, device = terminal
    assert "terminal" in shorthaul.refuses("decompress in.haul -o -", status=2, stdout=device)
    assert "terminal" in shorthaul.refuses("info -", status=2, stdin=device)


def test_slow_work_shows_progress_on_a_terminal(shorthaul, terminal):
    screen, device = terminal
    line = "compress /dev/zero -o /dev/null --type f32 --shape 1000000x1000000 --abs 1 --threads 1"
    with shorthaul.start(line, stderr=device) as process:
        ready, _, _ = select.select([screen], [], [], TIMEOUT)
        process.terminate()
    assert ready
    assert re.search(rb"shorthaul compress: +\d+% of ", os.read(screen, 1000))
