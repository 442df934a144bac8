add_library(haul_codec OBJECT
  array.c box.c codec.c decoder.c encoder.c grid.c header.c memory.c message.c plan.c records.c
  region.c survey.c fast.c tile.c tiling.c workspace.c
  search.c trial.c types.c
  carrier/base.c carrier/carrier.c carrier/choice.c carrier/exceptions.c carrier/numbers.c
  carrier/payload.c carrier/stage.c
  small/census.c small/entropy.c small/lattice.c small/mapping.c small/mask.c small/model.c
  small/order.c small/payload.c small/pyramid.c small/turn.c
  stages/dedupe.c stages/fold.c stages/lorenzo.c stages/pack.c stages/patches.c stages/quantize.c
  stages/transpose.c
  kernels/portable.c kernels/select.c
  gpu/calls.c gpu/offload.c gpu/runner.c)
add_gpu_program(haul_codec haul_codec_program gpu/program.h)

find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "Shorthaul needs xxhash.h (Debian: libxxhash-dev)")
endif()
target_include_directories(haul_codec SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

# Fused or reordered arithmetic would change codes between builds. Scratch arrays hold values and
# words in turn.
target_compile_options(haul_codec PRIVATE -fno-fast-math -ffp-contract=off -fno-strict-aliasing)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(avx2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
  set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  set(avx512_gfni ${avx512} -mavx512vbmi -mgfni)
  foreach(isa avx2 avx512 avx512_gfni)
    target_sources(haul_codec PRIVATE kernels/${isa}.c)
    set_source_files_properties(kernels/${isa}.c PROPERTIES COMPILE_OPTIONS "${${isa}}")
  endforeach()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  target_sources(haul_codec PRIVATE kernels/neon.c)
endif()
