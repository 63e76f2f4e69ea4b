/* GLUT's window, which is the canvas. So there is one at most, with no subwindows and no overlay. */
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../context.h"
#include "../driver.h"
#include "../page.h"
#include "internal.h"

enum { DEBUG_OUTPUT = 0x92E0, MULTISAMPLES = 4, UNSUPPORTED_MODES = GLUT_INDEX | GLUT_STEREO | GLUT_LUMINANCE };

struct size {
    int width, height;
};

struct afterglow_glut_callbacks afterglow_glut_callbacks;

static struct {
    unsigned mode;
    int x, y;
    struct size size, game_size;
    int major_version, minor_version, flags;
} initial = {.mode = GLUT_RGBA | GLUT_DEPTH, .x = -1, .y = -1, .size = {300, 300}, .game_size = {640, 480}};

static struct window {
    /* 0 while there is none. */
    int number;
    struct afterglow_context *context;
    bool is_double_buffered, is_game_mode, is_hidden, needs_redisplay;
    /* What the program was last told. */
    struct size reported_size;
    bool is_reported_visible;
} window;

static int windows_so_far;

static struct size canvas_size(void) {
    struct size size;
    emscripten_get_canvas_element_size("#canvas", &size.width, &size.height);
    return size;
}

static _Noreturn void fail(const char *message) {
    afterglow_page_show_error(message);
    exit(1);
}

void glutInitWindowPosition(int x, int y) {
    initial.x = x;
    initial.y = y;
}

void glutInitWindowSize(int width, int height) {
    initial.size = (struct size){width, height};
}

void glutInitDisplayMode(unsigned mode) {
    initial.mode = mode;
}

/* Every context has depth, stencil, alpha and accumulation, so only these words matter. */
void glutInitDisplayString(const char *words) {
    initial.mode = GLUT_RGBA;
    if (strstr(words, "double"))
        initial.mode |= GLUT_DOUBLE;
    if (strstr(words, "samples"))
        initial.mode |= GLUT_MULTISAMPLE;
    if (strstr(words, "index"))
        initial.mode |= GLUT_INDEX;
}

void glutInitContextVersion(int major, int minor) {
    initial.major_version = major;
    initial.minor_version = minor;
}

void glutInitContextFlags(int flags) {
    initial.flags = flags;
}

/* Only versions from 3.2 on have profiles. */
void glutInitContextProfile(int profile) {}

static int open_window(struct size size) {
    if (!afterglow_accepts_version(initial.major_version, initial.minor_version))
        fail("This program has asked for a later version of OpenGL than Afterglow's 2.1.");
    if (initial.mode & UNSUPPORTED_MODES)
        fail("This program has asked GLUT for colour indices, luminance or stereo, which a page does not have.");
    emscripten_set_canvas_element_size("#canvas", size.width, size.height);
    window = (struct window){.number = ++windows_so_far, .is_double_buffered = initial.mode & GLUT_DOUBLE};
    window.context = afterglow_create_context(initial.mode & GLUT_MULTISAMPLE ? MULTISAMPLES : 0, false, NULL);
    if (!window.context)
        fail("This program cannot make an OpenGL context. The browser's console says why.");
    afterglow_make_current(window.context);
    if (!window.is_double_buffered) {
        glDrawBuffer(GL_FRONT);
        glReadBuffer(GL_FRONT);
    }
    if (initial.flags & GLUT_DEBUG)
        glEnable(DEBUG_OUTPUT);
    afterglow_glut_listen();
    return window.number;
}

int glutCreateWindow(const char *title) {
    if (window.number)
        fail("This program has asked GLUT for a second window, and a page has one canvas.");
    glutSetWindowTitle(title);
    return open_window(initial.size);
}

void glutDestroyWindow(int number) {
    if (number != window.number)
        return;
    if (afterglow_glut_callbacks.close)
        afterglow_glut_callbacks.close();
    afterglow_destroy_context(window.context);
    window = (struct window){0};
    afterglow_glut_callbacks = (struct afterglow_glut_callbacks){0};
}

int glutGetWindow(void) {
    return window.number;
}

void glutSetWindow(int number) {
    afterglow_make_current(window.context);
}

void glutSetWindowTitle(const char *title) {
    emscripten_set_window_title(title);
}

/* A page may take the whole screen only in answer to a click, so this fills the browser's window. */
static void set_fills_page(bool fills) {
    afterglow_page_set_canvas_style("position", fills ? "fixed" : "");
    afterglow_page_set_canvas_style("inset", fills ? "0" : "");
    afterglow_page_set_canvas_style("width", fills ? "100vw" : "");
    afterglow_page_set_canvas_style("height", fills ? "100vh" : "");
}

