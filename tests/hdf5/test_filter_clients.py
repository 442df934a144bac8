"""The HDF5 filter inside the system's HDF5: from its tools, from C, from netCDF and under MPI."""

import h5py
import netCDF4
import numpy as np
import pytest
from launcher import mpirun
from programs import attempt, output_of

FILTER = 40840
BOUND = 0.05
TYPED_BOUND = "2,5,2"  # absolute, 5 times 10^-2
FILL = np.float32(-999.9)
CHUNKS = (32, 64)


def make_field():
    """Has the shape that field.h gives."""
    rows, columns = np.mgrid[:100, :150]
    values = (20 * np.sin(rows / 17) * np.cos(columns / 23)).astype(np.float32)
    values[40:50, 60:90] = FILL
    values[3, 5:8] = [np.nan, np.inf, -np.inf]
    return values


FIELD = make_field()


@pytest.fixture(autouse=True)
def _with_the_plugin_and_the_field(executable, tmp_path, monkeypatch):
    monkeypatch.setenv("HDF5_PLUGIN_PATH", output_of(executable, "--plugin-path").strip())
    monkeypatch.chdir(tmp_path)
    FIELD.tofile("field.f32")


@pytest.fixture
def writer(build):
    """Gives the command line of a test program that writes the field to out.h5."""

    def command(name):
        program = build / "tests/hdf5" / name
        if not program.exists():
            pytest.skip(f"{name} is not built: run `tools/setup files clients`")
        return [program, "field.f32", BOUND, FILL, "out.h5"]

    return command


def repack_field(parameters, dtype="<f4"):
    """Writes the field without a filter, and has h5repack add it on the way to out.h5."""
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("field", data=FIELD, dtype=dtype, chunks=CHUNKS, fillvalue=FILL)
    mandatory, count = 0, parameters.count(",") + 1
    output_of("h5repack", "-f", f"UD={FILTER},{mandatory},{count},{parameters}", "in.h5", "out.h5")


def dump(path):
    return attempt("h5dump", "-d", "field", "-b", "LE", "-o", "dumped", path)


def read(path):
    """The values, as h5dump decodes them."""
    assert dump(path).returncode == 0
    with h5py.File(path) as file:
        return np.fromfile("dumped", file["field"].dtype.newbyteorder("<")).reshape(FIELD.shape)


def chunks_of(dataset):
    return [dataset.id.get_chunk_info(index) for index in range(dataset.id.get_num_chunks())]


def check_filtered(path, least_ratio):
    with h5py.File(path) as file:
        dataset = file["field"]
        assert dataset.id.get_create_plist().get_filter(0)[0] == FILTER
        assert {chunk.filter_mask for chunk in chunks_of(dataset)} == {0}
        assert dataset.nbytes / dataset.id.get_storage_size() > least_ratio


def check_bounded(path):
    check_filtered(path, least_ratio=3)
    values = read(path)
    exact = ~np.isfinite(FIELD) | (FIELD == FILL)
    np.testing.assert_array_equal(values[exact], FIELD[exact])
    assert BOUND / 2 < np.abs(values[~exact].astype(float) - FIELD[~exact]).max() <= BOUND


@pytest.mark.parametrize("dtype", ["<f4", ">f4", "<f8", ">f8"])
def test_h5repack_with_a_bound(dtype):
    repack_field(TYPED_BOUND, dtype)
    check_bounded("out.h5")


def test_h5repack_with_a_pointwise_bound_and_the_small_preset():
    repack_field("4,1,2,1")
    check_filtered("out.h5", least_ratio=3)
    np.testing.assert_allclose(read("out.h5"), FIELD, rtol=1e-2)


def test_h5repack_without_loss():
    repack_field("0")
    check_filtered("out.h5", least_ratio=1)
    assert read("out.h5").tobytes() == FIELD.tobytes()


