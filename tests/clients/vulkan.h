/* How a client makes the GPU of vulkan.c fail. */
#include <stdatomic.h>

/* The bytes that are left. */
extern atomic_llong gpu_room;

/* Loses every device that is open. Those that are opened afterwards work. */
void gpu_reset(void);
/* While these are set, every submission or every wait resets the GPU. */
extern atomic_bool gpu_refuses_work, gpu_hangs;
/* The next submission runs out of memory, at which wgpu gives the device up, although it still works. */
extern atomic_bool gpu_fails_one_submission;
/* The driver's compiler fails at the next pipeline, and wgpu gives the device up at that too. */
extern atomic_bool gpu_refuses_one_pipeline;
/* While this is set no device can be opened, as when the driver is being updated. */
extern atomic_bool gpu_is_missing;
/* Unless it is 0, the longest side of a texture on the adapters that are found from now on. */
extern atomic_int gpu_texture_size;

/* The attempts to open a device so far, and the devices that are open now. */
extern atomic_int gpu_openings, gpu_devices;
