find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_executable(shorthaul_command
  bench.c
  compare.c
  compress.c
  containers.c
  decompress.c
  info.c
  installation.c
  job.c
  main.c
  messages.c
  options.c
  progress.c
  report.c
  run.c
)
set_target_properties(shorthaul_command PROPERTIES OUTPUT_NAME shorthaul)
target_link_libraries(shorthaul_command PRIVATE haul_archive haul_plot PkgConfig::JANSSON)

file(RELATIVE_PATH parts ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/shorthaul)
target_compile_definitions(shorthaul_command PRIVATE PARTS_FOLDER="${parts}")

install(TARGETS shorthaul_command)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
