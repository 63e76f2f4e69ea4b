/* GLUT's shapes, which the driver draws. */
#include "../context.h"
#include "../driver.h"
#include "internal.h"

/* src/shapes.rs */
enum shape { SPHERE, CONE, CYLINDER, TORUS, CUBE, TETRAHEDRON, OCTAHEDRON, DODECAHEDRON, ICOSAHEDRON, TEAPOT };
enum style { SOLID, WIRE };
struct dimensions {
    float lengths[2];
    int counts[2];
};
void afterglow_driver_shape(struct afterglow_context *context, enum shape, enum style, const struct dimensions *);

static void draw(enum shape shape, enum style style, struct dimensions dimensions) {
    if (afterglow_current_context())
        DRIVER(afterglow_driver_shape)(afterglow_current_context(), shape, style, &dimensions);
}

/* Defines a shape's two functions. What follows their parameters makes the dimensions. */
#define SHAPE(Name, shape, parameters, ...)                   \
    void glutSolid##Name parameters {                         \
        draw(shape, SOLID, (struct dimensions){__VA_ARGS__}); \
    }                                                         \
    void glutWire##Name parameters {                          \
        draw(shape, WIRE, (struct dimensions){__VA_ARGS__});  \
    }

SHAPE(Sphere, SPHERE, (double radius, int slices, int stacks), {radius}, {slices, stacks})
SHAPE(Cone, CONE, (double radius, double height, int slices, int stacks), {radius, height}, {slices, stacks})
SHAPE(Cylinder, CYLINDER, (double radius, double height, int slices, int stacks), {radius, height}, {slices, stacks})
SHAPE(Torus, TORUS, (double inner, double outer, int sides, int rings), {inner, outer}, {sides, rings})
SHAPE(Cube, CUBE, (double size), .lengths = {size})
SHAPE(Tetrahedron, TETRAHEDRON, (void), .lengths = {0})
SHAPE(Octahedron, OCTAHEDRON, (void), .lengths = {0})
SHAPE(Dodecahedron, DODECAHEDRON, (void), .lengths = {0})
SHAPE(Icosahedron, ICOSAHEDRON, (void), .lengths = {0})
SHAPE(Teapot, TEAPOT, (double size), .lengths = {size})