def test_h5repack_to_other_chunks_changes_no_value():
    repack_field(TYPED_BOUND)
    output_of("h5repack", "-l", "CHUNK=50x70", "out.h5", "again.h5")
    check_bounded("again.h5")
    assert read("again.h5").tobytes() == read("out.h5").tobytes()


def test_h5repack_removes_the_filter(monkeypatch):
    repack_field(TYPED_BOUND)
    filtered = read("out.h5")
    output_of("h5repack", "-f", "NONE", "out.h5", "plain.h5")
    monkeypatch.delenv("HDF5_PLUGIN_PATH")
    assert dump("out.h5").returncode != 0
    assert read("plain.h5").tobytes() == filtered.tobytes()


def test_h5dump_names_the_filter():
    repack_field(TYPED_BOUND)
    header = output_of("h5dump", "--header", "--properties", "out.h5")
    assert f"FILTER_ID {FILTER}" in header
    assert "shorthaul" in header.lower()


def test_h5dump_refuses_a_damaged_chunk(tmp_path):
    repack_field(TYPED_BOUND)
    with h5py.File("out.h5") as file:
        chunk = chunks_of(file["field"])[1]
    content = bytearray((tmp_path / "out.h5").read_bytes())
    content[chunk.byte_offset + chunk.size // 2] ^= 1
    (tmp_path / "out.h5").write_bytes(content)
    assert dump("out.h5").returncode != 0


def copy_field(parameters, kind):
    """Writes the field without a filter, and has nccopy add it on the way to out.nc."""
    with netCDF4.Dataset("in.nc", "w", format=kind) as file:
        axes = [file.createDimension(*axis) for axis in zip("yx", FIELD.shape, strict=True)]
        file.createVariable("field", "f4", axes, fill_value=FILL)[:] = FIELD
    options = ["-k", "nc4", "-c", "y/50,x/64", "-F", f"field,{FILTER},{parameters}"]
    output_of("nccopy", *options, "in.nc", "out.nc")


def test_nccopy_keeps_a_fill_that_only_the_attribute_declares():
    copy_field(TYPED_BOUND, "NETCDF4")
    check_bounded("out.nc")


@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_nccopy_with_the_fill_among_the_parameters(kind):
    preset, fill_count, chunk = 0, 1, "0,0,0"
    low, high = np.array([FILL], "<f8").view("<u4")
    copy_field(f"{TYPED_BOUND},{preset},{fill_count},{chunk},{low}u,{high}u", kind)
    check_bounded("out.nc")
    output_of("nccopy", "out.nc", "copy.nc")
    check_bounded("copy.nc")
    output_of("nccopy", "-F", "none", "out.nc", "plain.nc")
    with h5py.File("plain.nc") as file:
        assert file["field"].id.get_create_plist().get_nfilters() == 0
    assert read("plain.nc").tobytes() == read("out.nc").tobytes()


@pytest.mark.parametrize("name", ["write_hdf5", "write_netcdf"])
def test_partial_writes_through_the_plugin(writer, name):
    output_of(*writer(name))
    check_bounded("out.h5")


def test_a_program_that_registers_the_filter_needs_no_plugin(writer, tmp_path):
    assert attempt(*writer("write_hdf5"), HDF5_PLUGIN_PATH=tmp_path).returncode != 0
    (tmp_path / "out.h5").unlink()
    output_of(*writer("write_hdf5"), "register", HDF5_PLUGIN_PATH=tmp_path)
    check_bounded("out.h5")


def test_collective_writes_to_shared_chunks_through_the_plugin(writer):
    mpirun("openmpi", [3, *writer("write_parallel")])
    check_bounded("out.h5")


def test_collective_writes_to_shared_chunks_with_the_filter_registered(writer, tmp_path):
    mpirun("openmpi", [2, *writer("write_parallel"), "register"], HDF5_PLUGIN_PATH=str(tmp_path))
    check_bounded("out.h5")
