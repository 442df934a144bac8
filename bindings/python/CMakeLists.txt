# The extension behind the Python package, and what a wheel holds beside it.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

Python_add_library(haul_python MODULE WITH_SOABI
  extension/arrays.c
  extension/capsules.c
  extension/compress.c
  extension/cuda_call.c
  extension/cuda_codec.c
  extension/cuda_memory.c
  extension/decompress.c
  extension/errors.c
  extension/module.c
  extension/names.c
  extension/settings.c
  extension/tuples.c
  extension/workers.c
)
set_target_properties(haul_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(haul_python PRIVATE PY_SSIZE_T_CLEAN)
target_link_libraries(haul_python PRIVATE shorthaul_static)
target_link_options(haul_python PRIVATE LINKER:--exclude-libs,ALL)

# pip unpacks the scripts into PREFIX/bin and the data into PREFIX, so the command finds its modules
# as in any installation.
if(SKBUILD)
  install(TARGETS haul_python DESTINATION shorthaul COMPONENT wheel)
  if(SHORTHAUL_COMMAND)
    install(TARGETS shorthaul_command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/man/
      DESTINATION ${SKBUILD_DATA_DIR}/share/man/man1 COMPONENT wheel)
  endif()
  install(DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/shorthaul
    DESTINATION ${SKBUILD_DATA_DIR}/${CMAKE_INSTALL_LIBDIR} USE_SOURCE_PERMISSIONS COMPONENT wheel)
endif()
