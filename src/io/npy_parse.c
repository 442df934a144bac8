/* Reads a .npy header. Other writers than NumPy vary the order, quotes, spaces and commas. */
#include "io/npy.h"

#include "base/error.h"

#include <string.h>

#define MAGIC_SIZE (sizeof HAUL_NPY_MAGIC - 1)
#define LENGTH_OFFSET (MAGIC_SIZE + 2)
/* A hundred times NumPy's own limit. */
#define MAX_HEADER_SIZE ((size_t)1 << 20)

struct parser {
    const char *start, *next, *end;
    struct haul_error *error;
};

static enum haul_status expected(const struct parser *parser, const char *what)
{
    return haul_fail(parser->error, HAUL_BAD_INPUT,
                     "the .npy header is malformed: expected %s at byte %td", what,
                     parser->next - parser->start);
}

static void skip_spaces(struct parser *parser)
{
    while (parser->next < parser->end && *parser->next && strchr(" \t\r\n", *parser->next))
        parser->next++;
}

static bool accept(struct parser *parser, const char *token)
{
    skip_spaces(parser);
    size_t length = strlen(token);
    if ((size_t)(parser->end - parser->next) < length || memcmp(parser->next, token, length) != 0)
        return false;
    parser->next += length;
    return true;
}

static enum haul_status expect(struct parser *parser, const char *token)
{
    return accept(parser, token) ? HAUL_OK : expected(parser, token);
}

/* string = quote {printable ASCII} quote */
static enum haul_status parse_string(struct parser *parser, char *text, size_t capacity)
{
    if (!accept(parser, "'") && !accept(parser, "\""))
        return expected(parser, "a string");
    char quote = parser->next[-1];
    for (size_t length = 0; length < capacity && parser->next < parser->end; length++) {
        char letter = *parser->next++;
        if (letter == quote) {
            text[length] = '\0';
            return HAUL_OK;
        }
        if (letter < ' ' || letter > '~' || letter == '\'')
            break;
        text[length] = letter;
    }
    return expected(parser, "the end of a string");
}

/* extent = digit {digit} ["L"]; Python 2 wrote the suffix */
static enum haul_status parse_extent(struct parser *parser, uint64_t *extent)
{
    skip_spaces(parser);
    const char *first = parser->next;
    *extent = 0;
    for (; parser->next < parser->end && *parser->next >= '0' && *parser->next <= '9';
         parser->next++)
        if (__builtin_mul_overflow(*extent, 10, extent) ||
            __builtin_add_overflow(*extent, *parser->next - '0', extent))
            return expected(parser, "an extent below 2^64");
    if (parser->next == first)
        return expected(parser, "an extent");
    accept(parser, "L");
    return HAUL_OK;
}

/* shape = "(" {extent ","} [extent] ")" */
static enum haul_status parse_shape(struct parser *parser, struct haul_npy *npy)
{
    HAUL_TRY(expect(parser, "("));
    npy->rank = 0;
    while (!accept(parser, ")")) {
        if (npy->rank == HAUL_NPY_MAX_RANK)
            return haul_fail(parser->error, HAUL_BAD_INPUT, "the array has more than %d axes",
                             HAUL_NPY_MAX_RANK);
        HAUL_TRY(parse_extent(parser, &npy->shape[npy->rank++]));
        if (!accept(parser, ","))
            return expect(parser, ")");
    }
    return HAUL_OK;
}

/* descr = string, which holds a type's code after an optional byte order */
static enum haul_status parse_descr(struct parser *parser, struct haul_npy *npy)
{
    if (accept(parser, "["))
        return haul_fail(parser->error, HAUL_BAD_INPUT,
                         "the array is structured; save each field as an array of its own");
    char descr[1 + sizeof npy->type] = "";
    HAUL_TRY(parse_string(parser, descr, sizeof descr));
    npy->big_endian = descr[0] == '>';
    const char *type = descr + strspn(descr, "<>=|");
    if (strlen(type) >= sizeof npy->type)
        return expected(parser, "a shorter type");
    memcpy(npy->type, type, strlen(type) + 1);
    return HAUL_OK;
}

