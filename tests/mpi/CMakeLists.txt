# Programs that the pytest files here launch, in build/tests/mpi.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(mock_cuda MODULE mock_cuda.c)
set_target_properties(mock_cuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
add_library(unknown_mpi MODULE unknown_mpi.c)

# Each MPI's own compiler wrapper knows where its Fortran modules are.
function(add_fortran_programs mpi)
  find_program(${mpi}_fortran mpifort.${mpi})
  if(NOT ${mpi}_fortran)
    return()
  endif()
  foreach(binding header module f08)
    set(program fortran-${binding}-${mpi})
    add_custom_command(OUTPUT ${program} DEPENDS fortran.F90
      COMMAND ${${mpi}_fortran} -w -fallow-argument-mismatch -DBINDING_${binding}
              ${CMAKE_CURRENT_SOURCE_DIR}/fortran.F90 -o ${program})
    list(APPEND programs ${program})
  endforeach()
  add_custom_target(fortran_${mpi} ALL DEPENDS ${programs})
endfunction()

foreach(mpi openmpi mpich)
  if(NOT TARGET PkgConfig::${mpi})
    continue()
  endif()
  add_executable(cases-${mpi}
    cases/collectives.c cases/completion.c cases/datatypes.c cases/devices.c cases/files.c
    cases/harness.c cases/probes.c cases/processes.c cases/random.c cases/sends.c
  )
  target_link_libraries(cases-${mpi} PRIVATE PkgConfig::${mpi} Threads::Threads ${CMAKE_DL_LIBS})
  # GCC takes MPICH's MPI_STATUSES_IGNORE, which is the address 1, for an array of no elements.
  target_compile_options(cases-${mpi} PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
  add_fortran_programs(${mpi})
endforeach()
