add_executable(shorthaul_command
  main.c
  messages.c
)
set_target_properties(shorthaul_command PROPERTIES OUTPUT_NAME shorthaul)
target_link_libraries(shorthaul_command PRIVATE shorthaul_static)

install(TARGETS shorthaul_command)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
