/* Frames: their lengths and their layout, as docs/protocol.md gives them. No MPI is needed here. */
#ifndef HAUL_PRELOAD_FRAME_H
#define HAUL_PRELOAD_FRAME_H

#include <shorthaul/codec.h>

/* A kind of frame is the residue of its length. */
enum frame_kind {
    FRAME_NONE = 0,
    FRAME_SYNCHRONOUS = 251,
    FRAME_STANDARD = 253,
};

enum {
    FRAME_MODULUS = 256,
    FRAME_SHORTEST = 3 * FRAME_MODULUS + FRAME_SYNCHRONOUS,
    FRAME_LONGEST = 1 << 28,
};

enum frame_encoding {
    FRAME_STORED = 1,
    FRAME_COMPRESSED = 2,
};

struct frame_header {
    uint8_t version;
    uint8_t encoding;
    uint16_t reference;
    uint32_t message_size;
    uint32_t body_size;
    uint32_t ticket;
};

enum {
    FRAME_LONGEST_TAIL = FRAME_MODULUS + sizeof(struct frame_header)
};

/* A message on its way into a frame. */
struct frame_draft {
    const uint8_t *message;
    size_t size; /* from the shortest frame of `kind` to FRAME_LONGEST */
    enum frame_kind kind;
    uint32_t ticket;
    uint8_t *frame; /* room for `size` bytes */
};

static inline enum frame_kind frame_kind_of(uint64_t length)
{
    unsigned residue = length % FRAME_MODULUS;
    bool is_frame = (residue == FRAME_SYNCHRONOUS || residue == FRAME_STANDARD) &&
                    length >= FRAME_SHORTEST && length <= FRAME_LONGEST;
    return is_frame ? (enum frame_kind)residue : FRAME_NONE;
}

/* Gives the frame's length, or 0 if it would save too little to be worth decoding. */
size_t frame_compress(const struct frame_draft *draft, struct haul_codec *codec,
                      enum haul_type type);

/* Gives the frame's length. The last `*tail_size` bytes of the message did not fit. */
size_t frame_store(const struct frame_draft *draft, size_t *tail_size);

/* Reads the header of a frame, which has a frame's length. False if it is not sound. */
bool frame_parse(const uint8_t *frame, size_t length, struct frame_header *header);

/* The bytes at the end of the message that travel on the channel. */
size_t frame_tail_size(const struct frame_header *header);

/* Rebuilds the message of a parsed frame, but for its tail. False if the body is damaged. */
bool frame_decode(const uint8_t *frame, const struct frame_header *header, struct haul_codec *codec,
                  uint8_t *message);

#endif
