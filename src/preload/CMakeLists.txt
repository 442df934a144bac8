# The interposer: a front that knows no MPI, and a layer for each MPI whose headers are installed.

set(preload_folder ${CMAKE_INSTALL_LIBDIR}/shorthaul)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${preload_folder})
set(CMAKE_SHARED_MODULE_PREFIX "")
find_package(Threads REQUIRED)

add_library(haul_preload MODULE front/binding.c front/entry.c front/pmix.c front/witness.c)
set_target_properties(haul_preload PROPERTIES OUTPUT_NAME libshorthaul-preload)
target_link_libraries(haul_preload PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
install(TARGETS haul_preload DESTINATION ${preload_folder})

find_package(PkgConfig REQUIRED)
pkg_check_modules(pmix QUIET pmix)

# A layer takes only the headers of its MPI and of PMIx: it uses the libraries of the program.
function(add_layer name module package)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT ${name}_FOUND)
    message(STATUS "Leaving out the layer for ${name}: install ${package}")
    return()
  endif()
  set(target haul_layer_${name})
  add_library(${target} MODULE
    layer/calls_alltoall.c layer/calls_completion.c layer/calls_message.c layer/calls_probe.c
    layer/calls_request.c layer/channel.c layer/communicator.c layer/datatype.c layer/device.c
    layer/exchange.c layer/fallback.c layer/frame.c layer/gauge.c layer/hold.c layer/job.c
    layer/launcher_hydra.c layer/life.c layer/map.c layer/operation.c layer/policy.c layer/pool.c
    layer/receive.c layer/roster.c layer/send.c layer/stash.c layer/summary.c layer/transfer.c
  )
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE shorthaul_static m ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  if(pmix_FOUND)
    target_sources(${target} PRIVATE layer/launcher_pmix.c)
    target_include_directories(${target} SYSTEM PRIVATE ${pmix_INCLUDE_DIRS})
    target_compile_definitions(${target} PRIVATE HAVE_PMIX)
  endif()
  install(TARGETS ${target} DESTINATION ${preload_folder})
endfunction()

add_layer(openmpi ompi-c libopenmpi-dev)
add_layer(mpich mpich libmpich-dev)
