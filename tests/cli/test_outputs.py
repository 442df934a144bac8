"""An output appears whole or not at all, and nothing else is harmed."""

import os
import resource
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from command import TIMEOUT, listing, npy_bytes, smooth

pytestmark = pytest.mark.usefixtures("field")
WRITERS = ["compress in.npy --lossless", "decompress in.haul"]


@pytest.fixture(params=["local", "like NFS"])
def anywhere(request, shorthaul, build):
    """The command, with nameless drafts and without."""
    if request.param == "local":
        return shorthaul
    library = build / "lib" / "libplain_file_system.so"
    assert library.exists()
    return shorthaul.using(LD_PRELOAD=str(library), ASAN_OPTIONS="verify_asan_link_order=0")


def start_and_stall(command, **options):
    """A compression that has read more than a pipe holds, and the byte that it waits for."""
    data = npy_bytes(smooth((1000, 1000)))
    process = command.start("compress - -o out --abs 0.01", **options)
    process.stdin.write(data[:-1])
    process.stdin.flush()
    return process, data[-1:]


@pytest.mark.parametrize("line", WRITERS)
def test_existing_output_needs_force(anywhere, line):
    out = Path("out")
    out.write_text("precious")
    out.chmod(0o600)
    assert "out exists; --force replaces it" in anywhere.refuses(f"{line} -o out")
    assert out.read_text() == "precious"
    anywhere(f"{line} -o out --force")
    assert out.read_bytes() == anywhere(f"{line} -o -")
    assert stat.S_IMODE(out.stat().st_mode) == 0o600
    assert listing() == ["in.haul", "in.npy", "out"]


def test_new_output_follows_the_umask(anywhere):
    anywhere("decompress in.haul -o out", umask=0o027)
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o640


def test_failure_under_force_keeps_the_old_output(anywhere):
    Path("out").write_text("precious")
    anywhere.refuses("decompress - -o out --force", Path("in.haul").read_bytes()[:-1])
    assert Path("out").read_text() == "precious"


def test_output_that_appears_meanwhile_is_kept(anywhere):
    process, rest = start_and_stall(anywhere)
    Path("out").write_text("precious")
    assert b"out exists" in process.communicate(rest, TIMEOUT)[1]
    assert Path("out").read_text() == "precious"
    assert listing() == ["in.haul", "in.npy", "out"]


def test_force_writes_through_a_symbolic_link(shorthaul):
    Path("target").write_text("old")
    Path("link").symlink_to("target")
    shorthaul("decompress in.haul -o link --force")
    assert Path("link").is_symlink()
    assert Path("target").read_bytes() == shorthaul("decompress in.haul -o -")


def test_dangling_link_counts_as_existing(shorthaul):
    Path("link").symlink_to("absent")
    assert "link exists" in shorthaul.refuses("decompress in.haul -o link")


def test_input_is_never_the_output(shorthaul):
    source = Path("in.npy")
    original = source.read_bytes()
    Path("soft").symlink_to(source)
    Path("hard").hardlink_to(source)
    for name in ["in.npy", "./in.npy", "soft", "hard"]:
        assert "is the input" in shorthaul.refuses(f"compress in.npy -o {name} --abs 1 --force")
    with source.open("rb") as file:
        assert "is the input" in shorthaul.refuses("compress - -o in.npy --abs 1 -f", stdin=file)
    with source.open("ab") as file:
        assert "is the input" in shorthaul.refuses("compress in.npy -o - --abs 1", stdout=file)
    assert source.read_bytes() == original


def test_null_device_stays_a_device(shorthaul):
    shorthaul("decompress in.haul -o /dev/null")
    assert Path("/dev/null").is_char_device()


def test_fifo_stays_a_fifo(shorthaul):
    os.mkfifo("fifo")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(Path("fifo").read_bytes)
        shorthaul("decompress in.haul -o fifo")
        assert received.result() == shorthaul("decompress in.haul -o -")
    assert Path("fifo").is_fifo()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent/out", "absent/out: No such file"),
        ("in.npy/out", "Not a directory"),
        (". --force", "Is a directory"),
        ("x" * 300, "File name too long"),
        ("/dev/full", "/dev/full: No space left on device"),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("line", WRITERS)
def test_impossible_output(shorthaul, line, path, cause):
    assert cause in shorthaul.refuses(f"{line} -o {path}")


@pytest.mark.parametrize("line", WRITERS)
def test_file_size_limit(anywhere, line):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    assert "out: File too large" in anywhere.refuses(f"{line} -o out", preexec_fn=limit)


@pytest.mark.parametrize("line", WRITERS)
def test_full_disk(executable, line):
    def on_tiny_disk(script):
        script = f"mount -t tmpfs -o size=8k tmpfs disk && {{ {script}; }}"
        arguments = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, executable]
        return subprocess.run(arguments, capture_output=True, text=True, timeout=TIMEOUT)

    Path("disk").mkdir()
    if on_tiny_disk("true").returncode != 0:
        pytest.skip("this user may not mount a file system in a namespace")
    done = on_tiny_disk(f'"$0" {line} -o disk/out; echo $?; ls -A disk')
    assert "disk/out: No space left on device" in done.stderr
    assert done.stdout == "1\n"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_signal_leaves_nothing(anywhere, number):
    process, _ = start_and_stall(anywhere, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    with process:
        assert "out" not in listing()
        process.send_signal(number)
        assert process.wait(TIMEOUT) == -number
    assert listing() == ["in.haul", "in.npy"]


def test_kill_leaves_nothing(shorthaul):
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        pytest.skip("this file system has no nameless files")
    with start_and_stall(shorthaul)[0] as process:
        process.kill()
    assert listing() == ["in.haul", "in.npy"]


def test_nohup_is_respected(shorthaul):
    process, rest = start_and_stall(
        shorthaul, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    process.send_signal(signal.SIGHUP)
    process.communicate(rest, TIMEOUT)
    assert shorthaul.report("info out")["verified"]
