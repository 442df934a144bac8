"""Gives the filter to the HDF5 inside h5py and the one inside netCDF4, without importing either.

HDF5_PLUGIN_PATH cannot do this: HDF5 reads it only once, and netCDF4 finds its own plugins only if
it is unset.
"""

import ctypes
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType

from . import _core

NETCDF4_EXTENSION = "netCDF4._netCDF4"
HDF5_EXTENSIONS = ("h5py.h5z", NETCDF4_EXTENSION)


def libraries_of(extension: ModuleType) -> ctypes.PyDLL:
    """The symbols of an extension and of what it links. Calls keep the GIL: HDF5 has no lock."""
    return ctypes.PyDLL(extension.__file__)


def register_with(extension: ModuleType) -> None:
    """A failure only warns, since it may come inside the import of a library that works."""
    register = getattr(libraries_of(extension), "H5Zregister", None)
    if register is None or register(ctypes.c_void_p(_core.hdf5_filter_class())) < 0:
        warnings.warn(f"cannot give Shorthaul's filter to {extension.__name__}", stacklevel=1)


class RegisteringLoader(ExtensionFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        register_with(module)


class RegisteringFinder:
    """Lets the other finders find the extensions, and has RegisteringLoader load them."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in HDF5_EXTENSIONS:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                if isinstance(spec.loader, ExtensionFileLoader):
                    spec.loader = RegisteringLoader(name, spec.loader.path)
                return spec
        return None


def register_filter() -> None:
    """Registers now with each library that is loaded, and with the others when they are."""
    sys.meta_path.insert(0, RegisteringFinder())
    for name in HDF5_EXTENSIONS:
        if extension := sys.modules.get(name):
            register_with(extension)
