"""What Tab makes of a line, in real shells on a terminal."""

import os
import select
import subprocess

import pytest

PATIENCE = 20

# Control-T prints the line as it stands.
SHELLS = {
    "bash": (
        ["bash", "--noprofile", "--rcfile", ".bashrc", "-i"],
        """source "$PREFIX/share/bash-completion/completions/shorthaul"
        bind -x '"\\C-t": echo "<<$READLINE_LINE>>"'""",
    ),
    "zsh": (
        ["zsh", "--no-globalrcs", "-i"],
        """fpath=("$PREFIX/share/zsh/site-functions" $fpath)
        autoload compinit && compinit -u -d "$DUMP"
        show() { print "<<$BUFFER>>" }
        zle -N show && bindkey -e && bindkey '^T' show""",
    ),
}

COMPLETIONS = {
    "dec": "decompress",
    "--vers": "--version",
    "compress --lossl": "compress --lossless",
    "compress in --forc": "compress in --force",
    "compress --type f6": "compress --type f64",
    "run --every": "run --every-rank",
    "compress wi": "compress wind.npy",
    "compress --output wi": "compress --output wind.npy",
    "info --lossl": "info --lossl",
}


def read_until(screen, mark):
    shown = b""
    while mark not in shown:
        assert select.select([screen], [], [], PATIENCE)[0], shown
        shown += os.read(screen, 4096)
    return shown.decode()


@pytest.mark.parametrize("typed", COMPLETIONS)
@pytest.mark.parametrize("shell", SHELLS)
def test_tab(prefix, tmp_path, shell, typed):
    command, startup = SHELLS[shell]
    (tmp_path / f".{shell}rc").write_text(f"{startup}\nPS1=ready:\n")
    (tmp_path / "wind.npy").touch()
    environment = {
        "PATH": f"{prefix}/bin:{os.defpath}",
        "PREFIX": prefix,
        "HOME": tmp_path,
        "DUMP": prefix.parent / "zcompdump",
        "TERM": "vt100",
    }
    screen, device = os.openpty()
    terminal = dict.fromkeys(["stdin", "stdout", "stderr"], device)
    with subprocess.Popen(
        ["setsid", "--ctty", *command], cwd=tmp_path, env=environment, **terminal
    ) as process:
        os.close(device)
        try:
            read_until(screen, b"ready:")
            os.write(screen, f"shorthaul {typed}\t\x14".encode())
            line = read_until(screen, b">>").partition("<<")[2].partition(">>")[0]
        finally:
            process.kill()
            os.close(screen)
    assert line.strip() == f"shorthaul {COMPLETIONS[typed]}"
