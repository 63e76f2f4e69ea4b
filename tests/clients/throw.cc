// A C++ program that turns GL's and X's errors into exceptions.
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include <GL/glx.h>

struct Failure {
    unsigned code;
};

static void throw_message(GLenum, GLenum, GLuint id, GLenum, GLsizei, const GLchar *, const void *) {
    throw Failure{id};
}

static int throw_x_error(Display *, XErrorEvent *event) {
    throw Failure{event->error_code};
}

template <typename Calls> static unsigned thrown_by(Calls calls) {
    try {
        calls();
    } catch (const Failure &failure) {
        return failure.code;
    }
    return 0;
}

int main() {
    Display *display = XOpenDisplay(nullptr);
    int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}, count = 0;
    GLXFBConfig config = *glXChooseFBConfig(display, 0, wanted, &count);
    int size[] = {GLX_PBUFFER_WIDTH, 4, GLX_PBUFFER_HEIGHT, 4, None};
    GLXContext context = glXCreateNewContext(display, config, GLX_RGBA_TYPE, nullptr, True);
    CHECK(glXMakeCurrent(display, glXCreatePbuffer(display, config, size), context));
    check_renderer();

    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(throw_message, nullptr);
    CHECK(thrown_by([] { glEnable(GL_RED); }) == GL_INVALID_ENUM && glGetError() == GL_INVALID_ENUM);
    CHECK(thrown_by([] { glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 7, -1, "group"); }) == 7);
    XSetErrorHandler(throw_x_error);
    CHECK(thrown_by([&] { glXCreateNewContext(display, config, GL_RED, nullptr, True); }) == BadValue);
    draw_red_over_blue();
    CHECK(gl_pixel(0, 3) == RED && glGetError() == GL_NO_ERROR);
}
