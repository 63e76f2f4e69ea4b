#include "driver.h"

#include <malloc.h>
#include <stdlib.h>

#include "page.h"

/* `Host` of src/host.rs */
static const struct afterglow_host {
    void *(*memalign)(size_t alignment, size_t size);
    void *(*realloc)(void *block, size_t size);
    void (*free)(void *block);
    void (*suspend)(void);
    void (*resume)(void);
} host = {memalign, realloc, free, afterglow_page_suspend, afterglow_page_resume};

void *afterglow_get_proc_address(const char *name) {
    return afterglow_page_find(&host, name);
}
