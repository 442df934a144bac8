# Embeds kernel sources, for OpenCL and for CUDA.

# nvcc is slow, and adds nothing to a build that cannot run on a card.
if(SHORTHAUL_CUDA AND NOT (SHORTHAUL_SANITIZE OR SHORTHAUL_FUZZERS OR CMAKE_CROSSCOMPILING))
  find_program(SHORTHAUL_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
    PATH_SUFFIXES bin)
  set(nvcc ${SHORTHAUL_NVCC})
endif()
if(nvcc)
  message(STATUS "CUDA kernels: ${nvcc}")
else()
  message(STATUS "CUDA kernels: left out")
endif()

set(kernel_includes -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src)

# An OpenCL driver cannot see our headers, so it gets the source with them already included. THREADS
# is left for it to define, and so cannot be tested with #if.
function(add_opencl_text source stem)
  add_custom_command(OUTPUT ${stem}.cl
    COMMAND ${CMAKE_C_COMPILER} -E -P -x c -nostdinc -undef -DHAUL_OPENCL_KERNEL ${kernel_includes}
      -MD -MF ${stem}.cl.d -MT ${stem}.cl -o ${stem}.cl ${source}
    DEPENDS ${source} DEPFILE ${stem}.cl.d VERBATIM)
endfunction()

# Newer cards compile the PTX when they load it. STEM.resources lists registers, memory and spills.
function(add_cuda_image source stem)
  set(command ${nvcc} -fatbin -x cu -std=c++20 -fmad=false -lineinfo ${kernel_includes}
    -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90
    -gencode=arch=compute_90,code=compute_90 -Xptxas=--verbose,--warn-on-spills
    --threads=0 -Xfatbin=-compress-all
    # A header's functions need not all be used by each program.
    -diag-suppress=177
    -MD -MF ${stem}.fatbin.d -MT ${stem}.fatbin -o ${stem}.fatbin ${source})
  if(SHORTHAUL_WERROR)
    list(APPEND command -Werror=all-warnings -Xptxas=--warning-as-error)
  endif()
  add_custom_command(OUTPUT ${stem}.fatbin BYPRODUCTS ${stem}.resources
    COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" -DREPORT=${stem}.resources
      -P ${PROJECT_SOURCE_DIR}/cmake/CompileCuda.cmake
    DEPENDS ${source} DEPFILE ${stem}.fatbin.d VERBATIM)
endfunction()

# add_gpu_program(TARGET SYMBOL SOURCE) defines `const struct haul_program SYMBOL` in TARGET.
# What it makes is in gpu/ of the build tree.
function(add_gpu_program target symbol source)
  cmake_path(ABSOLUTE_PATH source)
  set(stem ${PROJECT_BINARY_DIR}/gpu/${symbol})
  set(embedded ${stem}.cl)
  add_opencl_text(${source} ${stem})
  set(has_image 0)
  if(nvcc)
    add_cuda_image(${source} ${stem})
    list(APPEND embedded ${stem}.fatbin)
    set(has_image 1)
    set(image ${symbol}_image)
  elseif(SHORTHAUL_TESTS OR SHORTHAUL_FUZZERS)
    # The emulator has the kernels compiled in, and takes any image.
    set(image [["built without nvcc"]])
  else()
    set(image NULL)
  endif()
  set_property(GLOBAL APPEND PROPERTY SHORTHAUL_GPU_PROGRAMS ${source})

  configure_file(${PROJECT_SOURCE_DIR}/cmake/gpu_program.c.in ${stem}.c @ONLY)
  target_sources(${target} PRIVATE ${stem}.c)
  set_source_files_properties(${stem}.c TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS "${embedded}")
  add_custom_target(${symbol} DEPENDS ${embedded})
  add_dependencies(${target} ${symbol})
endfunction()
