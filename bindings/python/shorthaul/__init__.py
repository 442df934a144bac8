"""Compresses numeric arrays, exactly or within a guaranteed bound.

Importing this package also lets h5py, netCDF4 and xarray read files that use its HDF5 filter.
The codecs for Zarr are in `shorthaul.zarr` (format 3) and `shorthaul.numcodecs` (format 2).
"""

from . import _core, _registration
from ._codec import Info, compress, compress_bound, decompress, info
from ._device_array import DeviceArray
from ._errors import (
    ArgumentError,
    ArgumentTypeError,
    DamagedError,
    Error,
    InputError,
    OutOfMemoryError,
    UnsupportedError,
)
from ._hdf5 import hdf5_filter, set_netcdf_filter

__all__ = [
    "ArgumentError",
    "ArgumentTypeError",
    "DamagedError",
    "DeviceArray",
    "Error",
    "Info",
    "InputError",
    "OutOfMemoryError",
    "UnsupportedError",
    "compress",
    "compress_bound",
    "decompress",
    "hdf5_filter",
    "info",
    "set_netcdf_filter",
]
__version__: str = _core.VERSION

_registration.register_filter()
