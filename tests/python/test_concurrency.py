"""The cache of codecs under threads and forks."""

import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from samples import KELVIN

import shorthaul


def round_trip(index):
    array, threads = KELVIN + index, 1 + index % 40  # more counts than the cache has places
    blob = shorthaul.compress(array, lossless=True, threads=threads)
    return np.array_equal(shorthaul.decompress(blob, threads=threads), array)


def test_threads_do_not_share_a_codec():
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(round_trip, [*range(80), *[0, 40] * 200]))


def thread_count_after_round_trip():
    assert round_trip(2)
    return len(list(Path("/proc/self/task").iterdir()))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_gets_threads_of_its_own():
    assert round_trip(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(thread_count_after_round_trip) == 3


@pytest.mark.parametrize("direction", ["compress", "decompress"])
def test_the_gil_is_released(direction):
    blob, out = shorthaul.compress(KELVIN, lossless=True), np.empty_like(KELVIN)
    call = {
        "compress": lambda: shorthaul.compress(KELVIN, lossless=True),
        "decompress": lambda: shorthaul.decompress(blob, out=out),
    }[direction]
    main_has_run, seen = threading.Event(), []

    def call_until_main_runs():
        seen.append(any(call() is None or main_has_run.is_set() for _ in range(100_000)))

    # With no forced switches, this thread can run only while the other is inside a call.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=call_until_main_runs)
        thread.start()
        main_has_run.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == [True]
