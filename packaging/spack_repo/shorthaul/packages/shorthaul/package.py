# Spack supplies the imports when it loads a recipe, so they have no types to check against.
# mypy: ignore-errors

from pathlib import Path

from spack.package import EnvironmentModifications, depends_on, license, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Shorthaul(CMakePackage):
    """Makes HPC programs move less data: compresses arrays, HDF5 and netCDF files and MPI
    messages, exactly or within a guaranteed error bound."""

    # The source is the clone that holds this recipe.
    git = Path(__file__).resolve().parents[5].as_uri()

    license("BSD-3-Clause")

    version("main", branch="main")

    variant("files", default=True, description="Compress whole netCDF and HDF5 files")
    variant("fortran", default=True, description="Build the Fortran module")
    variant("mpi", default=True, description="Build the layer behind `shorthaul run`")

    depends_on("c", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.20:", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("xxhash@0.8:", type="build")
    depends_on("jansson")
    depends_on("hdf5", when="+files")
    depends_on("netcdf-c", when="+files")
    depends_on("libpng", when="+files")
    depends_on("mpi", when="+mpi")

    def cmake_args(self) -> list[str]:
        return [
            self.define("CMAKE_INSTALL_LIBDIR", "lib"),
            self.define_from_variant("SHORTHAUL_FORTRAN", "fortran"),
        ]

    def setup_run_environment(self, env: EnvironmentModifications) -> None:
        env.prepend_path("HDF5_PLUGIN_PATH", self.prefix.lib.shorthaul.hdf5)
