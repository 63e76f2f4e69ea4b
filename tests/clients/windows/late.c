/* A game's renderer library, which tidies up as the process ends. */
#include "window.h"

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *reserved) {
    (void)library, (void)reserved;
    if (reason == DLL_PROCESS_DETACH) {
        draw_red_over_blue();
        gl_pixel(0, 0);
        glFinish();
        DestroyWindow(WindowFromDC(wglGetCurrentDC()));
        CHECK(wglDeleteContext(wglGetCurrentContext()));
    }
    return TRUE;
}
