/* Statuses and errors, shared by every module. */
#ifndef SHORTHAUL_BASE_H
#define SHORTHAUL_BASE_H

#ifdef __cplusplus
extern "C" {
#endif

#define HAUL_API __attribute__((visibility("default")))

enum haul_status {
    HAUL_OK = 0,
    HAUL_BAD_ARGUMENT, /* the call is wrong, whatever the data */
    HAUL_BAD_INPUT,    /* the data is not what the call needs */
    HAUL_DAMAGED,      /* stored data is truncated or altered */
    HAUL_UNSUPPORTED,  /* a newer format, or hardware that is absent */
    HAUL_NO_SPACE,     /* the output buffer is too small */
    HAUL_NO_MEMORY,
    HAUL_SYSTEM_ERROR, /* the operating system refused; the message has its reason */
};

#define HAUL_MESSAGE_CAPACITY 1024

/* Written only when a call fails. Every function accepts NULL in its place. */
struct haul_error {
    enum haul_status status;
    char message[HAUL_MESSAGE_CAPACITY];
};

/* The library's version, as "major.minor.patch". */
HAUL_API const char *haul_version(void);

#ifdef __cplusplus
}
#endif

#endif
