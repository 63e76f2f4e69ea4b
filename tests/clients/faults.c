/* What programs do to a driver at the worst moment. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef CONTEXTS
#define CONTEXTS 40
#endif

static Window open_double_buffered(void) {
    return open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
}

static void check_window_works(Window window) {
    clear(GREEN);
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == GREEN && glGetError() == GL_NO_ERROR && !take_error());
}

static void windows_change_in_mid_frame(void) {
    Window window = open_double_buffered();
    for (int frame = 0; frame < 12; frame++) {
        draw_red_over_blue();
        if (frame % 3 == 0) XResizeWindow(display, window, frame % 2 ? 1 : 200, 10 + frame);
        if (frame % 4 == 1) XUnmapWindow(display, window);
        if (frame % 4 == 3) XMapWindow(display, window);
        XSync(display, False);
        glRectf(0, 0, 1, 1);
        glXSwapBuffers(display, window);
    }
    XResizeWindow(display, window, 20, 20);
    glXWaitX();
    check_window_works(window);

    /* Frames are still on their way to the window when it goes. */
    for (int frame = 0; frame < 3; frame++) draw_red_over_blue(), glXSwapBuffers(display, window);
    draw_red_over_blue();
    XDestroyWindow(display, window);
    XSync(display, False);
    for (int frame = 0; frame < 2; frame++) draw_red_over_blue(), glXSwapBuffers(display, window);
    CHECK(take_error() == glx_error(BAD_CURRENT_DRAWABLE));
    check_window_works(open_double_buffered());
}

static void call_gl(void) {
    GLuint name = 0;
    glGenTextures(1, &name);
    draw_red_over_blue();
    glFinish();
}

static void the_display_closes_first(void) {
    for (int round = 0; round < 2; round++) {
        open_display();
        Window window = open_double_buffered();
        check_window_works(window);
        draw_red_over_blue();
        glXSwapBuffers(display, window);
        draw_red_over_blue();
        XCloseDisplay(display);
        call_gl();
    }
}

static void calls_need_no_context(void) {
    call_gl();
    CHECK(!glGetString(GL_VERSION) && glGetError() == GL_NO_ERROR);
    Window window = open_double_buffered();
    clear(GREEN);
    CHECK(glXMakeCurrent(display, None, NULL));
    call_gl();
    glXWaitGL();
    glXWaitX();
    glXSwapBuffers(display, window);
    CHECK(((PFNGLXSWAPINTERVALSGIPROC)glXGetProcAddress((const GLubyte *)"glXSwapIntervalSGI"))(1) == GLX_BAD_CONTEXT);
    while (x_pixel(window, 5, 5) != GREEN) usleep(1000);
}

static atomic_int frames;

static void *exit_soon(void *unused) {
    while (frames < 8) usleep(100);
    exit(unused != NULL);
}

static void another_thread_exits(void) {
    Window window = open_double_buffered();
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, exit_soon, NULL));
    /* Each frame needs a new pipeline, so that the GPU driver's compiler is at work when the process ends. */
    glEnable(GL_BLEND);
    for (;; frames++) {
        glBlendFunc(GL_SRC_COLOR + frames % 8, GL_SRC_COLOR + frames / 8 % 8);
        draw_red_over_blue();
        glXSwapBuffers(display, window);
    }
}

static void exit_handlers_call_gl(void) {
    atexit(call_gl);
    check_window_works(open_double_buffered());
    draw_red_over_blue();
}

