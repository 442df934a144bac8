"""Shorthaul and its peers in one form, each on one core and at its own defaults."""

import ctypes
import io
import math
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import blosc2
import h5py
import hdf5plugin
import netCDF4
import numpy as np
import pcodec
import pysz
import zstandard
from numpy.typing import NDArray

import shorthaul

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class Task:
    values: Array
    fill: float | None
    bound: float  # absolute; 0 asks for every bit

    def keywords(self) -> dict[str, Any]:
        return {"abs": self.bound} if self.bound else {"lossless": True}


class Trial(NamedTuple):
    """A contender that is ready for one task. Only its two conversions are timed."""

    compress: Callable[[], Any]
    decompress: Callable[[Any], Array]
    size: Callable[[Any], int] = len


Contender: TypeAlias = Callable[[Task], Trial]


def ours(preset: str, rewritable: bool = False) -> Contender:
    def prepare(task: Task) -> Trial:
        options: dict[str, Any] = {"preset": preset, "rewritable": rewritable, **task.keywords()}
        return Trial(lambda: shorthaul.compress(task.values, **options), shorthaul.decompress)

    return prepare


def sz3(task: Task) -> Trial:
    values = task.values

    def compress() -> Any:  # noqa: ANN401 (pysz has no types)
        # A new one each time, since SZ3 writes its choice of algorithm into it.
        configuration = pysz.szConfig(values.shape)
        configuration.errorBoundMode = pysz.szErrorBoundMode.ABS
        configuration.absErrorBound = task.bound
        return pysz.sz.compress(values, configuration)[0]

    return Trial(compress, lambda blob: pysz.sz.decompress(blob, values.dtype, values.shape)[0])


def through_h5py(values: Array, options: Mapping[str, Any]) -> Trial:
    """One chunk of a file in memory. Without a cache, each write and read runs the filter."""
    file = h5py.File(io.BytesIO(), "w", rdcc_nbytes=0)
    dataset = file.create_dataset("x", values.shape, values.dtype, chunks=values.shape, **options)

    def compress() -> h5py.File:
        dataset[...] = values
        return file

    return Trial(compress, lambda _: dataset[...], lambda _: int(dataset.id.get_storage_size()))


def sperr(task: Task) -> Trial:
    """It takes two or three axes, so one axis is folded as squarely as its length allows.

    It crashes on a fill of -1e34, so it is given NaN in the place of fills, and told to mask that.
    """
    values, size = task.values, task.values.size
    if values.ndim == 1:
        rows = next(rows for rows in range(math.isqrt(size), 0, -1) if size % rows == 0)
        values = values.reshape(rows, -1)
    if task.fill is None:
        return through_h5py(values, hdf5plugin.Sperr(absolute=task.bound))
    fill = values.dtype.type(task.fill)
    options = hdf5plugin.Sperr(absolute=task.bound, missing_value_mode=hdf5plugin.Sperr.MISSING_NAN)
    trial = through_h5py(np.where(values == fill, np.nan, values), options)
    return trial._replace(decompress=lambda file: np.nan_to_num(trial.decompress(file), nan=fill))


def zfp(task: Task) -> Trial:
    return through_h5py(task.values, hdf5plugin.Zfp(accuracy=task.bound))


def blosc(task: Task) -> Trial:
    """zstd after a byte shuffle and byte deltas, having dropped the bits that the bound allows."""
    values = task.values
    # Keeping k bits of the mantissa of a value below 2^(e + 1) errs by less than 2^(e - k).
    bits = math.frexp(float(np.abs(values).max()))[1] - math.frexp(task.bound)[1]
    filters = {blosc2.Filter.SHUFFLE: 0, blosc2.Filter.BYTEDELTA: values.itemsize}
    if task.bound and bits < np.finfo(values.dtype).nmant:
        filters = {blosc2.Filter.TRUNC_PREC: bits} | filters
    options = {
        "typesize": values.itemsize,
        "nthreads": 1,
        "filters": list(filters),
        "filters_meta": list(filters.values()),
    }

    def decompress(blob: bytes) -> Array:
        result = np.empty_like(values)
        blosc2.decompress2(blob, dst=result, nthreads=1)
        return result

    return Trial(lambda: blosc2.compress2(values, **options), decompress)


def shuffle_zstd(task: Task) -> Trial:
    """Blosc2's vector shuffle of the whole array, into a reused buffer; then zstd at level 3."""
    values = task.values.ravel()
    library = ctypes.CDLL(str(Path(blosc2.__path__[0], "lib", "libblosc2.so")))
    shuffled = np.empty(values.nbytes, np.uint8)
    compressor, decompressor = zstandard.ZstdCompressor(level=3), zstandard.ZstdDecompressor()

    def compress() -> bytes:
        library.blosc2_shuffle(values.itemsize, values.nbytes, values.ctypes, shuffled.ctypes)
        return compressor.compress(shuffled.data)

    def decompress(blob: bytes) -> Array:
        result, planes = np.empty_like(values), decompressor.decompress(blob)
        library.blosc2_unshuffle(values.itemsize, values.nbytes, planes, result.ctypes)
        return result

    return Trial(compress, decompress)


def blosc_shuffle_zstd(task: Task) -> Trial:
    """The same two steps inside Blosc2, in blocks that fit the cache. Its level 2 is zstd's 3."""
    options = {"typesize": task.values.itemsize, "nthreads": 1, "clevel": 2}
    return Trial(
        lambda: blosc2.compress2(task.values, codec=blosc2.Codec.ZSTD, **options),
        blosc(task).decompress,
    )


def pco(task: Task) -> Trial:
    return Trial(
        lambda: pcodec.standalone.simple_compress(task.values.ravel(), pcodec.ChunkConfig()),
        pcodec.standalone.simple_decompress,
    )


def our_filter(preset: str) -> Contender:
    """The whole field as one chunk, which the filter writes so that it can be rewritten."""

    def prepare(task: Task) -> Trial:
        options = shorthaul.hdf5_filter(preset=preset, **task.keywords())
        return through_h5py(task.values, options)

    return prepare


def our_command(executable: Path, preset: str) -> Contender:
    """`shorthaul compress in.nc`, timed with its start and its files."""

    def prepare(task: Task) -> Trial:
        folder = tempfile.TemporaryDirectory()
        with netCDF4.Dataset(Path(folder.name, "in.nc"), "w") as file:
            shape = task.values.shape
            axes = [file.createDimension(f"axis{n}", length) for n, length in enumerate(shape)]
            file.createVariable("x", task.values.dtype, axes, fill_value=task.fill)[:] = task.values

        def compress() -> Path:
            line = f"compress in.nc -fo out.nc --abs {task.bound!r} --preset {preset} --threads 1"
            subprocess.run([executable.resolve(), *line.split()], cwd=folder.name, check=True)
            return Path(folder.name, "out.nc")

        def read(path: Path, what: Callable[[h5py.Dataset], Any]) -> Any:  # noqa: ANN401
            with h5py.File(path) as file:
                return what(file["x"])

        return Trial(
            compress,
            lambda path: read(path, lambda dataset: dataset[...]),
            lambda path: read(path, lambda dataset: dataset.id.get_storage_size()),
        )

    return prepare
