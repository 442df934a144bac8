/* What the tests of GPU code share. */
#ifndef TESTS_GPU_SUPPORT_H
#define TESTS_GPU_SUPPORT_H

#include <shorthaul/gpu.h>

#include <stdbool.h>

/* The test program's one device, of the kind in SHORTHAUL_TEST_DEVICE: "cuda", "sanitizer" or
 * "emulator" for CUDA, and otherwise OpenCL. It is opened at the first call, and stays open. */
struct haul_device *test_device(void);
enum haul_backend test_backend(void);

/* Whether it is Oclgrind, compute-sanitizer or the emulator, which suit only small inputs. */
bool test_device_is_slow(void);

/* These end the program if they fail. The first copies `bytes`, or zeros if that is NULL. */
void *test_upload(const void *bytes, size_t size);
void test_download(void *bytes, const void *memory, size_t size);

#endif
