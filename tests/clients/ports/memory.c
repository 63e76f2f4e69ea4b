/* No window: a context of OSMesa's. */
#include "game.h"
#include <GL/osmesa.h>

static OSMesaContext context;
static GLubyte picture[HEIGHT][WIDTH][4];

int open_window(void) {
    context = OSMesaCreateContext(OSMESA_RGBA, NULL);
    REQUIRE(OSMesaMakeCurrent(context, picture, GL_UNSIGNED_BYTE, WIDTH, HEIGHT), "there is no context");
    return 0;
}

void swap_buffers(void) {
    ((void (*)(void))OSMesaGetProcAddress("glFinish"))();
    REQUIRE(picture[0][0][2] == 255 && picture[HEIGHT - 1][0][0] == 255, "the memory does not have the picture");
}

void close_window(void) { OSMesaDestroyContext(context); }