/* The number of entries in a folder. */
static int entries(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void children_exec_or_exit(void) {
    Window window = open_double_buffered();
    check_window_works(window);
    for (int execs = 0; execs < 2; execs++) {
        draw_red_over_blue();
        glXSwapBuffers(display, window);
        pid_t child = fork();
        /* The new program inherits no connection to the X server. */
        const char *no_socket = "for n in 3 4 5 6 7 8 9 10 11 12; do [ ! -S /proc/$$/fd/$n ] || exit 1; done";
        if (!child && execs) execl("/bin/sh", "sh", "-c", no_socket, NULL);
        if (!child) alarm(20), exit(execs);
        int status = -1;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        check_window_works(window);
    }
}

static GLXFBConfig off_screen;
static GLXContext first;

/* Redefines, deletes and draws with the same names as the other thread. */
static void *churn(void *unused) {
    bind(new_pbuffer(off_screen, 4), new_context(off_screen, first));
    glEnable(GL_TEXTURE_2D);
    glEnableClientState(GL_VERTEX_ARRAY);
    static const GLubyte texels[8 * 8 * 4];
    for (int round = 0; round < 300; round++) {
        GLuint name = 1 + round % 3, doomed = 1 + round % 5;
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1 << round % 4, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, 8 << round % 4, texels, GL_STREAM_DRAW);
        glVertexPointer(2, GL_FLOAT, 0, NULL);
        glDrawArrays(GL_TRIANGLES, 0, 6);
        glNewList(name, GL_COMPILE);
        glRectf(-1, -1, 1, 1);
        glEndList();
        glCallList(doomed);
        glDeleteTextures(1, &doomed);
        glDeleteBuffers(1, &doomed);
        glDeleteLists(doomed, 1);
        if (round % 16 == 0) glFlush();
    }
    glDisable(GL_TEXTURE_2D);
    draw_red_over_blue();
    CHECK(gl_pixel(0, 3) == RED && glGetError() == GL_NO_ERROR && glXMakeCurrent(display, None, NULL));
    return unused;
}

static void threads_share_objects(void) {
    off_screen = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    first = new_context(off_screen, NULL);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, churn, NULL));
    churn(NULL);
    CHECK(!pthread_join(thread, NULL));
}

/* Everything from opening the device to a draw with a deeply nested shader. */
static void *draw_with_shader(void *unused) {
    enum { DEPTH = 40 };
    char source[64 * DEPTH] = "uniform float zero; float f(float x) { return x * zero; } void main() { float g = 0.0;";
    for (int i = 0; i < DEPTH / 2; i++) strcat(source, "if (zero < 1.0) {");
    strcat(source, "g = 1.0 + ");
    for (int i = 0; i < DEPTH / 2; i++) strcat(source, "f(1.0 + ");
    strcat(source, "zero");
    for (int i = 0; i < DEPTH; i++) strcat(source, i < DEPTH / 2 ? ")" : ";}");
    strcat(source, "gl_FragColor = vec4(0.0, g, 0.0, 1.0); }");

    Window window = open_double_buffered();
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, (const char *[]){source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glRectf(-1, -1, 1, 1);
    CHECK(gl_pixel(0, 0) == GREEN);
    check_window_works(window);
    return unused;
}

static void small_stacks_compile_shaders(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 256 << 10));
    CHECK(!pthread_create(&thread, &attributes, draw_with_shader, NULL) && !pthread_join(thread, NULL));
}

struct Usage {
    long kilobytes;
    int threads, descriptors;
};

static struct Usage after_contexts(int count) {
    for (int i = 0; i < count; i++) {
        Window window = open_double_buffered();
        GLXContext context = glXGetCurrentContext();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 256, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        draw_red_over_blue();
        check_window_works(window);
        CHECK(glXMakeCurrent(display, None, NULL));
        glXDestroyContext(display, context);
        XDestroyWindow(display, window);
    }
    struct mallinfo2 heap = mallinfo2();
    return (struct Usage){(heap.uordblks + heap.hblkhd) >> 10, entries("/proc/self/task"), entries("/proc/self/fd")};
}

static void contexts_leave_nothing_behind(void) {
    struct Usage before = after_contexts(10), after = after_contexts(CONTEXTS);
    fprintf(stderr, "heap %ld to %ld KiB, threads %d to %d, descriptors %d to %d\n", before.kilobytes, after.kilobytes,
            before.threads, after.threads, before.descriptors, after.descriptors);
    CHECK(after.kilobytes < before.kilobytes + 2048);
    CHECK(after.threads <= before.threads && after.descriptors <= before.descriptors);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    closefrom(3);
    RUN_IF_NAMED(the_display_closes_first);
    open_display();
    RUN_IF_NAMED(windows_change_in_mid_frame);
    RUN_IF_NAMED(calls_need_no_context);
    RUN_IF_NAMED(another_thread_exits);
    RUN_IF_NAMED(exit_handlers_call_gl);
    RUN_IF_NAMED(children_exec_or_exit);
    RUN_IF_NAMED(threads_share_objects);
    RUN_IF_NAMED(small_stacks_compile_shaders);
    RUN_IF_NAMED(contexts_leave_nothing_behind);
    return 2;
}
