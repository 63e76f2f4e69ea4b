/* A libvulkan.so.1 that passes everything to the real one, LOADER, and is as brittle as a GPU's driver may be. It
 * aborts at a call that overlaps or follows its exit handler, or that comes from a child of `fork`. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FUNCTIONS = 01000 };

/* No function that wgpu calls has more arguments, or takes a float. */
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k

static struct Function {
    char name[96];
    long (*real)(PARAMETERS);
    atomic_int callers;
} functions[MOST_FUNCTIONS];

static pid_t process;
static atomic_bool is_destroyed;

static void forbid(int happened, const struct Function *function, const char *when) {
    if (happened) fprintf(stderr, "%s ran %s\n", function->name, when), abort();
}

/* In a child of `fork`, a caller is a thread that will never release the driver's locks. */
static void destroy(void) {
    is_destroyed = 1;
    for (int n = 0; n < MOST_FUNCTIONS; n++) forbid(functions[n].callers, &functions[n], "as the driver was destroyed");
}

static long call(struct Function *function, PARAMETERS) {
    function->callers++;
    forbid(is_destroyed, function, "after the driver was destroyed");
    forbid(getpid() != process, function, "in a child of fork");
    /* Time for an exit or a fork to fall inside. */
    if (!strcmp(function->name, "vkQueueSubmit")) usleep(5000);
    long result = function->real(ARGUMENTS);
    function->callers--;
    return result;
}

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define SIXTY_FOUR(X, n) \
    EIGHT(X, n##0) EIGHT(X, n##1) EIGHT(X, n##2) EIGHT(X, n##3) EIGHT(X, n##4) EIGHT(X, n##5) EIGHT(X, n##6) EIGHT(X, n##7)
#define EACH(X) \
    SIXTY_FOUR(X, 00) SIXTY_FOUR(X, 01) SIXTY_FOUR(X, 02) SIXTY_FOUR(X, 03) \
    SIXTY_FOUR(X, 04) SIXTY_FOUR(X, 05) SIXTY_FOUR(X, 06) SIXTY_FOUR(X, 07)
#define DEFINE(n) static long stand_in_##n(PARAMETERS) { return call(&functions[n], ARGUMENTS); }
#define LIST(n) stand_in_##n,
EACH(DEFINE)
static void *const stand_ins[MOST_FUNCTIONS] = {EACH(LIST)};

static void *stand_in(const char *name, void *real) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!real) return NULL;
    pthread_mutex_lock(&lock);
    int n = 0;
    while (functions[n].real && functions[n].real != real)
        if (++n == MOST_FUNCTIONS) abort();
    snprintf(functions[n].name, sizeof functions[n].name, "%s", name);
    functions[n].real = real;
    pthread_mutex_unlock(&lock);
    return stand_ins[n];
}

static void *(*real_device_address)(void *, const char *);

static void *device_address(void *device, const char *name) {
    return stand_in(name, real_device_address(device, name));
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    if (!process) process = getpid(), atexit(destroy);
    void *(*address)(void *, const char *) = dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *real = address(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return real_device_address = real, device_address;
    return stand_in(name, real);
}
