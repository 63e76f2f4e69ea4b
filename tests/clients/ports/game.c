/* A program that knows nothing of Afterglow but the renderer's name. It calls OpenGL through the loader that a macro
 * names, or else directly. Given a command, it runs that before it ends. */
#if defined WITH_GLEW
#include <GL/glew.h>
#elif defined WITH_GLAD
#include <glad/gl.h>
#elif defined WITH_EPOXY
#include <epoxy/gl.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#endif
#ifdef WITH_GLU
#include <GL/glu.h>
#endif

#include "game.h"
#include <X11/Xutil.h>
#include <string.h>
#include <unistd.h>

static void load_functions(void) {
#if defined WITH_GLEW
    GLenum status = glewInit();
    /* GLEW's GLX build says that of any driver's EGL context. */
    int is_egl = getenv("WAYLAND_DISPLAY") && status == GLEW_ERROR_NO_GLX_DISPLAY;
    REQUIRE((status == GLEW_OK || is_egl) && GLEW_VERSION_2_1, glewGetErrorString(status));
#elif defined WITH_GLAD
    REQUIRE(gladLoaderLoadGL() && GLAD_GL_VERSION_2_1, "glad finds no OpenGL 2.1");
#endif
}

/* Red over blue, from a buffer object, which is later than what any loader takes straight from libGL. */
static void draw(void) {
    static const GLfloat corners[] = {0, 1, 2, 1, 2, 2, 0, 2};
    GLuint buffer = 0;
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
#ifdef WITH_GLU
    gluOrtho2D(0, 2, 0, 2);
#else
    glOrtho(0, 2, 0, 2, -1, 1);
#endif
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glColor3f(1, 0, 0);
    glDrawArrays(GL_QUADS, 0, 4);
    glDeleteBuffers(1, &buffer);
}

static void check_buffer(void) {
    GLubyte rows[2][4] = {{0}};
    glReadPixels(WIDTH - 1, HEIGHT / 2 - 1, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    REQUIRE(!memcmp(rows[0], "\0\0\377", 3) && !memcmp(rows[1], "\377\0\0", 3), "the picture is not red over blue");
}

/* Whether the screen has as many red pixels as were drawn, wherever the toolkit has put its window. */
static int screen_shows_picture(Display *display) {
    int width = DisplayWidth(display, 0), height = DisplayHeight(display, 0), red = 0;
    XImage *screen = XGetImage(display, DefaultRootWindow(display), 0, 0, width, height, AllPlanes, ZPixmap);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) red += (XGetPixel(screen, x, y) & 0xffffff) == 0xff0000;
    XDestroyImage(screen);
    return red == WIDTH * HEIGHT / 2;
}

int main(int argc, char **argv) {
    Display *display = XOpenDisplay(NULL);
    for (int tries = 0; screen_shows_picture(display); tries++) {
        REQUIRE(tries < 300, "an earlier game's picture is still on the screen");
        usleep(10000);
    }

    int has_window = open_window();
    load_functions();
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    REQUIRE(renderer && !strncmp(renderer, "Afterglow", 9), renderer ? renderer : "there is no renderer");
    /* SDL has asked for GL_MAJOR_VERSION, which is an error before OpenGL 3. */
    glGetError();

    /* A window may not be mapped in time for the first frames. */
    for (int frame = 0; frame < 3 || (has_window && !screen_shows_picture(display)); frame++) {
        REQUIRE(frame < 300, "the screen does not show the picture");
        draw();
        check_buffer();
        swap_buffers();
        usleep(10000);
    }
    REQUIRE(glGetError() == GL_NO_ERROR, "OpenGL has an error");
    REQUIRE(argc < 2 || system(argv[1]) == 0, "the command fails");
    close_window();
    return 0;
}
