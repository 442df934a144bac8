# add_fuzzer(NAME) builds fuzz/NAME from NAME.c. tools/fuzz runs them all, each with NAME.dict and
# libFuzzer's options in NAME.flags, where those exist.
function(add_fuzzer name)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE haul_io)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
endfunction()

add_fuzzer(filter_parameters)
add_fuzzer(npy)
add_fuzzer(layer_frame)
target_sources(fuzz_layer_frame PRIVATE ${PROJECT_SOURCE_DIR}/src/preload/layer/frame.c)

if(NOT TARGET codec_specimens)
  add_subdirectory(../codec/support support)
endif()
add_library(fuzzer_codecs STATIC codecs.c)
target_link_libraries(fuzzer_codecs PUBLIC codec_specimens)
foreach(name message round_trip stream)
  add_fuzzer(${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzzer_codecs)
endforeach()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  if(NOT TARGET cuda_emulator)
    add_subdirectory(../gpu/emulator emulator)
  endif()
  add_fuzzer(device_stream)
  # Once it is loaded, the emulator is the libcuda.so.1 that the library finds.
  target_link_libraries(fuzz_device_stream PRIVATE fuzzer_codecs -Wl,--no-as-needed cuda_emulator)
endif()
