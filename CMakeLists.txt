cmake_minimum_required(VERSION 3.20)
project(Shorthaul VERSION 0.1.0 DESCRIPTION "Makes HPC programs move less data" LANGUAGES C)

option(SHORTHAUL_COMMAND "Build the shorthaul command (needs Jansson)" ON)
option(SHORTHAUL_TESTS "Build the tests" OFF)
option(SHORTHAUL_BENCHMARKS "Build the benchmarks" OFF)
option(SHORTHAUL_FUZZERS "Build the fuzzers (needs Clang)" OFF)
option(SHORTHAUL_WERROR "Treat warnings as errors" OFF)
set(SHORTHAUL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)

# The build tree has the layout of an installation, so programs find their parts in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})

add_subdirectory(src/base)
add_subdirectory(src/codec)
include(cmake/Library.cmake)
add_subdirectory(src/io)
add_subdirectory(src/archive)
if(SHORTHAUL_COMMAND)
  add_subdirectory(src/cli)
endif()

if(SHORTHAUL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
