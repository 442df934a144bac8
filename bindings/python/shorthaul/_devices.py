"""Reads the keywords `device` and `stream`."""

import re
from typing import Protocol, TypeAlias

from ._errors import ArgumentError, ArgumentTypeError

# The back end and the device's number; None is the CPU.
Device: TypeAlias = tuple[str, int] | None


class CuPyStream(Protocol):
    @property
    def ptr(self) -> int: ...


class TorchStream(Protocol):
    @property
    def cuda_stream(self) -> int: ...


class StandardStream(Protocol):
    def __cuda_stream__(self) -> tuple[int, int]: ...


Stream: TypeAlias = int | CuPyStream | TorchStream | StandardStream | None


def parse_device(name: str) -> Device:
    if name == "cpu":
        return None
    match = re.fullmatch(r"(cuda|opencl)(?::([0-9]{1,9}))?", str(name))
    if not match:
        raise ArgumentError(f"device is {name!r}, not cpu, cuda, opencl, cuda:N or opencl:N")
    return match[1], int(match[2] or 0)


def device_for_host(name: str | None, stream: Stream) -> Device:
    """Where the work on data in host memory is done."""
    if stream is not None:
        raise ArgumentError("stream is for data in CUDA memory, and this is in host memory")
    return None if name is None else parse_device(name)


def check_device(name: str | None, number: int) -> None:
    """Data in CUDA memory is worked on where it lies, so `device` can only agree."""
    if name not in (None, "cuda") and parse_device(name) != ("cuda", number):
        raise ArgumentError(f"device is {name!r}, but the data is on cuda:{number}")


def stream_handle(stream: Stream) -> int:
    """The cudaStream_t, which is 0 for the default stream."""
    if stream is None:
        return 0
    if hasattr(stream, "__cuda_stream__"):
        return stream.__cuda_stream__()[1]
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if not isinstance(handle, int) or isinstance(handle, bool):
        raise ArgumentTypeError(
            f"stream must be an integer or a CuPy or PyTorch stream, not {type(stream).__name__}"
        )
    if handle < 0:
        raise ArgumentError(f"stream is {handle}, which is not the handle of a CUDA stream")
    return handle
