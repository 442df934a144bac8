"""The promises hold in HDF5, netCDF and Zarr alike."""

import numpy as np
import pytest
from awkward import holds, holds_pointwise, wide_range
from containers import H5py, NetCDF4, ShardedZarr3, Zarr2, Zarr3
from samples import (
    BOUND,
    KELVIN,
    MISSING,
    appends,
    every_case,
    keeps_gaps,
    ragged_chunks,
    rewrites,
    with_gaps,
)


@pytest.fixture(params=[H5py, NetCDF4, Zarr2, Zarr3, ShardedZarr3])
def container(request, tmp_path):
    return request.param(tmp_path)


def store(container, data, **options):
    container.create(data.shape, data.dtype, ragged_chunks(data.shape), **options)
    container.write(slice(len(data)), data)


@every_case
def test_edge_chunks_and_partial_rewrites(container, data, bound):
    store(container, data, abs=bound)
    assert holds(data, container.read(), bound)
    current = data.copy()
    for box, values in rewrites(current):
        container.write(box, values)
    assert holds(current, container.read(), bound)


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (KELVIN, {"abs": BOUND, "preset": "small"}),
        (wide_range(), {"pointwise": BOUND, "preset": "small"}),
        (wide_range(), {"pointwise": BOUND}),
    ],
)
def test_other_settings_do_not_drift(container, data, settings):
    store(container, data, **settings)
    first = container.read()
    assert (holds if "abs" in settings else holds_pointwise)(data, first, BOUND)
    assert not np.array_equal(first, data)
    container.write(slice(1), data[-1:])
    assert np.array_equal(container.read()[1:], first[1:])


@every_case
def test_appends_to_one_chunk(container, data, bound):
    chunks = (len(data) + 1, *ragged_chunks(data.shape[1:]))
    container.create((0, *data.shape[1:]), data.dtype, chunks, abs=bound)
    for rows in appends(len(data)):
        container.grow(rows.stop)
        container.write(rows, data[rows])
    assert holds(data, container.read(), bound)


def test_the_data_shrinks(container):
    container.create(KELVIN.shape, KELVIN.dtype, (16, 48, 32), abs=BOUND)
    container.write(slice(len(KELVIN)), KELVIN)
    assert container.stored_size() < KELVIN.nbytes / 3


def test_lossless(container):
    store(container, KELVIN, lossless=True)
    assert np.array_equal(container.read(), KELVIN)


def test_the_fill_value_is_exact(container):
    store(container, with_gaps(), abs=BOUND, fill_value=MISSING)
    assert keeps_gaps(container.read())


def test_the_valid_range_is_kept(container):
    store(container, np.linspace(0, 1, 1000), abs=0.3, valid_range=(None, 1))
    assert container.read().max() <= 1


def test_a_damaged_chunk_is_a_read_error(container):
    store(container, KELVIN, abs=BOUND)
    container.damage()
    with pytest.raises(container.read_error):
        container.read()


def test_a_relative_bound_is_not_offered(container):
    with pytest.raises(TypeError, match="rel"):
        store(container, KELVIN, rel=1e-3)
