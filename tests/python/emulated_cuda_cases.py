"""Arrays in CUDA memory. test_cuda_emulated.py runs these where the emulator is the driver."""

from types import SimpleNamespace

import fake_cuda
import numpy as np
import pytest
from fake_cuda import Consumer, LegacyProducer, Producer, allocation_size
from samples import BOUND, CASES, KELVIN, flip_middle_bit

import shorthaul

VALUES = KELVIN[:4].copy()
BLOB = shorthaul.compress(VALUES, abs=BOUND)
DECODED = shorthaul.decompress(BLOB)
LAYOUTS = {
    "f32": VALUES,
    "f64": VALUES.astype(np.float64),
    "fortran_order": np.asfortranarray(VALUES),
    "no_axes": np.array(1.5),
    "empty": CASES["length_0"].data,
}


def uploaded(blob):
    return Producer(np.frombuffer(blob, np.uint8))


def room_for(array):
    return uploaded(bytes(shorthaul.compress_bound(array)))


def compressed(**keywords):
    return shorthaul.compress(Producer(VALUES), abs=BOUND, **keywords)


@pytest.mark.parametrize("array", LAYOUTS.values(), ids=LAYOUTS)
def test_a_round_trip_is_that_of_the_cpu(array):
    expected = shorthaul.compress(array, rel=1e-3)
    blob = shorthaul.compress(Producer(array), rel=1e-3)
    assert (len(blob), bytes(blob)) == (len(expected), expected)
    assert shorthaul.info(blob) == shorthaul.info(expected)
    decoded = Consumer(shorthaul.decompress(blob)).array()
    np.testing.assert_array_equal(decoded, shorthaul.decompress(expected), strict=True)


def test_a_producer_from_before_versions():
    assert bytes(shorthaul.compress(LegacyProducer(VALUES), abs=BOUND)) == BLOB


def test_a_host_array_on_the_device():
    assert shorthaul.compress(VALUES, abs=BOUND, device="cuda") == BLOB


@pytest.mark.parametrize(
    ("max_version", "name"),
    [(None, fake_cuda.LEGACY), ((0, 8), fake_cuda.LEGACY), ((1, 1), fake_cuda.VERSIONED)],
)
def test_memory_lasts_as_long_as_its_consumer(max_version, name):
    consumer = Consumer(compressed(), max_version=max_version)
    assert consumer.name == name
    assert consumer.array().dtype == np.uint8
    assert consumer.array().tobytes() == BLOB
    consumer.release()
    assert allocation_size(consumer.address) == 0


def test_a_capsule_that_nobody_takes_frees_its_memory():
    blob = compressed()
    address, capsule = blob.address, blob.__dlpack__()
    del blob
    assert allocation_size(address)
    del capsule
    assert allocation_size(address) == 0


def test_a_result_holds_no_more_than_it_needs():
    blob = compressed()
    assert len(BLOB) <= allocation_size(blob.address) < 2 * len(BLOB) < VALUES.nbytes


def test_a_consumer_may_ask_for_a_copy_but_not_for_another_device():
    blob = compressed()
    copy = Consumer(blob, max_version=(1, 0), copy=True)
    assert copy.address != blob.address
    assert (copy.managed.flags, copy.array().tobytes()) == (2, BLOB)
    with pytest.raises(BufferError):
        blob.__dlpack__(dl_device=(1, 0))


def test_compress_into_out():
    room = room_for(Producer(VALUES))
    blob = compressed(out=room)
    assert (blob.address, bytes(blob)) == (room.address, BLOB)


@pytest.mark.parametrize("place", [uploaded, bytes])
def test_decompress_into_out(place):
    out = Producer(np.zeros_like(VALUES))
    assert shorthaul.decompress(place(BLOB), out=out) is out
    assert bytes(out) == DECODED.tobytes()


@pytest.mark.parametrize(
    "wrap",
    [
        int,
        lambda handle: SimpleNamespace(ptr=handle),
        lambda handle: SimpleNamespace(cuda_stream=handle),
        lambda handle: SimpleNamespace(__cuda_stream__=lambda: (0, handle)),
    ],
    ids=["integer", "cupy", "torch", "protocol"],
)
def test_producers_are_told_the_stream(wrap):
    handle = 0x5000  # the emulator takes any
    values, room = Producer(VALUES), room_for(VALUES)
    blob = shorthaul.compress(values, abs=BOUND, stream=wrap(handle), out=room)
    shorthaul.decompress(blob, stream=wrap(handle), out=values)
    assert (values.streams, room.streams) == ([handle, handle], [handle])
    assert bytes(values) == DECODED.tobytes()


@pytest.mark.parametrize("stream", [None, 0])
def test_the_default_stream_is_called_one(stream):
    blob = uploaded(BLOB)
    shorthaul.info(blob, stream=stream)
    assert blob.streams == [1]


@pytest.mark.parametrize("damaged", [flip_middle_bit(BLOB), BLOB[:-1]], ids=["altered", "cut"])
def test_damage_is_reported(damaged):
    with pytest.raises(shorthaul.DamagedError):
        shorthaul.decompress(uploaded(damaged))


def read_only(producer):
    producer.managed.flags = 1
    return producer


def onto_itself():
    values, room = Producer(VALUES), room_for(VALUES)
    room.managed.tensor.data = values.managed.tensor.data
    shorthaul.compress(values, abs=BOUND, out=room)


REFUSALS = {
    "not contiguous": lambda: shorthaul.compress(Producer(VALUES[::2]), abs=BOUND),
    "not float32 or float64": lambda: shorthaul.compress(Producer(np.arange(4)), abs=BOUND),
    "not uint8": lambda: shorthaul.decompress(Producer(VALUES)),
    "out must be in CUDA memory": lambda: compressed(out=bytearray(VALUES.nbytes)),
    "out is read-only": lambda: compressed(out=read_only(room_for(VALUES))),
    "out overlaps": onto_itself,
    "bytes": lambda: compressed(out=uploaded(BLOB[:-1])),
    "out has the shape": lambda: shorthaul.decompress(BLOB, out=Producer(VALUES.T)),
    "the data is on cuda:0": lambda: compressed(device="cuda:1"),
    "stream must be an integer": lambda: compressed(stream="default"),
    "not the handle": lambda: compressed(stream=-1),
    "big-endian": lambda: shorthaul.decompress(
        uploaded(shorthaul.compress(VALUES.astype(">f4"), abs=BOUND))
    ),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusal(message):
    with pytest.raises(shorthaul.Error, match=message):
        REFUSALS[message]()
