add_library(haul_base OBJECT cpu.c error.c pool.c version.c)
set_source_files_properties(version.c PROPERTIES
  COMPILE_DEFINITIONS HAUL_VERSION="${PROJECT_VERSION}")
