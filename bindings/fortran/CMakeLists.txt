# The Fortran module. Its C half is in libshorthaul, so that another compiler needs only this source.

install(FILES shorthaul.f90 DESTINATION ${CMAKE_INSTALL_DATADIR}/shorthaul)

# A wheel has no use for the module, the fuzzers' options are Clang's alone, and a cross build would
# find the host's compiler.
if(NOT SHORTHAUL_FORTRAN OR SKBUILD OR SHORTHAUL_FUZZERS
   OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_Fortran_COMPILER))
  return()
endif()

include(CheckLanguage)
check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(module_compiles ${CMAKE_CURRENT_BINARY_DIR}/trial
    ${CMAKE_CURRENT_SOURCE_DIR}/shorthaul.f90)
endif()
if(NOT module_compiles)
  message(STATUS "Leaving out the Fortran module: install a Fortran 2018 compiler, such as gfortran")
  return()
endif()

# Static, because its symbols and its run-time library belong to one compiler.
set(module_folder ${CMAKE_INSTALL_LIBDIR}/shorthaul/fortran)
add_library(shorthaul_fortran STATIC shorthaul.f90)
add_library(Shorthaul::fortran ALIAS shorthaul_fortran)
set_target_properties(shorthaul_fortran PROPERTIES
  EXPORT_NAME fortran Fortran_MODULE_DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder})
target_link_libraries(shorthaul_fortran PUBLIC shorthaul)
target_include_directories(shorthaul_fortran INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/${module_folder}> $<INSTALL_INTERFACE:${module_folder}>)

install(TARGETS shorthaul_fortran EXPORT ShorthaulTargets)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder}/ DESTINATION ${module_folder})
