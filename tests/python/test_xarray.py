"""Each of xarray's back ends, with missing values."""

import numpy as np
import pytest
import xarray
from awkward import holds
from samples import BOUND, CASES, MISSING

import shorthaul
import shorthaul.numcodecs
import shorthaul.zarr

DATA = CASES["nan_mask"].data
DATASET = xarray.Dataset({"t": (("z", "y", "x"), DATA)})


def assert_compressed(dataset):
    with dataset:
        assert holds(DATA, dataset["t"].values, BOUND)
        assert not np.array_equal(DATA, dataset["t"].values, equal_nan=True)


@pytest.mark.parametrize("engine", ["netcdf4", "h5netcdf"])
def test_netcdf(tmp_path, engine):
    encoding = {"_FillValue": MISSING, **shorthaul.hdf5_filter(abs=BOUND)}
    DATASET.to_netcdf(tmp_path / "data.nc", engine="h5netcdf", encoding={"t": encoding})
    assert_compressed(xarray.open_dataset(tmp_path / "data.nc", engine=engine))


SERIALIZER = shorthaul.zarr.Shorthaul(abs=BOUND, fill=MISSING)


@pytest.mark.parametrize(
    ("zarr_format", "encoding"),
    [
        (2, {"compressors": shorthaul.numcodecs.Shorthaul(abs=BOUND, fill=MISSING)}),
        (3, {"serializer": SERIALIZER, "compressors": None}),
        (3, {"serializer": SERIALIZER, "chunks": (10, 20, 30), "shards": (20, 40, 60)}),
    ],
)
def test_zarr(tmp_path, zarr_format, encoding):
    path, encodings = tmp_path / "data.zarr", {"t": {"_FillValue": MISSING, **encoding}}
    DATASET.to_zarr(path, zarr_format=zarr_format, encoding=encodings, consolidated=False)
    assert_compressed(xarray.open_dataset(path, engine="zarr", consolidated=False))
