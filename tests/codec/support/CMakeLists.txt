# Generated inputs, for the tests and the fuzzers.
add_library(codec_specimens STATIC
  buffer.c judge.c number.c relief.c small_examples.c specimen.c texture.c)
target_include_directories(codec_specimens PUBLIC ..)
target_link_libraries(codec_specimens PUBLIC shorthaul_static m)
# A fused operation would give other inputs on another machine.
target_compile_options(codec_specimens PRIVATE -ffp-contract=off)
