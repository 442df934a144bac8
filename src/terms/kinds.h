/* A type as NumPy, HDF5 and Fortran describe it: a kind of number and a size. */
#ifndef HAUL_TERMS_KINDS_H
#define HAUL_TERMS_KINDS_H

#include <shorthaul/codec.h>

#include <strings.h>

/* For messages. */
#define KNOWN_TYPES "floats, complex numbers or integers of up to 64 bits a part"

/* NumPy's letters, with which the names of the types begin too. */
enum kind {
    KIND_FLOAT = 'f',
    KIND_COMPLEX = 'c',
    KIND_SIGNED = 'i',
    KIND_UNSIGNED = 'u',
    KIND_BFLOAT = 'V', /* NumPy lacks bf16, and saves it as two plain bytes */
};

/* `type` must be a type. */
static inline enum kind kind_of(enum haul_type type)
{
    return type == HAUL_BF16 ? KIND_BFLOAT : (enum kind)haul_type_name(type)[0];
}

static inline bool holds_integers(enum haul_type type)
{
    return kind_of(type) == KIND_SIGNED || kind_of(type) == KIND_UNSIGNED;
}

/* The real numbers in one value. */
static inline size_t parts_of(enum haul_type type)
{
    return kind_of(type) == KIND_COMPLEX ? 2 : 1;
}

/* Both give 0 if there is no such type. */
static inline enum haul_type type_of_name(const char *name)
{
    for (enum haul_type type = HAUL_F32; haul_type_name(type); type++)
        if (strcasecmp(name, haul_type_name(type)) == 0)
            return type;
    return 0;
}

static inline enum haul_type type_of_kind(int kind, size_t size)
{
    for (enum haul_type type = HAUL_F32; haul_type_name(type); type++)
        if ((int)kind_of(type) == kind && haul_type_size(type) == size)
            return type;
    return 0;
}

#endif
