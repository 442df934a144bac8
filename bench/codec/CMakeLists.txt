# Blosc2 comes with its Python wheel; `make bench` passes the wheel's folder as BLOSC2_ROOT.
find_path(BLOSC2_INCLUDE blosc2.h HINTS ${BLOSC2_ROOT}/include REQUIRED)
find_library(BLOSC2_LIBRARY blosc2 HINTS ${BLOSC2_ROOT}/lib REQUIRED)
find_library(ZFP_LIBRARY zfp REQUIRED)

if(NOT TARGET codec_specimens)
  add_subdirectory(../../tests/codec/support support)
endif()

add_executable(bench-codec
  contender_blosc2.c
  contender_memcpy.c
  contender_shorthaul.c
  contender_zfp.c
  lineup.c
  main.c
  parts.c
  race.c
  retype.c
  sample.c
  score.c
  support.c
)
target_include_directories(bench-codec SYSTEM PRIVATE ${BLOSC2_INCLUDE})
target_link_libraries(bench-codec PRIVATE
  haul_archive codec_specimens ${BLOSC2_LIBRARY} ${ZFP_LIBRARY})