/* order = "True" | "False" */
static enum haul_status parse_order(struct parser *parser, struct haul_npy *npy)
{
    npy->fortran_order = accept(parser, "True");
    return npy->fortran_order || accept(parser, "False") ? HAUL_OK
                                                         : expected(parser, "True or False");
}

static const struct {
    const char *name;
    enum haul_status (*parse_value)(struct parser *, struct haul_npy *);
} keys[] = {{"descr", parse_descr}, {"fortran_order", parse_order}, {"shape", parse_shape}};

#define KEY_COUNT (sizeof keys / sizeof *keys)

/* entry = string ":" (descr | order | shape) */
static enum haul_status parse_entry(struct parser *parser, struct haul_npy *npy,
                                    bool seen[KEY_COUNT])
{
    char name[32];
    HAUL_TRY(parse_string(parser, name, sizeof name));
    HAUL_TRY(expect(parser, ":"));
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (strcmp(name, keys[key].name) == 0) {
            seen[key] = true;
            return keys[key].parse_value(parser, npy);
        }
    }
    return haul_fail(parser->error, HAUL_BAD_INPUT, "the .npy header has the unknown key '%s'",
                     name);
}

/* dictionary = "{" {entry ","} [entry] "}" */
static enum haul_status parse_dictionary(struct parser *parser, struct haul_npy *npy)
{
    bool seen[KEY_COUNT] = {false};
    HAUL_TRY(expect(parser, "{"));
    while (!accept(parser, "}")) {
        HAUL_TRY(parse_entry(parser, npy, seen));
        if (!accept(parser, ",")) {
            HAUL_TRY(expect(parser, "}"));
            break;
        }
    }
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (!seen[key])
            return haul_fail(parser->error, HAUL_BAD_INPUT, "the .npy header lacks '%s'",
                             keys[key].name);
    skip_spaces(parser);
    return parser->next == parser->end ? HAUL_OK : expected(parser, "only padding");
}

static size_t dictionary_offset(const unsigned char *header)
{
    return LENGTH_OFFSET + (header[MAGIC_SIZE] == 1 ? 2 : 4);
}

static enum haul_status truncated(struct haul_error *error)
{
    return haul_fail(error, HAUL_DAMAGED, "the file is truncated: it ends in the .npy header");
}

enum haul_status haul_npy_header_size(const void *bytes, size_t size, size_t *header_size,
                                      struct haul_error *error)
{
    const unsigned char *header = bytes;
    if (size < MAGIC_SIZE || memcmp(header, HAUL_NPY_MAGIC, MAGIC_SIZE) != 0)
        return haul_fail(error, HAUL_BAD_INPUT, "this is not a .npy file");
    if (size < LENGTH_OFFSET + 4)
        return truncated(error);
    unsigned major = header[MAGIC_SIZE], minor = header[MAGIC_SIZE + 1];
    if (major < 1 || major > 3 || minor != 0)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "the .npy version is %u.%u; only 1.0, 2.0 and 3.0 are known", major,
                         minor);
    size_t length = 0;
    for (size_t byte = dictionary_offset(header); byte-- > LENGTH_OFFSET;)
        length = length << 8 | header[byte];
    if (length > MAX_HEADER_SIZE)
        return haul_fail(error, HAUL_BAD_INPUT,
                         "the .npy header claims %zu bytes; the limit is %zu", length,
                         MAX_HEADER_SIZE);
    *header_size = dictionary_offset(header) + length;
    return HAUL_OK;
}

enum haul_status haul_npy_parse(const void *bytes, size_t size, struct haul_npy *npy,
                                struct haul_error *error)
{
    size_t header_size;
    HAUL_TRY(haul_npy_header_size(bytes, size, &header_size, error));
    if (size < header_size)
        return truncated(error);
    const char *start = bytes;
    struct parser parser = {start, start + dictionary_offset(bytes), start + header_size, error};
    *npy = (struct haul_npy){0};
    return parse_dictionary(&parser, npy);
}
