/* afterglow.h on Wayland: fills the screen after a resize, and has Weston save it in the working directory. */
#include "check.h"
#include "wayland.h"
#include <afterglow.h>

int main(void) {
    struct wl_surface *surface = open_surface();
    afterglow_context *context = afterglow_create_wayland(display, surface, 16, 16, NULL);
    CHECK(context && afterglow_make_current(context));
    check_renderer();
    clear(GREEN);
    CHECK(afterglow_swap_buffers(context) && afterglow_resize(context, 64, 48));

    glViewport(0, 0, 64, 48);
    draw_red_over_blue();
    CHECK(afterglow_swap_buffers(context));
    glFinish();
    wl_display_roundtrip(display);
    CHECK(system("weston-screenshooter") == 0 && afterglow_destroy(context));
    wl_display_disconnect(display);
}
