#include "small_examples.h"

#include <math.h>

#define HILLS .level = 280, .height = 20
#define SWELL .height = 20

const struct small_example small_examples[] = {
    {ARRAY(HAUL_F32, 50, 70), {HILLS}, 0.01, IS_FINE, .checksum = 0x41324bd3cd7f8395},
    {ARRAY(HAUL_F64, 9, 20, 37),
     {SWELL, .roughness = 0.01},
     0.05,
     IS_FINE,
     .checksum = 0x3611c1d3252ce39a},
    {ARRAY(HAUL_F32, 3001), {SWELL}, 0.001, IS_FINE, .checksum = 0xd5ced81a548bf5f4},
    {ARRAY(HAUL_F32, 700, 5), {HILLS}, 0.001, IS_FINE, .checksum = 0xd4ef47c9499aaaed},
    {ARRAY(HAUL_F64, 40, 9, 7), {HILLS}, 0.001, IS_FINE, .checksum = 0xd5e99fa32079d745},
    {{HAUL_F32, 2, true, true, {70, 50}}, {HILLS}, 0.01, IS_FINE, .checksum = 0x2bc0bf5440760b9a},
    {ARRAY(HAUL_F32, 70, 90),
     {HILLS},
     0.01,
     IS_FINE,
     .checksum = 0xe592aacfc51accaf,
     .tile_shape = {1, 40, 50}},
    {ARRAY(HAUL_F32, 4, 30, 70),
     {HILLS, .land = -999},
     0.01,
     IS_FINE | HAS_MASK,
     .checksum = 0xc5082083bc2d676c},
    {ARRAY(HAUL_F64, 50, 70),
     {HILLS, .land = INFINITY},
     0.01,
     IS_FINE | HAS_MASK,
     .checksum = 0xf2322f10326f8531},
    {ARRAY(HAUL_F32, 50, 70),
     {HILLS},
     0x1p-10,
     0,
     .checksum = 0xb8281a02f1266ad4,
     .rewritable = true},
    {ARRAY(HAUL_F64, 50, 70),
     {HILLS, .land = 1e36},
     0.001,
     HAS_MASK,
     .checksum = 0x9102f2eb7adc1cc7,
     .rewritable = true},
    {ARRAY(HAUL_F64, 30, 70), {SWELL}, 1e-8, HAS_TAILS, .checksum = 0x712066b74e07dbbc},
    {ARRAY(HAUL_F32, 50, 70), {HILLS, .step = 0.01}, 0, 0, .checksum = 0xcc4730d9e0ed66c3},
    {ARRAY(HAUL_F64, 50, 70),
     {SWELL, .step = 0x1p-6, .land = 1e36},
     0,
     HAS_MASK,
     .checksum = 0x27f268d5a25cbd51},
    {ARRAY(HAUL_F32, 30, 70), {SWELL}, 0, IS_FLOATING | HAS_TAILS, .checksum = 0x5043c2e65d3ebfef},
    {ARRAY(HAUL_F32, 30, 70),
     {SWELL, .land = -999},
     0,
     IS_FLOATING | HAS_TAILS | HAS_MASK,
     .checksum = 0x3dffd0b96a35284e},
    {ARRAY(HAUL_F64, 30, 70), {SWELL}, 0, IS_FLOATING | HAS_TAILS, .checksum = 0x5bf9381ce92973bc},
    {ARRAY(HAUL_F32, 3, 60, 70),
     {HILLS, .step = 0x1p-6, .shifts_planes = true},
     0,
     IS_IN_PLANES,
     .checksum = 0x13c1c0a9ae409b03},
    {ARRAY(HAUL_F32, 33000), {.level = 1}, 0, IS_IN_BLOCKS, .checksum = 0x5bc6d4c3f7a18bdd},
};

const size_t small_example_count = COUNT_OF(small_examples);

struct specimen small_example_specimen(const struct small_example *example, uint64_t seed)
{
    struct specimen specimen =
        relief_specimen(example->array, example->relief, example->bound, seed);
    specimen.settings.rewritable = example->rewritable;
    memcpy(specimen.settings.tile_shape, example->tile_shape, sizeof example->tile_shape);
    return specimen;
}
