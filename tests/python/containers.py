"""One way to create, write and read a chunked array, for each library that holds one.

Every call opens the file anew, so that no cache can spare a chunk from being encoded again.
"""

import h5py
import netCDF4
import numpy as np
import zarr
from samples import flip_middle_bit

import shorthaul
import shorthaul.numcodecs
import shorthaul.zarr


class H5py:
    read_error = OSError

    def __init__(self, folder):
        self.path = folder / "data.h5"

    def create(self, shape, dtype, chunks, fill_value=None, **settings):
        with h5py.File(self.path, "w") as file:
            layout = {"chunks": chunks, "maxshape": (None, *shape[1:]), "fillvalue": fill_value}
            file.create_dataset("x", shape, dtype, **layout, **shorthaul.hdf5_filter(**settings))

    def grow(self, length):
        with h5py.File(self.path, "r+") as file:
            file["x"].resize(length, axis=0)

    def write(self, box, values):
        with h5py.File(self.path, "r+") as file:
            file["x"][box] = values

    def read(self):
        with h5py.File(self.path) as file:
            return file["x"][...]

    def stored_size(self):
        with h5py.File(self.path) as file:
            return file["x"].id.get_storage_size()

    def damage(self):
        with h5py.File(self.path) as file:
            chunk = file["x"].id.get_chunk_info(0)
        content = bytearray(self.path.read_bytes())
        place = slice(chunk.byte_offset, chunk.byte_offset + chunk.size)
        content[place] = flip_middle_bit(content[place])
        self.path.write_bytes(content)


class NetCDF4(H5py):
    read_error = RuntimeError

    def create(self, shape, dtype, chunks, fill_value=None, **settings):
        with netCDF4.Dataset(self.path, "w") as file:
            lengths = (None, *shape[1:])
            axes = [file.createDimension(f"d{axis}", size) for axis, size in enumerate(lengths)]
            endian = "big" if np.dtype(dtype).byteorder == ">" else "native"
            variable = file.createVariable(
                "x", dtype, axes, chunksizes=chunks, fill_value=fill_value, endian=endian
            )
            shorthaul.set_netcdf_filter(variable, **settings)

    def grow(self, length):
        """Writing extends an unlimited dimension."""

    def write(self, box, values):
        with netCDF4.Dataset(self.path, "r+") as file:
            if values.size:
                file["x"][box] = values

    def read(self):
        with netCDF4.Dataset(self.path) as file:
            file.set_auto_mask(False)
            return file["x"][...]


class Zarr3:
    read_error = shorthaul.DamagedError

    def __init__(self, folder):
        self.path = folder / "data.zarr"

    def create(self, shape, dtype, chunks, fill_value=0, **settings):
        options = self.options(chunks, fill_value, settings)
        zarr.create_array(self.path, shape=shape, dtype=dtype, fill_value=fill_value, **options)

    def options(self, chunks, fill_value, settings):
        codec = shorthaul.zarr.Shorthaul(**settings)
        return {"chunks": chunks, "serializer": codec, "compressors": None}

    def grow(self, length):
        array = zarr.open_array(self.path)
        array.resize((length, *array.shape[1:]))

    def write(self, box, values):
        zarr.open_array(self.path)[box] = values

    def read(self):
        return zarr.open_array(self.path)[...]

    def stored_size(self):
        return zarr.open_array(self.path).nbytes_stored()

    def damage(self):
        chunk = min(path for path in self.path.rglob("0*") if path.is_file())
        chunk.write_bytes(flip_middle_bit(chunk.read_bytes()))


class ShardedZarr3(Zarr3):
    def options(self, chunks, fill_value, settings):
        shards = (*chunks[:-1], 2 * chunks[-1])
        return super().options(chunks, fill_value, settings) | {"shards": shards}


class Zarr2(Zarr3):
    def options(self, chunks, fill_value, settings):
        codec = shorthaul.numcodecs.Shorthaul(fill=fill_value or None, **settings)
        return {"chunks": chunks, "compressors": codec, "zarr_format": 2}
