cmake_minimum_required(VERSION 3.20)
project(RoundTrip LANGUAGES C)

find_package(Shorthaul 0.1 REQUIRED)

add_executable(round_trip round_trip.c)
target_link_libraries(round_trip PRIVATE Shorthaul::shorthaul m)

add_executable(round_trip_static round_trip.c)
target_link_libraries(round_trip_static PRIVATE Shorthaul::shorthaul_static m)
