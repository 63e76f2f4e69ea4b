/* GLUT's fonts. The bitmap ones are the browser's faces of the same names and sizes. The stroke one is the Rust API's. */
#include <math.h>
#include <stdlib.h>

#include "../context.h"
#include "../driver.h"
#include "../page.h"
#include "internal.h"

/* Each glyph's bitmap is a square, with the origin this far from its left and its bottom. */
enum { SIDE = 32, ORIGIN = 7, LEAST_COVERAGE = 100 };

/* In GLUT's units. */
static const float STROKE_HEIGHT = 100, STROKE_LINE = 152.38f, MONO_WIDTH = 104.76f;
/* Ours has one width for all characters, so this is near the mean of GLUT's proportional font. */
static const float ROMAN_WIDTH = 72;

/* src/shapes.rs */
void afterglow_driver_stroke(struct afterglow_context *context, unsigned char character, float width, float height);

/* Their addresses name the fonts. */
void *glutStrokeRoman, *glutStrokeMonoRoman, *glutBitmap9By15, *glutBitmap8By13, *glutBitmapTimesRoman10,
    *glutBitmapTimesRoman24, *glutBitmapHelvetica10, *glutBitmapHelvetica12, *glutBitmapHelvetica18;

struct glyph {
    int advance;
    GLubyte rows[SIDE][SIDE / 8];
};

static struct font {
    void *name;
    const char *css;
    int line_height;
    /* 0 if each glyph has its own. */
    int advance;
    /* Each is drawn when it is first used. */
    struct glyph *glyphs[256];
} fonts[] = {
    {GLUT_BITMAP_8_BY_13, "13px monospace", 14, 8, {0}},
    {GLUT_BITMAP_9_BY_15, "15px monospace", 16, 9, {0}},
    {GLUT_BITMAP_TIMES_ROMAN_10, "11px Times, serif", 14, 0, {0}},
    {GLUT_BITMAP_TIMES_ROMAN_24, "24px Times, serif", 29, 0, {0}},
    {GLUT_BITMAP_HELVETICA_10, "10px Helvetica, Arial, sans-serif", 14, 0, {0}},
    {GLUT_BITMAP_HELVETICA_12, "12px Helvetica, Arial, sans-serif", 16, 0, {0}},
    {GLUT_BITMAP_HELVETICA_18, "18px Helvetica, Arial, sans-serif", 23, 0, {0}},
};

static struct font *find_font(void *name) {
    for (size_t index = 0; index < sizeof fonts / sizeof *fonts; index++)
        if (fonts[index].name == name)
            return &fonts[index];
    return NULL;
}

static struct glyph *draw_glyph(const struct font *font, int character) {
    struct glyph *glyph = calloc(1, sizeof *glyph);
    if (!glyph)
        return NULL;
    unsigned char coverage[SIDE][SIDE];
    int advance = afterglow_page_draw_glyph(font->css, character, SIDE, ORIGIN, *coverage);
    glyph->advance = font->advance ? font->advance : advance;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (coverage[SIDE - 1 - y][x] >= LEAST_COVERAGE)
                glyph->rows[y][x / 8] |= 0x80 >> x % 8;
    return glyph;
}

/* Null if the font lacks it. */
static const struct glyph *find_glyph(void *name, int character) {
    struct font *font = find_font(name);
    if (!font || character < ' ' || character > 255)
        return NULL;
    if (!font->glyphs[character])
        font->glyphs[character] = draw_glyph(font, character);
    return font->glyphs[character];
}

void glutBitmapCharacter(void *font, int character) {
    const struct glyph *glyph = find_glyph(font, character);
    if (!glyph)
        return;
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_FALSE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBitmap(SIDE, SIDE, ORIGIN, ORIGIN, glyph->advance, 0, *glyph->rows);
    glPopClientAttrib();
}

int glutBitmapWidth(void *font, int character) {
    const struct glyph *glyph = find_glyph(font, character);
    return glyph ? glyph->advance : 0;
}

int glutBitmapHeight(void *font) {
    return find_font(font) ? find_font(font)->line_height : 0;
}

void glutBitmapString(void *font, const unsigned char *text) {
    for (int x = 0; *text; text++) {
        if (*text == '\n') {
            glBitmap(0, 0, 0, 0, -x, -glutBitmapHeight(font), NULL);
            x = 0;
        }
        glutBitmapCharacter(font, *text);
        x += glutBitmapWidth(font, *text);
    }
}

static float stroke_width(void *font, int character) {
    if (character < ' ' || character > '~')
        return 0;
    return font == GLUT_STROKE_MONO_ROMAN ? MONO_WIDTH : ROMAN_WIDTH;
}

void glutStrokeCharacter(void *font, int character) {
    float width = stroke_width(font, character);
    if (width > 0 && afterglow_current_context())
        DRIVER(afterglow_driver_stroke)(afterglow_current_context(), character, width, STROKE_HEIGHT);
}

int glutStrokeWidth(void *font, int character) {
    return lroundf(stroke_width(font, character));
}

void glutStrokeString(void *font, const unsigned char *text) {
    for (float x = 0; *text; text++) {
        if (*text == '\n') {
            glTranslatef(-x, -STROKE_LINE, 0);
            x = 0;
        }
        glutStrokeCharacter(font, *text);
        x += stroke_width(font, *text);
    }
}

static int longest_line(void *font, const unsigned char *text, int (*width_of)(void *font, int character)) {
    int longest = 0;
    for (int width = 0; *text; text++) {
        width = *text == '\n' ? 0 : width + width_of(font, *text);
        if (width > longest)
            longest = width;
    }
    return longest;
}

int glutBitmapLength(void *font, const unsigned char *text) {
    return longest_line(font, text, glutBitmapWidth);
}

int glutStrokeLength(void *font, const unsigned char *text) {
    return longest_line(font, text, glutStrokeWidth);
}
