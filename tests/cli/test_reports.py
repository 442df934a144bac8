"""info and compare, against NumPy and exact fractions."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from command import npy_bytes, smooth


def compare(shorthaul, a, b, options=""):
    np.save("a.npy", a)
    np.save("b.npy", b)
    return shorthaul.report(f"compare a.npy b.npy {options}")


def test_info_on_a_stream(shorthaul):
    data = np.asfortranarray(smooth(dtype=">f8"))
    stream = shorthaul.compress(data, "--rel 1e-3 --fill -999")
    expected = {
        "format": "shorthaul",
        "type": "f64",
        "shape": [20, 30, 40],
        "order": "fortran",
        "byte_order": "big",
        "array_bytes": data.nbytes,
        "mode": "rel",
        "bound": 1e-3,
        "absolute_bound": pytest.approx(1e-3 * np.ptp(data)),
        "fills": [-999],
        "stream_bytes": len(stream),
        "ratio": data.nbytes / len(stream),
        "verified": True,
    }
    report = shorthaul.report("info -", stream)
    assert {key: report[key] for key in expected} == expected


@pytest.mark.usefixtures("field")
def test_info_as_text(shorthaul):
    lines = [line.split() for line in shorthaul("info in.npy").decode().splitlines()]
    assert ["shape", "20x30x40"] in lines
    assert ["array", "bytes", "96000"] in lines


@pytest.mark.usefixtures("field")
def test_info_finds_damage_unless_told_not_to_look(shorthaul):
    Path("cut.haul").write_bytes(Path("in.haul").read_bytes()[:-40])
    assert "cut.haul" in shorthaul.refuses("info cut.haul")
    assert not shorthaul.report("info cut.haul --header-only")["verified"]
    assert "only" in shorthaul.refuses("info -", Path("in.npy").read_bytes()[:-4])
    assert "not a Shorthaul stream, or a .npy" in shorthaul.refuses("info -", b"text")


@pytest.mark.usefixtures("field")
def test_report_that_cannot_be_written_is_a_failure(shorthaul):
    with Path("/dev/full").open("w") as full:
        assert "No space left" in shorthaul.refuses("info in.haul", stdout=full)


def test_compare_agrees_with_numpy(shorthaul, fields):
    data = np.load(fields / "trinidad.npy")
    stream = shorthaul.compress(data, "--abs 2")
    errors = np.abs(shorthaul.decompress(stream).astype("f8") - data)
    rms, span = np.sqrt(np.mean(errors**2)), np.ptp(data.astype("f8"))
    assert shorthaul.report(f"compare '{fields}/trinidad.npy' -", stream) == pytest.approx(
        {
            "values": data.size,
            "range": span,
            "max_error": errors.max(),
            "max_relative_error": errors.max() / span,
            "max_pointwise_error": (errors / np.abs(data)).max(),
            "rms_error": rms,
            "psnr_db": 20 * np.log10(span / rms),
            "nonfinite_mismatches": 0,
            "fill_mismatches": 0,
            "ratio": data.nbytes / len(stream),
            "absolute_bound": 2,
            "within_bound": True,
        },
        rel=1e-9,
    )


def test_compare_takes_any_format_on_either_side(shorthaul, field):
    field.tofile("in.f32")
    shorthaul("decompress in.haul -o out.f32")
    np.save("wide.npy", field.astype(">f8"))
    expected = shorthaul.report("compare in.npy in.haul")["max_error"]
    assert 0 < expected <= 0.01
    for pair in [
        "in.f32 in.haul",
        "in.haul in.f32",
        "in.npy out.f32",
        "wide.npy in.haul",
        "wide.npy out.f32 --type f32 --shape 20x30x40",
        "in.f32 out.f32 --type f32 --shape 24000",
    ]:
        assert shorthaul.report(f"compare {pair}")["max_error"] == expected, pair
    assert shorthaul.report("compare in.haul in.haul")["max_error"] == 0


def test_compare_sees_a_broken_bound(shorthaul, field):
    field[-1, -1, -1] += 0.03
    assert not shorthaul.report("compare - in.haul", npy_bytes(field))["within_bound"]


@pytest.mark.parametrize(
    ("a", "b"), [(1.0, -1e-30), (1.0, 1e-30), (-1e-30, 1.0), (0.3, 0.1), (5e-324, 0), (1e300, 1.0)]
)
def test_max_error_is_the_exact_error_rounded_up(shorthaul, a, b):
    reported = compare(shorthaul, [a], [float(b)])["max_error"]
    assert math.nextafter(reported, 0) < abs(Fraction(a) - Fraction(b)) <= reported


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_psnr_does_not_depend_on_scale(shorthaul, scale):
    a = scale * np.array([0.0, 100, 50, 50])
    report = compare(shorthaul, a, a + scale * np.array([0, 0, 0, 2]))
    assert report["psnr_db"] == pytest.approx(40)


def test_mismatches_are_counted_and_not_measured(shorthaul):
    a = np.array([np.nan, np.nan, np.inf, np.inf, 1, 1e20, 1e20, 2, 3, 5], "f4")
    b = np.array([np.nan, 0, np.inf, -np.inf, np.nan, 1e20, 0, 1e20, 3.5, 5], "f4")
    report = compare(shorthaul, a, b, "--fill 1e20")
    assert (report["nonfinite_mismatches"], report["fill_mismatches"]) == (3, 2)
    assert (report["max_error"], report["range"]) == (0.5, 2)


def test_fills_of_a_stream_are_left_out_of_the_range(shorthaul):
    data = np.array([1, 1e20, 3], "f4")
    np.save("in.npy", data)
    stream = shorthaul.compress(data, "--abs 0.1 --fill 1e20")
    assert shorthaul.report("compare in.npy -", stream)["range"] == 2


@pytest.mark.parametrize("data", [np.zeros(0), np.arange(3.0), np.full(3, np.nan)])
def test_identical_arrays_have_no_psnr(shorthaul, data):
    report = compare(shorthaul, data, data)
    assert (report["max_error"], report["psnr_db"]) == (0, None)


def test_compare_refuses_other_layouts(shorthaul, field):
    np.save("other.npy", field.reshape(40, 30, 20))
    assert "the shapes differ" in shorthaul.refuses("compare in.npy other.npy")
    np.save("other.npy", np.asfortranarray(field))
    assert "other.npy is in Fortran order" in shorthaul.refuses("compare in.npy other.npy")
    field.tofile("in.f32")
    assert "--type and --shape" in shorthaul.refuses("compare in.f32 in.f32")


@pytest.mark.usefixtures("field")
def test_compare_reads_a_stream_to_its_end(shorthaul):
    assert "standard input" in shorthaul.refuses(
        "compare in.npy -", Path("in.haul").read_bytes()[:-1]
    )
