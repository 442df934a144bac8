add_subdirectory(support)
add_library(codec_checks STATIC support/checks.c)
target_link_libraries(codec_checks PUBLIC codec_specimens cmocka)
target_compile_definitions(codec_checks PUBLIC $<$<BOOL:${CMAKE_CROSSCOMPILING}>:TESTS_ARE_EMULATED>)

# add_codec_test(NAME SOURCE...) builds tests/codec-NAME.
function(add_codec_test name)
  add_executable(codec-${name} ${ARGN})
  target_link_libraries(codec-${name} PRIVATE codec_checks)
  set_target_properties(codec-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME codec-${name} COMMAND codec-${name})
endfunction()

foreach(name allocation arguments bounds caller checksums damage determinism forgery messages
             region relative small small_shapes streaming targets tiling types)
  add_codec_test(${name} ${name}.c)
endforeach()
# Emulated or sanitized, this would take minutes.
if(NOT CMAKE_CROSSCOMPILING AND NOT SHORTHAUL_SANITIZE)
  add_codec_test(vast vast.c)
endif()
add_codec_test(kernels kernels/main.c kernels/carriers.c kernels/mapping.c kernels/passes.c
                       kernels/values.c kernels/words.c)

target_link_options(codec-allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
