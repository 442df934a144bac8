cmake_minimum_required(VERSION 3.20)
project(RoundTrip LANGUAGES Fortran)

find_package(Shorthaul 0.1 REQUIRED COMPONENTS Fortran)

add_executable(round_trip round_trip.f90)
target_link_libraries(round_trip PRIVATE Shorthaul::fortran)

# A compiler other than the one that built Shorthaul compiles the module for itself.
add_executable(round_trip_from_source round_trip.f90 ${Shorthaul_FORTRAN_SOURCE})
target_link_libraries(round_trip_from_source PRIVATE Shorthaul::shorthaul_static)
set_target_properties(round_trip_from_source PROPERTIES Fortran_MODULE_DIRECTORY modules)