void glutFullScreen(void) {
    /* A game mode already has the screen, at the size that the program has chosen. */
    if (!window.is_game_mode)
        set_fills_page(true);
}

void glutLeaveFullScreen(void) {
    glutReshapeWindow(initial.size.width, initial.size.height);
}

void glutReshapeWindow(int width, int height) {
    set_fills_page(false);
    emscripten_set_canvas_element_size("#canvas", width, height);
    glutPostRedisplay();
}

static void set_hidden(bool is_hidden) {
    window.is_hidden = is_hidden;
    afterglow_page_set_canvas_style("visibility", is_hidden ? "hidden" : "");
}

void glutShowWindow(void) {
    set_hidden(false);
}

void glutHideWindow(void) {
    set_hidden(true);
}

/* These are requests, which a window system is free to ignore. The page decides where its canvas is. */
void glutPositionWindow(int x, int y) {}
void glutIconifyWindow(void) {}
void glutSetIconTitle(const char *title) {}
void glutPushWindow(void) {}
void glutPopWindow(void) {}

void glutSetCursor(int cursor) {
    const char *name = "default";
    switch (cursor) {
    case GLUT_CURSOR_NONE: name = "none"; break;
    case GLUT_CURSOR_INFO: name = "pointer"; break;
    case GLUT_CURSOR_HELP: name = "help"; break;
    case GLUT_CURSOR_WAIT: name = "wait"; break;
    case GLUT_CURSOR_TEXT: name = "text"; break;
    case GLUT_CURSOR_UP_DOWN: name = "ns-resize"; break;
    case GLUT_CURSOR_LEFT_RIGHT: name = "ew-resize"; break;
    case GLUT_CURSOR_CROSSHAIR:
    case GLUT_CURSOR_FULL_CROSSHAIR: name = "crosshair"; break;
    }
    afterglow_page_set_canvas_style("cursor", name);
}

void glutGameModeString(const char *mode) {
    struct size size;
    if (sscanf(mode, "%dx%d", &size.width, &size.height) == 2)
        initial.game_size = size;
}

int glutEnterGameMode(void) {
    glutDestroyWindow(window.number);
    open_window(initial.game_size);
    window.is_game_mode = true;
    return window.number;
}

void glutLeaveGameMode(void) {
    if (window.is_game_mode)
        glutDestroyWindow(window.number);
}

int glutGameModeGet(GLenum name) {
    switch (name) {
    case GLUT_GAME_MODE_ACTIVE: return window.is_game_mode;
    case GLUT_GAME_MODE_POSSIBLE: return true;
    case GLUT_GAME_MODE_WIDTH: return initial.game_size.width;
    case GLUT_GAME_MODE_HEIGHT: return initial.game_size.height;
    case GLUT_GAME_MODE_PIXEL_DEPTH: return 32;
    case GLUT_GAME_MODE_DISPLAY_CHANGED: return false;
    default: return -1;
    }
}

void glutPostRedisplay(void) {
    window.needs_redisplay = true;
}

void glutPostWindowRedisplay(int number) {
    glutPostRedisplay();
}

void glutSwapBuffers(void) {
    if (window.is_double_buffered)
        afterglow_swap(window.context, 1);
    else
        glFlush();
}

static void report_size(void) {
    struct size size;
    if (afterglow_canvas_is_stretched(&size.width, &size.height))
        emscripten_set_canvas_element_size("#canvas", size.width, size.height);
    if (size.width == window.reported_size.width && size.height == window.reported_size.height)
        return;
    window.reported_size = size;
    glutPostRedisplay();
    if (afterglow_glut_callbacks.reshape)
        afterglow_glut_callbacks.reshape(size.width, size.height);
    else
        glViewport(0, 0, size.width, size.height);
}

static void report_visibility(void) {
    bool is_visible = !window.is_hidden;
    if (is_visible == window.is_reported_visible)
        return;
    window.is_reported_visible = is_visible;
    glutPostRedisplay();
    if (afterglow_glut_callbacks.visibility)
        afterglow_glut_callbacks.visibility(is_visible ? GLUT_VISIBLE : GLUT_NOT_VISIBLE);
    if (afterglow_glut_callbacks.window_status)
        afterglow_glut_callbacks.window_status(is_visible ? GLUT_FULLY_RETAINED : GLUT_HIDDEN);
}

