#include "fiber.h"

#include <stdlib.h>
#include <sys/mman.h>

#define STACK_SIZE (256 << 10)
#define GUARD_SIZE 4096
#define SAVED_REGISTERS 6

__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".hidden fiber_switch\n"
        "fiber_switch:\n"
        "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "mov %rsp, (%rdi)\n"
        "mov (%rsi), %rsp\n"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "ret\n"
        ".popsection");

void fiber_create(struct fiber *fiber, void (*body)(void))
{
    char *stack =
        mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, GUARD_SIZE, PROT_NONE) != 0)
        abort();
    /* The first switch returns into `body`, which finds the stack aligned as after a call. */
    void **top = (void **)(stack + STACK_SIZE);
    top[-2] = (void *)body;
    fiber->stack_pointer = top - 2 - SAVED_REGISTERS;
}
