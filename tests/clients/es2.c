/* OpenGL ES 2.0 through glvnd's libGLESv2. */
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>

#include "check.h"
#include "egl.h"

#define REFUSED(call, error) (call, CHECK(glGetError() == error))

static void start(void) {
    EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE}, count = 0;
    egl = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    CHECK(eglInitialize(egl, NULL, NULL));
    CHECK(eglChooseConfig(egl, wanted, &config, 1, &count) && count);
    CHECK(!eglCreateContext(egl, config, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE}));
    CHECK(context = eglCreateContext(egl, config, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE}));
    bind(eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE}));
    CHECK(!strncmp((const char *)glGetString(GL_VERSION), "OpenGL ES 2.0 ", 14));
}

static GLuint shader(GLenum type, const char *source) {
    GLuint made = glCreateShader(type);
    glShaderSource(made, 1, &source, NULL);
    glCompileShader(made);
    return made;
}

/* The position is attribute 1, since attribute 0 is like any other here. */
static GLuint use(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    GLint linked = 0;
    glAttachShader(program, shader(GL_VERTEX_SHADER, vertex));
    glAttachShader(program, shader(GL_FRAGMENT_SHADER, fragment));
    glBindAttribLocation(program, 0, "tint");
    glBindAttribLocation(program, 1, "place");
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    CHECK(linked);
    glUseProgram(program);
    return program;
}

static int is_pixel(int x, int y, const GLubyte expected[3]) {
    GLubyte found[4];
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, found);
    return !memcmp(found, expected, 3);
}

static void draw_square(void) {
    static const GLfixed corners[] = {-65536, -65536, 65536, -65536, -65536, 65536, 65536, 65536};
    glVertexAttribPointer(1, 2, GL_FIXED, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(1);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void attribute_0_has_a_current_value(void) {
    start();
    use("attribute vec4 tint, place; varying lowp vec4 color; void main() { color = tint; gl_Position = place; }",
        "varying lowp vec4 color; void main() { gl_FragColor = color; }");
    GLfloat current[4];
    glVertexAttrib3f(0, 0, 1, 0.2f);
    glGetVertexAttribfv(0, GL_CURRENT_VERTEX_ATTRIB, current);
    CHECK(current[1] == 1 && current[3] == 1);
    draw_square();
    CHECK(is_pixel(4, 4, (GLubyte[]){0, 255, 51}));
    glVertexAttrib3f(0, 1, 0, 0);
    draw_square();
    CHECK(is_pixel(4, 4, (GLubyte[]){255, 0, 0}));
}

static void points_are_sprites_that_shaders_size(void) {
    start();
    use("void main() { gl_PointSize = 4.0; gl_Position = vec4(0, 0, 0, 1); }",
        "precision mediump float; void main() { gl_FragColor = vec4(step(0.5, gl_PointCoord), 1, 1); }");
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_POINTS, 0, 1);
    CHECK(is_pixel(2, 5, (GLubyte[]){0, 0, 255}) && is_pixel(5, 2, (GLubyte[]){255, 255, 255}));
    CHECK(is_pixel(1, 1, (GLubyte[]){0, 0, 0}));
}

static void a_textures_format_follows_its_pixels(void) {
    start();
    use("attribute vec4 place; void main() { gl_Position = place; }",
        "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0.5)) / 5.0; }");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){5, 2, 0});
    draw_square();
    CHECK(is_pixel(4, 4, (GLubyte[]){255, 102, 0}));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 1, 1, 0, GL_LUMINANCE, GL_HALF_FLOAT_OES, (GLushort[]){0x4000});
    draw_square();
    CHECK(is_pixel(4, 4, (GLubyte[]){102, 102, 102}));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA_EXT, 1, 1, 0, GL_BGRA_EXT, GL_UNSIGNED_BYTE, (GLubyte[]){255, 0, 0, 255});
    draw_square();
    CHECK(is_pixel(4, 4, (GLubyte[]){0, 0, 51}));
    REFUSED(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE, "a"), GL_INVALID_OPERATION);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL), GL_INVALID_OPERATION);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 3, 1, GL_RGB, GL_UNSIGNED_BYTE, NULL), GL_INVALID_VALUE);
}

static void what_only_opengl_has_is_refused(void) {
    enum { QUADS = 7, LIGHTING = 0x0B50, CLAMP = 0x2900 };
    start();
    GLuint program = use("void main() { gl_Position = vec4(0); }", "void main() { gl_FragColor = vec4(1); }");
    GLint compiled = 1;
    glGetShaderiv(shader(GL_VERTEX_SHADER, "void main() { gl_Position = gl_Vertex; }"), GL_COMPILE_STATUS, &compiled);
    CHECK(!compiled);
    REFUSED(glAttachShader(program, shader(GL_VERTEX_SHADER, "void other() {}")), GL_INVALID_OPERATION);
    REFUSED(glDrawArrays(QUADS, 0, 4), GL_INVALID_ENUM);
    REFUSED(glEnable(LIGHTING), GL_INVALID_ENUM);
    REFUSED(glEnable(GL_TEXTURE_2D), GL_INVALID_ENUM);
    REFUSED(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, CLAMP), GL_INVALID_ENUM);
    REFUSED(eglGetProcAddress("glLoadIdentity")(), GL_INVALID_OPERATION);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(attribute_0_has_a_current_value);
    RUN_IF_NAMED(points_are_sprites_that_shaders_size);
    RUN_IF_NAMED(a_textures_format_follows_its_pixels);
    RUN_IF_NAMED(what_only_opengl_has_is_refused);
    return 2;
}
