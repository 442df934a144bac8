add_library(haul_codec OBJECT array.c)
