add_library(bench-calls MODULE calls.c)
target_link_libraries(bench-calls PRIVATE shorthaul_static)
