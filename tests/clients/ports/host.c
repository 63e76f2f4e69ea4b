/* A program whose game is the plug-in game.so. Afterwards it prints the vendor of its own GLX. */
#include "game.h"
#include <GL/glx.h>
#include <dlfcn.h>

int main(void) {
    void *plug_in = dlopen("./game.so", RTLD_NOW);
    REQUIRE(plug_in, dlerror());
    char *arguments[] = {"game", NULL};
    int status = ((int (*)(int, char **))dlsym(plug_in, "main"))(1, arguments);

    const char *(*ask)(Display *, int, int) = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXQueryServerString");
    puts(ask(XOpenDisplay(NULL), 0, GLX_VENDOR));
    return status;
}