bool afterglow_glut_needs_redisplay(void) {
    return window.needs_redisplay && !window.is_hidden && afterglow_glut_callbacks.display;
}

void afterglow_glut_update_window(void) {
    if (!window.number)
        return;
    report_size();
    report_visibility();
    if (afterglow_glut_needs_redisplay()) {
        window.needs_redisplay = false;
        afterglow_glut_callbacks.display();
    }
    /* Many single-buffered programs never flush, since the drivers of their day drew at once. */
    if (!window.is_double_buffered)
        glFlush();
}

static int gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

int glutGet(GLenum name) {
    const double millimetres_a_pixel = 25.4 / 96;
    struct size screen;
    emscripten_get_screen_size(&screen.width, &screen.height);
    switch (name) {
    case GLUT_ELAPSED_TIME: return afterglow_glut_elapsed_time();
    case GLUT_WINDOW_WIDTH: return canvas_size().width;
    case GLUT_WINDOW_HEIGHT: return canvas_size().height;
    case GLUT_WINDOW_RGBA: return true;
    case GLUT_WINDOW_DOUBLEBUFFER: return window.is_double_buffered;
    case GLUT_WINDOW_BUFFER_SIZE: return 32;
    case GLUT_WINDOW_RED_SIZE: return gl_integer(GL_RED_BITS);
    case GLUT_WINDOW_GREEN_SIZE: return gl_integer(GL_GREEN_BITS);
    case GLUT_WINDOW_BLUE_SIZE: return gl_integer(GL_BLUE_BITS);
    case GLUT_WINDOW_ALPHA_SIZE: return gl_integer(GL_ALPHA_BITS);
    case GLUT_WINDOW_DEPTH_SIZE: return gl_integer(GL_DEPTH_BITS);
    case GLUT_WINDOW_STENCIL_SIZE: return gl_integer(GL_STENCIL_BITS);
    case GLUT_WINDOW_ACCUM_RED_SIZE: return gl_integer(GL_ACCUM_RED_BITS);
    case GLUT_WINDOW_ACCUM_GREEN_SIZE: return gl_integer(GL_ACCUM_GREEN_BITS);
    case GLUT_WINDOW_ACCUM_BLUE_SIZE: return gl_integer(GL_ACCUM_BLUE_BITS);
    case GLUT_WINDOW_ACCUM_ALPHA_SIZE: return gl_integer(GL_ACCUM_ALPHA_BITS);
    case GLUT_WINDOW_NUM_SAMPLES: return gl_integer(GL_SAMPLES);
    case GLUT_SCREEN_WIDTH: return screen.width;
    case GLUT_SCREEN_HEIGHT: return screen.height;
    case GLUT_SCREEN_WIDTH_MM: return screen.width * millimetres_a_pixel;
    case GLUT_SCREEN_HEIGHT_MM: return screen.height * millimetres_a_pixel;
    case GLUT_MENU_NUM_ITEMS: return afterglow_glut_count_menu_items();
    case GLUT_DISPLAY_MODE_POSSIBLE: return !(initial.mode & UNSUPPORTED_MODES);
    case GLUT_INIT_WINDOW_X: return initial.x;
    case GLUT_INIT_WINDOW_Y: return initial.y;
    case GLUT_INIT_WINDOW_WIDTH: return initial.size.width;
    case GLUT_INIT_WINDOW_HEIGHT: return initial.size.height;
    case GLUT_INIT_DISPLAY_MODE: return initial.mode;
    /* Its position, parent, children, colour map and stereo. */
    default: return 0;
    }
}

int glutExtensionSupported(const char *name) {
    return afterglow_has_extension(name);
}

GLUTproc glutGetProcAddress(const char *name) {
    return afterglow_get_proc_address(name);
}

void glutReportErrors(void) {
    for (GLenum error; (error = glGetError()) != GL_NO_ERROR;)
        fprintf(stderr, "GL error: %s\n", gluErrorString(error));
}

void glutDisplayFunc(void (*callback)(void)) {
    afterglow_glut_callbacks.display = callback;
}

void glutReshapeFunc(void (*callback)(int, int)) {
    afterglow_glut_callbacks.reshape = callback;
}

void glutVisibilityFunc(void (*callback)(int)) {
    afterglow_glut_callbacks.visibility = callback;
}

void glutWindowStatusFunc(void (*callback)(int)) {
    afterglow_glut_callbacks.window_status = callback;
}

void glutCloseFunc(void (*callback)(void)) {
    afterglow_glut_callbacks.close = callback;
}
