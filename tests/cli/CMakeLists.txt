add_library(plain_file_system MODULE plain_file_system.c)
