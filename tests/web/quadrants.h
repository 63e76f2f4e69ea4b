/* What the programs for each toolkit share. The picture is red at the top left, green at the top right and blue below.
 * Each report waits for the GPU. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glu.h>
#include <stdio.h>

static GLuint square;
static int window_height;

static void on_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *text,
                             const void *user) {
    printf("debug message %u\n", id);
}

/* `set_callback` and `insert` are from the toolkit's GetProcAddress. */
static void start(void (*set_callback)(void *, void *), void (*insert)(GLenum, GLenum, GLuint, GLenum, GLsizei, const char *)) {
    printf("renderer %s\n", glGetString(GL_RENDERER));
    glEnable(0x92E0 /* GL_DEBUG_OUTPUT */);
    set_callback(on_debug_message, NULL);
    insert(GL_DEBUG_SOURCE_APPLICATION_ARB, GL_DEBUG_TYPE_OTHER_ARB, 7, GL_DEBUG_SEVERITY_HIGH_ARB, -1, "hello");

    square = glGenLists(1);
    glNewList(square, GL_COMPILE);
    glRectd(0, 0, 1, 1);
    glEndList();
}

static void resize(int width, int height) {
    window_height = height;
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(0, 2, 2, 0);
    glMatrixMode(GL_MODELVIEW);
    printf("size %d %d\n", width, height);
}

static void draw(void) {
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColor3ub(255, 0, 0);
    glPushAttrib(GL_CURRENT_BIT);
    glPushMatrix();
    glColor3f(0, 1, 0);
    glTranslatef(1, 0, 0);
    glCallList(square);
    glPopMatrix();
    glPopAttrib();
    glCallList(square);
}

static void report_click(int x, int y) {
    GLubyte pixel[4];
    draw();
    glReadPixels(x, window_height - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    printf("click %d %d on %d %d %d\n", x, y, pixel[0], pixel[1], pixel[2]);
}

/* It asks in a loop, which only the driver can give the page a turn in. */
static void report_key(char key) {
    GLuint is_available = GL_FALSE, samples;
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glCallList(square);
    glEndQuery(GL_SAMPLES_PASSED);
    while (!is_available)
        glGetQueryObjectuiv(1, GL_QUERY_RESULT_AVAILABLE, &is_available);
    glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
    glFinish();
    printf("key %c, %u samples\n", key, samples);
}
