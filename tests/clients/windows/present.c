/* WGL windows on the stand-in for a real display, display.c, whose driver sends them messages and sets their format. */
#include "../display.h"
#include "window.h"

static struct Monitor *display;
static HDC dc;

static void start(void) {
    dc = usual_window(32, 32);
    new_current_context(dc);
}

static void swap(int rgb) {
    clear(rgb);
    CHECK(SwapBuffers(dc) && glGetError() == GL_NO_ERROR);
}

/* The window's thread handles no message between swaps, so only that thread itself can send it one. */
static void a_swap_presents_before_it_returns(void) {
    start();
    int format = GetPixelFormat(dc);
    for (int frame = 1; frame <= 10; frame++) {
        swap(frame % 2 ? RED : GREEN);
        glFinish();
        CHECK(display->presents == frame);
    }
    CHECK(screen_shows(31, 31, GREEN) && GetPixelFormat(dc) == format);
}

static void a_window_comes_back_from_anything(void) {
    start();
    swap(BLUE);
    display->is_minimised = 1;
    for (int frame = 0; frame < 3; frame++) swap(BLUE);
    display->is_minimised = 0;
    swap(RED);
    CHECK(screen_shows(31, 31, RED));

    display->mode_changes = 1;
    swap(GREEN);
    CHECK(screen_shows(31, 31, GREEN));

    display->surface_is_lost = 1;
    swap(WHITE);
    CHECK(screen_shows(31, 31, WHITE) && display->presents == 4);
}

static void flushes_wait_for_no_refresh(void) {
    start();
    glDrawBuffer(GL_FRONT);
    for (int flush = 0; flush < 50; flush++) clear(flush), glFlush();
    clear(GREEN);
    glFlush();
    CHECK(screen_shows(31, 31, GREEN) && display->waits == 0);
}

static void a_game_restarts_its_video(void) {
    for (int restart = 0; restart < 3; restart++) {
        start();
        swap(GREEN);
        /* The picture outlasts the context. The last time, the window goes while its context is current. */
        if (restart < 2) CHECK(wglDeleteContext(wglGetCurrentContext()) && screen_shows(31, 31, GREEN));
        CHECK(DestroyWindow(WindowFromDC(dc)) && !display->swapchains_alive);
    }
}

static void the_adapter_is_one_that_can_present(void) {
    display->has_headless_gpu = 1;
    start();
    CHECK(strstr((const char *)glGetString(GL_RENDERER), "Wired GPU"));
    swap(GREEN);
    CHECK(display->presents == 1);
}

static LRESULT CALLBACK swap_at_any_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_NULL) {
        wglMakeCurrent(dc, wglGetCurrentContext());
        glViewport(0, 0, 32, 32);
        clear(RED);
        SwapBuffers(dc);
    }
    return DefWindowProcA(window, message, first, second);
}

static void a_window_procedure_draws_inside_a_swap(void) {
    start();
    SetWindowLongPtrA(WindowFromDC(dc), GWLP_WNDPROC, (LONG_PTR)swap_at_any_message);
    swap(GREEN);
    CHECK(display->presents == 1 && wglGetCurrentDC() == dc);
    glDrawBuffer(GL_FRONT);
    clear(WHITE);
    glFlush();
    CHECK(display->presents == 2 && gl_pixel(0, 0) == GREEN);
    SetWindowLongPtrA(WindowFromDC(dc), GWLP_WNDPROC, (LONG_PTR)DefWindowProcA);
    CHECK(screen_shows(31, 31, WHITE));
}

static void a_plug_in_draws_as_it_is_loaded(void) {
    CHECK(LoadLibraryA("early.dll"));
    CHECK(screen_shows(31, 15, RED) && screen_shows(31, 16, BLUE));
}

static DWORD WINAPI end_a_deadlock(void *unused) {
    (void)unused;
    Sleep(120000);
    return TerminateProcess(GetCurrentProcess(), 3);
}

int main(int argc, char **argv) {
    CreateThread(NULL, 0, end_a_deadlock, NULL, 0, NULL);
    /* Whoever asks for a library of that name now gets this one. */
    CHECK(display = (void *)GetProcAddress(LoadLibraryA("display\\vulkan-1.dll"), "monitor"));
    RUN_IF_NAMED(a_swap_presents_before_it_returns);
    RUN_IF_NAMED(a_window_comes_back_from_anything);
    RUN_IF_NAMED(flushes_wait_for_no_refresh);
    RUN_IF_NAMED(a_game_restarts_its_video);
    RUN_IF_NAMED(the_adapter_is_one_that_can_present);
    RUN_IF_NAMED(a_window_procedure_draws_inside_a_swap);
    RUN_IF_NAMED(a_plug_in_draws_as_it_is_loaded);
    return 2;
}
