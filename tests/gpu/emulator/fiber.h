/* Cooperative threads for x86-64. Those of ucontext.h make a system call at every switch, and a
 * kernel switches millions of times. */
#ifndef TESTS_GPU_EMULATOR_FIBER_H
#define TESTS_GPU_EMULATOR_FIBER_H

struct fiber {
    void *stack_pointer;
};

/* `body` starts at the first switch to the fiber, and must not return. */
void fiber_create(struct fiber *fiber, void (*body)(void));

void fiber_switch(struct fiber *from, const struct fiber *to);

#endif
