"""What is particular to Zarr and numcodecs."""

import json
import pickle

import numcodecs
import numpy as np
import pytest
import zarr
from containers import Zarr2, Zarr3
from samples import BOUND, KELVIN

import shorthaul
from shorthaul.numcodecs import Shorthaul as Compressor
from shorthaul.zarr import Shorthaul as Serializer


@pytest.mark.parametrize("kind", [Zarr2, Zarr3])
def test_a_reader_needs_no_import(python, tmp_path, kind):
    container = kind(tmp_path)
    container.create((100,), "f4", (30,), lossless=True)
    container.write(..., np.ones(100))
    assert python("import zarr; print(zarr.open_array('data.zarr')[...].sum())") == "100.0\n"


def test_the_configuration_is_plain_json():
    settings = {"abs": np.float32(0.5), "fill": [np.nan, -1], "valid_range": np.array([0, np.inf])}
    expected = {"abs": 0.5, "preset": "fast", "fill": [-1], "valid_range": [0, None]}
    compressor, serializer = Compressor(**settings), Serializer(**settings)
    config = json.loads(json.dumps(compressor.get_config(), allow_nan=False))
    assert config == {"id": "shorthaul", **expected}
    assert numcodecs.get_codec(config) == compressor
    metadata = json.loads(json.dumps(serializer.to_dict(), allow_nan=False))
    assert metadata == {"name": "shorthaul", "configuration": expected}
    assert Serializer.from_dict(metadata) == serializer


@pytest.mark.parametrize("codec", [Compressor, Serializer])
def test_a_codec_can_be_sent_to_a_worker(codec):
    assert pickle.loads(pickle.dumps(codec(abs=BOUND))) == codec(abs=BOUND)


@pytest.mark.parametrize("codec", [Compressor, Serializer])
@pytest.mark.parametrize(
    ("settings", "message"),
    [({}, "one of abs=, pointwise= and lossless"), ({"abs": -1}, "the bound is -1")],
)
def test_wrong_settings_fail_at_once(codec, settings, message):
    with pytest.raises(shorthaul.ArgumentError, match=message):
        codec(**settings)


@pytest.mark.parametrize("shards", [None, (20,)])
def test_format_3_refuses_booleans_at_creation(shards):
    layout = {"shape": (100,), "chunks": (10,), "shards": shards}
    with pytest.raises(TypeError, match="bool, not floats"):
        zarr.create_array({}, dtype=bool, serializer=Serializer(abs=BOUND), **layout)


@pytest.mark.parametrize(
    ("dtype", "filters", "message"),
    [(bool, None, "not floats"), ("f4", [numcodecs.Shuffle(4)], "shuffle")],
)
def test_format_2_refuses_at_the_first_write(dtype, filters, message):
    codecs = {"filters": filters, "compressors": Compressor(abs=BOUND)}
    array = zarr.create_array({}, shape=(100,), dtype=dtype, zarr_format=2, **codecs)
    with pytest.raises(TypeError, match=message):
        array[...] = 1


@pytest.mark.parametrize(
    "options",
    [
        {"zarr_format": 2, "order": "F", "compressors": Compressor(lossless=True)},
        {"filters": zarr.codecs.TransposeCodec(order=(2, 1, 0))},
        {"filters": zarr.codecs.TransposeCodec(order=(1, 0, 2))},
    ],
)
def test_other_orders(options):
    if "compressors" not in options:
        options = options | {"serializer": Serializer(lossless=True)}
    array = zarr.create_array({}, data=KELVIN, chunks=(10, 20, 30), **options)
    assert np.array_equal(array[...], KELVIN)


def test_a_chunk_of_another_array_is_a_read_error(tmp_path):
    container = Zarr3(tmp_path)
    container.create((100,), "f4", (100,), lossless=True)
    container.write(..., np.ones(100))
    (container.path / "c" / "0").write_bytes(shorthaul.compress(np.ones(100), lossless=True))
    with pytest.raises(shorthaul.DamagedError, match="a chunk holds float64"):
        container.read()


def test_numcodecs_decodes_into_any_buffer():
    codec, out = Compressor(lossless=True), bytearray(KELVIN.nbytes)
    codec.decode(codec.encode(KELVIN), out)
    assert out == KELVIN.tobytes()
