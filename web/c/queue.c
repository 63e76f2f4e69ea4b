#include "queue.h"

#include <stdlib.h>

struct node {
    struct afterglow_event event;
    struct node *next;
};

static struct node *first;
static struct node **end = &first;

void afterglow_post(struct afterglow_event event) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        return;
    *node = (struct node){event, NULL};
    *end = node;
    end = &node->next;
}

bool afterglow_has_events(void) {
    return first;
}

void afterglow_deliver_events(void) {
    while (first) {
        struct node *node = first;
        first = node->next;
        if (!first)
            end = &first;
        node->event.deliver(&node->event);
        free(node);
    }
}
