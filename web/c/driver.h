/* The way to the driver, which is another WebAssembly module in the same memory. */
#pragma once

/* The address of the driver's function called `name`, or null. */
void *afterglow_get_proc_address(const char *name);

/* The driver's function of the same name and type as a declared one. It is looked up once. */
#define DRIVER(function)                                   \
    ({                                                     \
        static __typeof__(function) *found;                \
        if (!found)                                        \
            found = afterglow_get_proc_address(#function); \
        found;                                             \
    })
