# add_fuzzer(NAME) builds fuzz/NAME from NAME.c. tools/fuzz runs them all, each with NAME.dict if
# there is one.
function(add_fuzzer name)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE haul_io)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
endfunction()

add_fuzzer(npy)
add_fuzzer(layer_frame)
target_sources(fuzz_layer_frame PRIVATE ${PROJECT_SOURCE_DIR}/src/preload/layer/frame.c)
