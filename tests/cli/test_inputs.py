""".npy files, raw files and pipes: those that are read, and those that are refused."""

import gzip
import io
import os
from pathlib import Path

import numpy as np
import pytest
from awkward import holds
from command import listing, npy_bytes, npy_with_header, smooth

VALUES = np.arange(6, dtype="<f4").reshape(2, 3)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_versions(shorthaul, version):
    stream = shorthaul("compress - -o - --lossless", npy_bytes(VALUES, version))
    assert np.array_equal(shorthaul.decompress(stream), VALUES)


@pytest.mark.parametrize(
    "dictionary",
    [
        "{'descr': '<f4', 'fortran_order': False, 'shape': (2L, 3L), }\n",
        '{"shape":(2,3,),"fortran_order":False,"descr":"=f4"}',
        "{ 'descr' : 'f4' ,\r\n 'fortran_order' : False , 'shape' : ( 2 , 3 ) }  \t\n",
    ],
)
def test_headers_of_other_writers(shorthaul, dictionary):
    Path("in.npy").write_bytes(npy_with_header(dictionary, VALUES.tobytes()))
    stream = shorthaul("compress in.npy -o - --lossless")
    assert np.array_equal(shorthaul.decompress(stream), VALUES)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0, 2), (1,) * 64, (1, 100_000), (100_000, 1)])
@pytest.mark.parametrize("options", ["--abs 0.1", "--rel 0.1", "--lossless"])
def test_extreme_shapes(shorthaul, shape, options):
    data = np.full(shape, 2.5)
    assert holds(data, shorthaul.round_trip(data, options), 0.1)


@pytest.mark.parametrize(
    ("dtype", "order", "options"),
    [
        ("<f4", "C", "--type f32"),
        ("<f8", "F", "--type f64 --fortran-order"),
        (">f4", "C", "--type f32 --big-endian"),
    ],
)
def test_raw_file_gives_the_stream_of_its_npy(shorthaul, dtype, order, options):
    data = np.asarray(smooth(dtype=dtype), order=order)
    Path("in.bin").write_bytes(data.tobytes(order))
    stream = shorthaul(f"compress in.bin -o - --shape 20x30x40 {options} --rel 1e-3")
    assert stream == shorthaul.compress(data, "--rel 1e-3")


@pytest.mark.parametrize(
    ("output", "raw"),
    [
        ("out.f32", True),
        ("out.BIN", True),
        ("out", False),
        ("out --format raw", True),
        ("out.dat --format npy", False),
    ],
)
def test_format_of_the_output(shorthaul, output, raw):
    shorthaul(f"decompress - -o {output}", shorthaul.compress(VALUES, "--lossless"))
    assert Path(output.split()[0]).read_bytes() == (VALUES.tobytes() if raw else npy_bytes(VALUES))


@pytest.mark.parametrize("options", ["--abs 0.01", "--rel 1e-3", "--lossless"])
def test_pipe_gives_the_stream_of_the_file(shorthaul, options):
    data = smooth((70, 200, 300))
    np.save("in.npy", data)
    piped = shorthaul.using(TMPDIR=".").compress(data, options)
    assert np.array_equal(bytearray(piped), bytearray(shorthaul(f"compress in.npy -o - {options}")))
    assert listing() == ["in.npy"]


def test_standard_input_is_read_from_where_it_stands(shorthaul):
    Path("in").write_bytes(b"title" + npy_bytes(VALUES))
    with Path("in").open("rb", buffering=0) as file:
        file.read(5)
        stream = shorthaul("compress - -o - --rel 1e-3", stdin=file)
    assert stream == shorthaul.compress(VALUES, "--rel 1e-3")


def test_rel_on_a_pipe_names_a_missing_spool_folder(shorthaul):
    command = shorthaul.using(TMPDIR="absent")
    message = command.refuses("compress - -o out --rel 1e-3", npy_bytes(VALUES))
    assert "absent (TMPDIR): No such file" in message


@pytest.mark.parametrize("options", ["--abs 1", "--rel 1e-3"])
def test_endless_input_is_refused(shorthaul, options):
    message = shorthaul.refuses(f"compress /dev/zero -o out --type f32 --shape 100 {options}")
    assert "needs 400 bytes of values, but there are more than 400" in message


def test_large_file_needs_little_memory(shorthaul):
    with Path("in.bin").open("wb") as file:
        file.truncate(2 << 30)
    for line in [
        "compress in.bin -o out.haul --type f32 --shape 512x1024x1024 --rel 1e-3 --threads 2",
        "decompress out.haul -o /dev/null --threads 2",
    ]:
        assert shorthaul.peak_memory(line) < 100e6
    assert shorthaul.report("info out.haul --header-only")["array_bytes"] == 2 << 30


