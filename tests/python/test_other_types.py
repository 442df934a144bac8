"""Half floats, complex numbers and integers."""

import numpy as np
import pytest
from awkward import BFLOAT, TYPES, holds, typed_field
from containers import H5py, Zarr2, Zarr3
from samples import ragged_chunks, rewrites

import shorthaul
from shorthaul import _bfloat, _core, _dlpack

BOUND = 3


class BfloatTensor:
    """Lends host memory as bfloat16 through DLPack, as PyTorch does."""

    def __init__(self, array):
        self.array = array

    def __dlpack_device__(self):
        return _dlpack.CPU, 0

    def __dlpack__(self, **_):
        array = self.array
        strides = _dlpack.dense_strides(array.shape, "C")
        tensor = _dlpack.Tensor(array.ctypes.data, 0, _bfloat.DLPACK_TYPE, array.shape, strides, 0)
        return _core.make_capsule(tensor, array, True)


@pytest.mark.parametrize("name", TYPES)
def test_arrays(name):
    data = typed_field(TYPES[name])
    assert shorthaul.decompress(shorthaul.compress(data, lossless=True)).tobytes() == data.tobytes()
    blob = shorthaul.compress(data, abs=BOUND)
    decoded = shorthaul.decompress(blob)
    assert decoded.dtype == shorthaul.info(blob).dtype == data.dtype
    assert holds(data, decoded, BOUND)
    assert np.array_equal(shorthaul.decompress(blob, out=np.empty_like(data)), decoded)
    assert np.array_equal(shorthaul.decompress(blob, region=np.s_[3, 5:9]), decoded[3, 5:9])


@pytest.mark.parametrize("dtype", ["f2", "c8", "i2", "u1", "i8"])
def test_a_mask_is_kept(dtype):
    data = typed_field(np.dtype(dtype))
    masked = np.ma.masked_array(data, np.arange(data.size) % 7 == 0, fill_value=99)
    decoded = shorthaul.decompress(shorthaul.compress(masked, abs=BOUND))
    assert np.array_equal(decoded == 99, masked.mask)


def test_bfloat_through_dlpack():
    data, out = typed_field(BFLOAT), np.zeros((12, 20, 30), BFLOAT)
    blob = shorthaul.compress(BfloatTensor(data), lossless=True)
    assert blob == shorthaul.compress(data, lossless=True)
    shorthaul.decompress(blob, out=BfloatTensor(out))
    assert np.array_equal(out, data)


def test_bfloat_without_ml_dtypes_is_plain_bytes(python):
    program = """
import sys, numpy, shorthaul
sys.modules["ml_dtypes"] = None
print(shorthaul.decompress(shorthaul.compress(numpy.zeros(4, "V2"), abs=1)).dtype)"""
    assert python(program) == "|V2\n"


@pytest.mark.parametrize("kind", [H5py, Zarr2, Zarr3])
@pytest.mark.parametrize("name", [name for name in TYPES if name != "bf16"])
def test_containers_keep_the_bound_through_rewrites(tmp_path, kind, name):
    container, data = kind(tmp_path), typed_field(TYPES[name])
    container.create(data.shape, data.dtype, ragged_chunks(data.shape), abs=BOUND)
    container.write(..., data)
    for box, values in rewrites(data):
        container.write(box, values)
    assert holds(data, container.read(), BOUND)
    assert not np.array_equal(data, container.read())


@pytest.mark.parametrize("kind", [H5py, Zarr2, Zarr3])
def test_both_parts_of_a_complex_fill_are_exact(tmp_path, kind):
    container, data, fill = kind(tmp_path), typed_field(TYPES["c64"]), np.complex64(-999 + 7j)
    container.create(data.shape, data.dtype, data.shape, fill, abs=BOUND, preset="small")
    container.write(slice(5), data[:5])
    assert np.all(container.read()[5:] == fill)
