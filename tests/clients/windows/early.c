/* A plug-in that opens a window and draws in `DllMain`, while Windows lets no new thread start. */
#include "window.h"

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *reserved) {
    (void)library, (void)reserved;
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    HDC dc = usual_window(32, 32);
    new_current_context(dc);

    const char *source = "void main() { gl_FragColor = gl_Color; }";
    GLuint shader = EXTENSION(PFNGLCREATESHADERPROC, "glCreateShader")(GL_FRAGMENT_SHADER);
    GLuint program = EXTENSION(PFNGLCREATEPROGRAMPROC, "glCreateProgram")();
    EXTENSION(PFNGLSHADERSOURCEPROC, "glShaderSource")(shader, 1, &source, NULL);
    EXTENSION(PFNGLCOMPILESHADERPROC, "glCompileShader")(shader);
    EXTENSION(PFNGLATTACHSHADERPROC, "glAttachShader")(program, shader);
    EXTENSION(PFNGLLINKPROGRAMPROC, "glLinkProgram")(program);
    EXTENSION(PFNGLUSEPROGRAMPROC, "glUseProgram")(program);
    for (int frame = 0; frame < 3; frame++) {
        draw_red_over_blue();
        glFlush();
        CHECK(gl_pixel(0, 31) == RED && SwapBuffers(dc));
    }
    CHECK(glGetError() == GL_NO_ERROR && wglDeleteContext(wglGetCurrentContext()));
    return TRUE;
}
