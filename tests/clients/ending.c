/* Ways for a process to end with GL in use, on the driver of mortal.c. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static Window window;
static GLuint program;
static atomic_int frame;
static enum { PLAYING, ASKED_TO_STOP, STOPPED } _Atomic player;

static void open_double_buffered(void) {
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 1, GLX_SAMPLES, 4, None});
}

/* Makes each kind of object, and draws with it. */
static void load_level(void) {
    static const GLubyte texels[4 * 8 * 8];
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glNewList(1, GL_COMPILE);
    for (int n = 0; n < 500; n++) glRectf(0, 0, .01f, .01f);
    glEndList();
    for (int n = 0; n < 4; n++) glCallList(1);

    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, (const char *[]){"void main() { gl_FragColor = gl_Color.bgra; }"}, NULL);
    glCompileShader(shader);
    glAttachShader(program = glCreateProgram(), shader);
    glDeleteShader(shader);
    glLinkProgram(program);
    glUseProgram(program);
    draw_red_over_blue();
    glUseProgram(0);
}

static void unload_level(void) {
    glDeleteTextures(1, (GLuint[]){1});
    glDeleteLists(1, 1);
    glDeleteProgram(program);
}

static void close_window(void) {
    GLXContext context = glXGetCurrentContext();
    CHECK(glXMakeCurrent(display, None, NULL));
    glXDestroyContext(display, context);
    XDestroyWindow(display, window);
}

/* Uses each of the GPU's services, with state that is new in each frame. */
static void play_frame(void) {
    GLuint samples;
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_COLOR + frame % 8, GL_ONE);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, frame);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glCallList(1);
    glEndQuery(GL_SAMPLES_PASSED);
    glColorMask(frame & 1, frame & 2, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 4, 4);
    glXSwapBuffers(display, window);
    glGetQueryObjectuiv(1, GL_QUERY_RESULT_AVAILABLE, &samples);
    gl_pixel(0, 0);
    glFinish();
}

static void *exit_soon(void *unused) {
    while (frame < 2) usleep(100);
    exit(unused != NULL);
}

/* It runs after the GPU's driver is destroyed, and gives the other thread time to do all that it does. That
 * thread has to stop then: glvnd's destructor comes next, and makes calls fail before they reach any driver. */
static void linger(void) {
    for (int until = frame + 8; frame < until;) usleep(100);
    player = ASKED_TO_STOP;
    while (player != STOPPED) usleep(100);
}

static void another_thread_plays_on(void) {
    pthread_t thread;
    atexit(linger);
    open_display();
    CHECK(!pthread_create(&thread, NULL, exit_soon, NULL));
    while (player == PLAYING) {
        open_double_buffered();
        load_level();
        for (int n = 0; n < 4; n++) play_frame(), frame++;
        unload_level();
        close_window();
    }
    player = STOPPED;
    for (;;) pause();
}

static void shut_down(void) {
    glXSwapBuffers(display, window);
    glFinish();
    unload_level();
    close_window();
    XCloseDisplay(display);
}

/* As after `atexit(SDL_Quit)`, the handler is older than the GPU's driver, and so runs after it is destroyed. */
static void a_late_handler_cleans_up(void) {
    atexit(shut_down);
    open_display();
    open_double_buffered();
    load_level();
    glXSwapBuffers(display, window);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    load_level();
    glEndQuery(GL_SAMPLES_PASSED);
}

/* Each fork comes at another moment of the worker's frame. */
static void children_clean_up_and_exit(void) {
    open_display();
    open_double_buffered();
    for (int round = 0; round < 6; round++) {
        load_level();
        glXSwapBuffers(display, window);
        usleep(1500 * round);
        pid_t child = fork();
        if (!child) alarm(20), unload_level(), draw_red_over_blue(), glFinish(), glFlush(), exit(0);
        int status = -1;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    glDisable(GL_TEXTURE_2D);
    draw_red_over_blue();
    CHECK(gl_pixel(0, 31) == RED && glGetError() == GL_NO_ERROR);
}

/* Each swap asks for the window's size, which the child must not do on its parent's connection. */
static _Noreturn void swap_in_child(void) {
    alarm(20);
    for (int frame = 0; frame < 5; frame++) glXSwapBuffers(display, window);
    CHECK(!glGetString(GL_RENDERER));
    exit(0);
}

static void a_child_swaps(void) {
    open_display();
    open_double_buffered();
    glXSwapBuffers(display, window);
    XSync(display, False);
    pid_t child = fork();
    if (!child) swap_in_child();
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    for (int frame = 0; frame < 5; frame++) draw_red_over_blue(), glXSwapBuffers(display, window);
    CHECK(x_pixel(window, 0, 0) == RED);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(60);
    RUN_IF_NAMED(another_thread_plays_on);
    RUN_IF_NAMED(a_late_handler_cleans_up);
    RUN_IF_NAMED(children_clean_up_and_exit);
    RUN_IF_NAMED(a_child_swaps);
    return 2;
}
