# emulator/libcuda.so.1, with every program that add_gpu_program has been given so far.
enable_language(CXX)

add_library(cuda_emulator SHARED context.c fiber.c group.c memory.c module.c)
get_property(programs GLOBAL PROPERTY SHORTHAUL_GPU_PROGRAMS)
foreach(program IN LISTS programs)
  cmake_path(RELATIVE_PATH program BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"language.h\"\n#include \"${program}\"\n")
  target_sources(cuda_emulator PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()

target_include_directories(cuda_emulator PRIVATE .)
target_compile_options(cuda_emulator PRIVATE -ffp-contract=off -fno-strict-aliasing
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-Wno-unknown-pragmas;-Wno-pass-failed>")
target_link_libraries(cuda_emulator PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(cuda_emulator PROPERTIES
  CXX_STANDARD 20 CXX_VISIBILITY_PRESET hidden OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/emulator)