def header(descr="'<f4'", order="False", shape="(2, 3)"):
    return npy_with_header(f"{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}}}")


def npz_bytes():
    file = io.BytesIO()
    np.savez(file, VALUES)
    return file.getvalue()


BAD_FILES = {
    "is empty": b"",
    "raw values need --type and --shape": b"1.0, 2.0, 3.0\n",
    "zip archive, such as .npz": npz_bytes(),
    "gzip file": gzip.compress(npy_bytes(VALUES)),
    "HDF5": b"\x89HDF\r\n\x1a\n" + bytes(100),
    "netCDF": b"CDF\x01" + b"\xff" * 100,
    "booleans (dtype b1)": npy_bytes(VALUES.astype(bool)),
    "floats of more than 64 bits (dtype f16)": npy_bytes(VALUES.astype("f16")),
    "times (dtype M8[s])": npy_bytes(np.zeros(4, "M8[s]")),
    "Python objects": npy_bytes(VALUES.astype(object)),
    "structured": npy_bytes(np.zeros(3, [("x", "f4"), ("y", "f4")])),
    "needs 24 bytes of values, but there are only 23": npy_bytes(VALUES)[:-1],
    "(f32 2x3) needs 24 bytes": npy_bytes(VALUES) + b"\0",
    "ends in the .npy header": npy_bytes(VALUES)[:40],
    "version is 4.0": b"\x93NUMPY\x04\x00" + bytes(100),
    "claims 4294967295 bytes": b"\x93NUMPY\x02\x00\xff\xff\xff\xff",
    "expected an extent at byte": header(shape="(-2, 3)"),
    "expected an extent below 2^64": header(shape=f"({2**64},)"),
    "limit of 256 TiB": header(shape=f"({2**40}, {2**40})"),
    "more than 64 axes": header(shape=str((1,) * 65)),
    "expected a shorter type": header(descr=repr("f" * 16)),
    "expected True or False": header(order="0"),
    "lacks 'shape'": npy_with_header("{'descr': '<f4', 'fortran_order': False}"),
    "unknown key 'units'": npy_with_header("{'units': 'K'}"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
@pytest.mark.parametrize("options", ["--abs 1", "--rel 1e-3"])
def test_bad_input_is_named_with_its_cause(shorthaul, cause, options):
    Path("bad.npy").write_bytes(BAD_FILES[cause])
    for path, name, data in [
        ("bad.npy", "bad.npy", None),
        ("-", "standard input", BAD_FILES[cause]),
    ]:
        message = shorthaul.refuses(f"compress {path} -o out {options}", data)
        assert cause in message
        assert name in message


def test_wrong_shape_or_type(shorthaul, field):
    field.tofile("in.f32")
    message = shorthaul.refuses("compress in.f32 -o out --abs 1 --type f64 --shape 20x30x40")
    assert "(f64 20x30x40) needs 192000 bytes of values, but there are only 96000" in message
    message = shorthaul.refuses("compress in.npy -o out --abs 1 --type f32 --shape 40x30x20")
    assert "holds f32 20x30x40, but --type and --shape say f32 40x30x20" in message


def test_unreadable_inputs(shorthaul):
    assert "absent: No such file" in shorthaul.refuses("compress absent -o out --abs 1")
    assert "Is a directory" in shorthaul.refuses("compress . -o out --abs 1")


def test_file_names_are_bytes(shorthaul):
    name = os.fsdecode(b"caf\xe9 %s 1e3")
    Path(name).write_bytes(npy_bytes(VALUES))
    shorthaul(f"compress '{name}' -o '{name}.haul' --lossless")
    assert shorthaul.report(f"compare '{name}' '{name}.haul'")["max_error"] == 0


@pytest.mark.usefixtures("field")
def test_wrong_direction(shorthaul):
    assert "already a Shorthaul stream" in shorthaul.refuses("compress in.haul -o out --abs 1")
    message = shorthaul.refuses("decompress in.npy -o out")
    assert "in.npy is a .npy file, not a Shorthaul stream" in message


@pytest.mark.usefixtures("field")
def test_newer_stream(shorthaul):
    stream = bytearray(Path("in.haul").read_bytes())
    stream[len(b"\x89HAUL")] += 1
    assert "version" in shorthaul.refuses("decompress - -o out", stream)


@pytest.mark.parametrize("options", ["--abs 0.01", "--lossless"])
def test_every_truncation_and_flipped_byte_is_reported(shorthaul, options):
    stream = shorthaul.compress(smooth((4, 9)), options)
    damaged = [stream[:size] for size in range(len(stream))] + [stream + b"\0"]
    damaged += [
        stream[:i] + bytes([byte ^ 0x10]) + stream[i + 1 :] for i, byte in enumerate(stream)
    ]
    for variant in damaged:
        assert "standard input" in shorthaul.refuses("decompress - -o out", variant)
