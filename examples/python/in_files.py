"""Writes a field to HDF5, netCDF and Zarr in the current folder, to within 0.01."""

import h5py
import netCDF4
import numpy as np
import zarr

import shorthaul
from shorthaul.zarr import Shorthaul

temperature = 280 + 20 * np.sin(np.linspace(0, 50, 1_000_000, dtype=np.float32))

with h5py.File("temperature.h5", "w") as file:
    file.create_dataset("t", data=temperature, chunks=True, **shorthaul.hdf5_filter(abs=0.01))

with netCDF4.Dataset("temperature.nc", "w") as dataset:
    dataset.createDimension("x", temperature.size)
    variable = dataset.createVariable("t", "f4", ["x"])
    shorthaul.set_netcdf_filter(variable, abs=0.01)
    variable[:] = temperature

codec = Shorthaul(abs=0.01)
zarr.create_array(
    "temperature.zarr", data=temperature, serializer=codec, compressors=None, overwrite=True
)

for name, restored in {
    "HDF5": h5py.File("temperature.h5")["t"][:],
    "netCDF": netCDF4.Dataset("temperature.nc")["t"][:],
    "Zarr": zarr.open_array("temperature.zarr")[:],
}.items():
    print(f"{name}: largest error {np.abs(restored - temperature).max():.4f}")
