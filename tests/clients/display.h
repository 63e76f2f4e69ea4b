/* The controls and the counters of display.c, a Vulkan loader that behaves as a real display's driver does. */
#include <stdatomic.h>

struct Monitor {
    /* What a test makes happen. */

    /* The window has no size: its images are out of date, and new ones cannot be made. */
    atomic_bool is_minimised;
    /* The window is covered, so no image comes free. */
    atomic_bool is_covered;
    /* The present images go out of date, as at a change of mode. */
    atomic_bool mode_changes;
    /* The present surface is lost for good. */
    atomic_bool surface_is_lost;
    /* The present images are suboptimal, or all images ever are. */
    atomic_bool is_suboptimal, is_always_suboptimal;
    /* No swapchain can be made. */
    atomic_bool refuses;
    /* Making one runs out of memory, at which wgpu gives up the device. */
    atomic_bool lacks_memory;
    /* FIFO is the only present mode. */
    atomic_bool has_only_fifo;
    /* The next refresh does not come until this is cleared. */
    atomic_bool is_frozen;
    /* There is a discrete GPU too, which is wired to no monitor. Set it before the first GL call. */
    atomic_bool has_headless_gpu;
    /* Is called at each acquire, if it is set. */
    void (*_Atomic on_acquire)(void);

    /* What the driver has done. */

    atomic_int swapchains_made, swapchains_alive, presents;
    /* How often an acquire had to wait for a refresh. */
    atomic_int waits;
    /* The most frames that have been queued for the display at once. */
    atomic_int longest_queue;
    /* Whether a thread is waiting for a frozen display. */
    atomic_bool is_waited_for;
    /* The last swapchain's `VkPresentModeKHR` and `VkCompositeAlphaFlagBitsKHR`. */
    atomic_int present_mode, alpha_mode;
};

enum { IMMEDIATE_MODE, MAILBOX_MODE, FIFO_MODE, RELAXED_FIFO_MODE };

extern struct Monitor monitor;
