# libshorthaul, shared and static, from the modules that need nothing beyond libc.

# Linked by its flags, not as Threads::Threads, which a project without C or C++ cannot find.
find_package(Threads REQUIRED)

add_library(haul_fortran_shim OBJECT ${PROJECT_SOURCE_DIR}/bindings/fortran/shim.c)

add_library(shorthaul SHARED)
add_library(shorthaul_static STATIC)
foreach(library shorthaul shorthaul_static)
  target_sources(${library} PRIVATE
    $<TARGET_OBJECTS:haul_base> $<TARGET_OBJECTS:haul_gpu> $<TARGET_OBJECTS:haul_codec>
    $<TARGET_OBJECTS:haul_filter> $<TARGET_OBJECTS:haul_fortran_shim>)
  target_link_libraries(${library} PRIVATE ${CMAKE_THREAD_LIBS_INIT} m ${CMAKE_DL_LIBS})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME shorthaul)
  add_library(Shorthaul::${library} ALIAS ${library})
endforeach()
# Before 1.0 the public structs may grow with each minor version.
set_target_properties(shorthaul PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

install(TARGETS shorthaul shorthaul_static EXPORT ShorthaulTargets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/shorthaul TYPE INCLUDE)
