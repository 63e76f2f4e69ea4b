/* A stand-in for one of NVIDIA's libraries, whose destructors must not run in a child of `fork`. */
#include <stdlib.h>
#include <unistd.h>

static pid_t loader;

__attribute__((constructor)) static void load(void) {
    loader = getpid();
}

/* The linker also makes this the library's DT_FINI. */
__attribute__((destructor)) void unload(void) {
    if (getpid() != loader) abort();
}
