"""A DLPack producer and consumer on the emulated driver. They share no code with the package."""

import ctypes
from ctypes import (
    POINTER,
    byref,
    c_char_p,
    c_int32,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    py_object,
)

import numpy as np

CUDA = 2
RANGE_SIZE = 12  # an attribute of a pointer
TYPE_CODES = {"i": 0, "u": 1, "f": 2}
RELEASE = ctypes.CFUNCTYPE(None, c_void_p)
LEGACY, VERSIONED, USED = b"dltensor", b"dltensor_versioned", b"used"

driver = ctypes.CDLL("libcuda.so.1")


class Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_uint64),
        ("device", c_int32 * 2),
        ("rank", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class Legacy(ctypes.Structure):
    _fields_ = (("tensor", Tensor), ("context", c_void_p), ("release", RELEASE))


class Versioned(ctypes.Structure):
    _fields_ = (
        ("version", c_uint32 * 2),
        ("context", c_void_p),
        ("release", RELEASE),
        ("flags", c_uint64),
        ("tensor", Tensor),
    )


def python_function(name, result, *parameters):
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


new_capsule = python_function("PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
capsule_name = python_function("PyCapsule_GetName", c_char_p, py_object)
capsule_pointer = python_function("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
rename_capsule = python_function("PyCapsule_SetName", ctypes.c_int, py_object, c_char_p)


def call(name, *arguments):
    context = c_void_p()
    statuses = [
        driver.cuDevicePrimaryCtxRetain(byref(context), 0),
        driver.cuCtxPushCurrent_v2(context),
        getattr(driver, name)(*arguments),
        driver.cuStreamSynchronize(None),
        driver.cuCtxPopCurrent_v2(byref(context)),
    ]
    assert not any(statuses), name


def allocation_size(address):
    """Of the allocation that holds `address`, or 0 if none does."""
    size = c_size_t()
    answer = c_void_p(ctypes.addressof(size))
    call("cuPointerGetAttributes", 1, byref(c_uint32(RANGE_SIZE)), byref(answer), c_uint64(address))
    return size.value


def download(address, size):
    values = ctypes.create_string_buffer(size)
    if size:
        call("cuMemcpyDtoHAsync_v2", values, c_uint64(address), c_size_t(size), None)
    return values.raw


class Producer:
    """A copy of an array on the device. It notes the streams for which it is asked."""

    OFFSET = 64  # lent as `byte_offset`, which a consumer must add

    def __init__(self, array):
        address, values = c_uint64(), array.tobytes("A")
        call("cuMemAlloc_v2", byref(address), c_size_t(self.OFFSET + len(values)))
        self.address, self.size, self.streams = address.value + self.OFFSET, len(values), []
        if values:
            call("cuMemcpyHtoDAsync_v2", c_uint64(self.address), values, c_size_t(self.size), None)
        axes = c_int64 * array.ndim
        tensor = Tensor(
            address.value,
            (CUDA, 0),
            array.ndim,
            TYPE_CODES[array.dtype.kind],
            8 * array.itemsize,
            1,
            axes(*array.shape),
            axes(*(stride // array.itemsize for stride in array.strides)),
            self.OFFSET,
        )
        self.managed = Versioned(version=(1, 0), tensor=tensor)

    def __bytes__(self):
        return download(self.address, self.size)

    def __dlpack_device__(self):
        return CUDA, 0

    def __dlpack__(self, *, stream=None, max_version=None):
        self.streams.append(stream)
        return new_capsule(ctypes.addressof(self.managed), VERSIONED, None)


class LegacyProducer(Producer):
    """Knows nothing of versions, and leaves out the strides of its array in C order."""

    def __dlpack__(self, *, stream=None):
        self.legacy = Legacy(self.managed.tensor)
        self.legacy.tensor.strides = None
        return new_capsule(ctypes.addressof(self.legacy), LEGACY, None)


class Consumer:
    """Takes an array as `from_dlpack` does, and holds nothing of it but the managed tensor."""

    def __init__(self, source, **request):
        capsule = source.__dlpack__(stream=1, **request)
        self.name = capsule_name(capsule)
        form = {LEGACY: Legacy, VERSIONED: Versioned}[self.name]
        self.managed = form.from_address(capsule_pointer(capsule, self.name))
        rename_capsule(capsule, USED)
        assert tuple(self.managed.tensor.device) == source.__dlpack_device__() == (CUDA, 0)
        self.address = self.managed.tensor.data + self.managed.tensor.byte_offset

    def array(self):
        tensor = self.managed.tensor
        kind = next(kind for kind, code in TYPE_CODES.items() if code == tensor.code)
        dtype, shape = np.dtype(f"{kind}{tensor.bits // 8}"), tensor.shape[: tensor.rank]
        strides = [stride * dtype.itemsize for stride in tensor.strides[: tensor.rank]]
        values = download(self.address, int(np.prod(shape)) * dtype.itemsize)
        return np.ndarray(shape, dtype, values, strides=strides)

    def release(self):
        """ctypes drops the GIL for this call, as a consumer's own thread would lack it."""
        self.managed.release(ctypes.addressof(self.managed))
