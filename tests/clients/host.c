/* Unusual processes to live in, and unusual ways to call a driver. */
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Window open_double_buffered(void) {
    open_display();
    return open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
}

static void check_window_works(Window window) {
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == RED && gl_pixel(5, 5) == BLUE && glGetError() == GL_NO_ERROR);
}

static void floating_point_exceptions_trap(void) {
    int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    feenableexcept(traps);
    Window window = open_double_buffered();
    /* Each divides by zero somewhere: a line of no length, an axis of none, and a matrix with no inverse. */
    glBegin(GL_LINES);
    for (int i = 0; i < 2; i++) glVertex2f(0, 0);
    glEnd();
    glPushMatrix();
    glRotatef(10, 0, 0, 0);
    glScalef(0, 0, 0);
    glEnable(GL_LIGHTING);
    glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0, 0, 0});
    glRasterPos4f(0, 0, 0, 0);
    glRectf(-1, -1, 1, 1);
    glDisable(GL_LIGHTING);
    glPopMatrix();
    check_window_works(window);
    CHECK(fegetexcept() == traps);
}

static void a_missing_function_returns_zero(void) {
    open_double_buffered();
    /* glvnd knows the first from the start, and makes up the second. */
    const char *names[] = {"glGetStringi", "glNoSuchFunction"};
    for (int i = 0; i < 2; i++) {
        PFNGLGETSTRINGIPROC function = (PFNGLGETSTRINGIPROC)glXGetProcAddress((const GLubyte *)names[i]);
        CHECK(function && !function(GL_EXTENSIONS, 0));
    }
}

static jmp_buf after_the_error;
static int messages;

static void ask_and_jump(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *text,
                         const void *parameter) {
    (void)source, (void)type, (void)severity, (void)length, (void)text, (void)parameter;
    CHECK(glGetError() == id);
    if (++messages == 2) glDebugMessageCallback(NULL, NULL);
    longjmp(after_the_error, 1);
}

static void a_debug_callback_calls_gl_and_jumps(void) {
    Window window = open_double_buffered();
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(ask_and_jump, NULL);
    glNewList(1, GL_COMPILE);
    glPopMatrix();
    glEndList();
    if (!setjmp(after_the_error)) glEnable(GL_RED), CHECK(!"called back");
    if (!setjmp(after_the_error)) glCallList(1), CHECK(!"called back");
    check_window_works(window);
}

static void limit_addresses(rlim_t mebibytes) {
    CHECK(!setrlimit(RLIMIT_AS, &(struct rlimit){mebibytes << 20, mebibytes << 20}));
}

static void addresses_are_limited(void) {
    limit_addresses(600);
    Window window = open_double_buffered();
    for (int frame = 0; frame < 5; frame++) check_window_works(window);
}

static void in_a_child(void (*work)(void)) {
    pid_t child = fork();
    if (!child) alarm(30), work(), exit(0);
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status)) fprintf(stderr, "a child was killed: %s\n", strsignal(WTERMSIG(status)));
    CHECK(status == 0);
}

static void draw_with_a_shader(void) {
    Window window = open_double_buffered();
    use_fragment_shader("void main() { gl_FragColor = gl_Color; }");
    check_window_works(window);
}

static void draw_and_fork_again(void) {
    draw_with_a_shader();
    in_a_child(draw_with_a_shader);
}

static void workers_open_contexts_of_their_own(void) {
    open_display();
    CHECK(glXChooseVisual(display, 0, (int[]){GLX_RGBA, None}));
    XCloseDisplay(display);
    in_a_child(draw_with_a_shader);

    Window window = open_double_buffered();
    check_window_works(window);
    in_a_child(draw_and_fork_again);
    check_window_works(window);
}

static void *sleep_for_ever(void *unused) {
    while (pause()) {}
    return unused;
}

static void do_nothing(void) {}

static void fork_twice(void) {
    in_a_child(do_nothing);
    in_a_child(draw_with_a_shader);
}

/* The stacks of these threads are more than glibc keeps in a child, where it unmaps those of the GPU's driver. */
static void children_of_many_threads_exit(void) {
    draw_with_a_shader();
    pthread_t thread;
    for (int i = 0; i < 24; i++) CHECK(!pthread_create(&thread, NULL, sleep_for_ever, NULL));
    in_a_child(do_nothing);
    in_a_child(fork_twice);
}

static long resident_kilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(fscanf(file, "%*d %ld", &pages) == 1 && !fclose(file));
    return pages * sysconf(_SC_PAGESIZE) / 1024;
}

/* A long shader with a branch on a uniform, with too many uniforms for them to travel as varyings. */
static void uniform_branches_leak_nothing(void) {
    Window window = open_double_buffered();
    char source[4096] = "uniform vec4 u[8]; void main() { vec4 c = gl_Color;";
    for (int i = 0; i < 84; i++) {
        if (i == 28) strcat(source, "if (u[7].x > 0.0) {");
        sprintf(source + strlen(source), "c = sin(c.yzwx * u[%d] + %d.0);", i % 7, i % 28);
    }
    strcat(source, "} gl_FragColor = gl_Color + c * u[7]; }");
    use_fragment_shader(source);
    long before = 0;
        /* NVIDIA's driver fills its pools in the first frames. */
    for (int frame = 0; frame < 450; frame++) {
        if (frame == 200) before = resident_kilobytes();
        check_window_works(window);
    }
    CHECK(resident_kilobytes() < before + 4096);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    RUN_IF_NAMED(floating_point_exceptions_trap);
    RUN_IF_NAMED(a_missing_function_returns_zero);
    RUN_IF_NAMED(a_debug_callback_calls_gl_and_jumps);
    RUN_IF_NAMED(addresses_are_limited);
    RUN_IF_NAMED(workers_open_contexts_of_their_own);
    RUN_IF_NAMED(children_of_many_threads_exit);
    RUN_IF_NAMED(uniform_branches_leak_nothing);
    return 2;
}
