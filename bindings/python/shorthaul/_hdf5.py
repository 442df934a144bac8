"""Asks for the HDF5 filter from h5py, xarray and netCDF4."""

import ctypes
import sys
from typing import TYPE_CHECKING, Any

from . import _core
from ._arrays import check_type
from ._errors import ArgumentError
from ._registration import NETCDF4_EXTENSION, libraries_of
from ._settings import Fill, ValidRange, make_settings

if TYPE_CHECKING:
    import netCDF4


def hdf5_filter(
    *,
    abs: float | None = None,
    pointwise: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    fill: Fill = None,
    valid_range: ValidRange = None,
) -> dict[str, Any]:
    """Keywords for h5py's `create_dataset`, and an `encoding` for xarray's h5netcdf engine.

    The arguments are those of `compress`. The dataset's own fill value need not be given.
    """
    bounds = {"abs": abs, "pointwise": pointwise}
    settings = make_settings(bounds, lossless, preset, fill, valid_range)
    parameters = memoryview(_core.hdf5_parameters(settings)).cast("I")
    return {"compression": _core.HDF5_FILTER, "compression_opts": tuple(parameters)}


def set_netcdf_filter(
    variable: "netCDF4.Variable[Any]",
    *,
    abs: float | None = None,
    pointwise: float | None = None,
    lossless: bool = False,
    preset: str = "fast",
    fill: Fill = None,
    valid_range: ValidRange = None,
) -> None:
    """Sets the filter on a netCDF4 variable, straight after `createVariable`.

    The arguments are those of `hdf5_filter`. The file's format must be NETCDF4.
    """
    check_variable(variable)
    parameters = hdf5_filter(
        abs=abs,
        pointwise=pointwise,
        lossless=lossless,
        preset=preset,
        fill=fill,
        valid_range=valid_range,
    )["compression_opts"]
    netcdf = libraries_of(sys.modules[NETCDF4_EXTENSION])
    status = netcdf.nc_def_var_filter(
        variable._grpid,
        variable._varid,
        _core.HDF5_FILTER,
        ctypes.c_size_t(len(parameters)),
        (ctypes.c_uint * len(parameters))(*parameters),
    )
    if status != 0:
        netcdf.nc_strerror.restype = ctypes.c_char_p
        raise ArgumentError(f"{variable.name}: {netcdf.nc_strerror(status).decode()}")


def check_variable(variable: "netCDF4.Variable[Any]") -> None:
    """netCDF creates the dataset later, and would report the filter's refusal as "HDF error"."""
    # In the other formats, netCDF4 ends the definition before createVariable returns.
    if (model := variable.group().data_model) != "NETCDF4":
        raise ArgumentError(f"{variable.name}: the file's format is {model}, not NETCDF4")
    check_type(variable.dtype)
    if others := [name for name, used in variable.filters().items() if used]:
        raise ArgumentError(f"{variable.name}: create it without {', '.join(others)}")
