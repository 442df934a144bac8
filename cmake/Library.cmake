# libshorthaul, shared and static, from the modules that need nothing beyond libc.

find_package(Threads REQUIRED)

add_library(shorthaul SHARED)
add_library(shorthaul_static STATIC)
foreach(library shorthaul shorthaul_static)
  target_sources(${library} PRIVATE
    $<TARGET_OBJECTS:haul_base> $<TARGET_OBJECTS:haul_codec> $<TARGET_OBJECTS:haul_filter>)
  target_link_libraries(${library} PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME shorthaul)
endforeach()
set_target_properties(shorthaul PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

install(TARGETS shorthaul shorthaul_static)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/shorthaul TYPE INCLUDE)
