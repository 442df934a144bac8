add_library(haul_filter OBJECT dataset.c filter.c host.c parameters.c type.c)
