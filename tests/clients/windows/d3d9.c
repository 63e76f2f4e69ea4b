/* Draws a cell for each of many texture stage states and shaders with Direct3D 9, and saves the picture. Wine turns
 * that into OpenGL, by a path that depends on the extensions that are listed.
 *
 *     d3d9 stages|shaders FILE.ppm */
#define COBJMACROS
#include <d3d9.h>
#include <d3dx9shader.h>

#include "../check.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define MUST(call) CHECK(SUCCEEDED(call))
#define STAGE(stage, name, value) MUST(IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_##name, value))

enum { CELL = 32, COLUMNS = 8, SIDE = CELL * COLUMNS, TEXELS = 8 };

static IDirect3DDevice9 *device;

typedef struct {
    float position[3];
    D3DCOLOR diffuse, specular;
    float coordinates[2][2];
} Vertex;

static void open_device(void) {
    HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, SIDE, SIDE, NULL, NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferFormat = D3DFMT_X8R8G8B8,
        .SwapEffect = D3DSWAPEFFECT_DISCARD,
        .Windowed = TRUE,
        .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER,
    };
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    CHECK(window && direct3d);
    DWORD flags = D3DCREATE_HARDWARE_VERTEXPROCESSING;
    MUST(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window, flags, &parameters, &device));
    MUST(IDirect3DDevice9_SetRenderState(device, D3DRS_LIGHTING, FALSE));
    MUST(IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, D3DCULL_NONE));
    MUST(IDirect3DDevice9_SetRenderState(device, D3DRS_TEXTUREFACTOR, 0x60E04090));
    MUST(IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_SPECULAR | D3DFVF_TEX2));
    MUST(IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, 0xFF202020, 1, 0));
}

/* Gives a stage a filtered texture whose bytes follow from `seed`. */
static void set_texture(DWORD stage, D3DFORMAT format, int seed) {
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT texels;
    MUST(IDirect3DDevice9_CreateTexture(device, TEXELS, TEXELS, 1, 0, format, D3DPOOL_MANAGED, &texture, NULL));
    MUST(IDirect3DTexture9_LockRect(texture, 0, &texels, NULL, 0));
    for (int i = 0; i < TEXELS * texels.Pitch; i++) ((BYTE *)texels.pBits)[i] = seed * i * i / 7 + 31 * i;
    MUST(IDirect3DTexture9_UnlockRect(texture, 0));
    MUST(IDirect3DDevice9_SetTexture(device, stage, (IDirect3DBaseTexture9 *)texture));
    MUST(IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR));
    MUST(IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MINFILTER, D3DTEXF_LINEAR));
}

/* Fills the next cell. */
static void draw_cell(void) {
    static const Vertex corners[] = {
        {{-0.9, -0.9, 0.5}, 0x20FF8000, 0xFF004080, {{0, 0}, {1, 0}}},
        {{0.9, -0.9, 0.5}, 0xFF40C0FF, 0xFF802000, {{1, 0}, {1, 1}}},
        {{-0.9, 0.9, 0.5}, 0x90C0FF40, 0xFF008020, {{0, 1}, {0, 0}}},
        {{0.9, 0.9, 0.5}, 0xD0602090, 0xFF404040, {{1, 1}, {0, 1}}},
    };
    static int cell;
    D3DVIEWPORT9 viewport = {cell % COLUMNS * CELL, cell / COLUMNS * CELL, CELL, CELL, 0, 1};
    cell++;
    MUST(IDirect3DDevice9_SetViewport(device, &viewport));
    MUST(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners));
}

static DWORD bits_of(float number) {
    DWORD bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void draw_bump_maps(void) {
    set_texture(0, D3DFMT_X8L8V8U8, 5);
    STAGE(0, COLOROP, D3DTOP_BUMPENVMAP);
    STAGE(1, COLOROP, D3DTOP_SELECTARG1);
    STAGE(1, COLORARG1, D3DTA_TEXTURE);
    /* These are symmetric. Wine gives the matrix row by row, as NVIDIA's driver takes it and the specification does
     * not. */
    static const float matrices[][4] = {{0.1, 0, 0, 0}, {0, 0.1, 0.1, 0}, {0.2, -0.05, -0.05, -0.1}};
    for (int i = 0; i < COUNT(matrices); i++) {
        for (int element = 0; element < 4; element++) STAGE(0, BUMPENVMAT00 + element, bits_of(matrices[i][element]));
        draw_cell();
    }
}

static void draw_stages(void) {
    static const D3DTEXTUREOP operations[] = {
        D3DTOP_SELECTARG1,
        D3DTOP_MODULATE,
        D3DTOP_MODULATE2X,
        D3DTOP_MODULATE4X,
        D3DTOP_ADD,
        D3DTOP_ADDSIGNED,
        D3DTOP_ADDSIGNED2X,
        D3DTOP_SUBTRACT,
        D3DTOP_ADDSMOOTH,
        D3DTOP_BLENDDIFFUSEALPHA,
        D3DTOP_BLENDTEXTUREALPHA,
        D3DTOP_BLENDFACTORALPHA,
        D3DTOP_BLENDTEXTUREALPHAPM,
        D3DTOP_BLENDCURRENTALPHA,
        D3DTOP_MODULATEALPHA_ADDCOLOR,
        D3DTOP_MODULATECOLOR_ADDALPHA,
        D3DTOP_MODULATEINVALPHA_ADDCOLOR,
        D3DTOP_DOTPRODUCT3,
        D3DTOP_MULTIPLYADD,
        D3DTOP_LERP,
    };
    static const DWORD arguments[] = {D3DTA_CURRENT, D3DTA_TFACTOR | D3DTA_COMPLEMENT,
                                      D3DTA_DIFFUSE | D3DTA_ALPHAREPLICATE};
    STAGE(1, COLORARG0, D3DTA_DIFFUSE);
    STAGE(1, ALPHAOP, D3DTOP_MODULATE);
    /* Wine 8 gives a unit its texture shader only if the stage's operation changes after its texture has been used. */
    STAGE(0, COLOROP, D3DTOP_ADD);
    STAGE(1, COLOROP, D3DTOP_ADD);
    draw_cell();
    MUST(IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, 0xFF202020, 1, 0));
    STAGE(0, COLOROP, D3DTOP_MODULATE);
    for (int argument = 0; argument < COUNT(arguments); argument++) {
        for (int operation = 0; operation < COUNT(operations); operation++) {
            /* With combiners, Wine forgets the complement in these two. */
            int is_signed = operations[operation] == D3DTOP_SUBTRACT || operations[operation] == D3DTOP_DOTPRODUCT3;
            if (is_signed && arguments[argument] & D3DTA_COMPLEMENT) continue;
            STAGE(1, COLOROP, operations[operation]);
            STAGE(1, COLORARG2, arguments[argument]);
            draw_cell();
        }
    }
    draw_bump_maps();
}

static const DWORD *assemble(const char *start, const char *body) {
    char text[1024];
    ID3DXBuffer *code, *messages = NULL;
    snprintf(text, sizeof text, "%s%s", start, body);
    HRESULT result = D3DXAssembleShader(text, strlen(text), NULL, NULL, 0, &code, &messages);
    if (FAILED(result) && messages) fputs(messages->lpVtbl->GetBufferPointer(messages), stderr);
    MUST(result);
    return code->lpVtbl->GetBufferPointer(code);
}

static void draw_shaders(void) {
    static const char vertex_start[] =
        "vs_3_0\n dcl_position v0\n dcl_color0 v1\n dcl_texcoord0 v2\n dcl_position o0\n dcl_texcoord0 o1\n "
        "dcl_texcoord1 o2\n"
        "def c0, 0.5, 0.25, 0.125, 1\n def c1, 0.1, 0, 0.05, 0\n def c2, 0, 0.2, 0, 0\n defi i0, 2, 1, 1, 0\n"
        "mov o0, v0\n mov o1, v2\n mov r0, v1\n";
    static const char *const vertex_bodies[] = {
        "mov o2, r0\n",
        "loop aL, i0\n add r0, r0, c0[aL]\n endloop\n mov o2, r0\n",
        "rep i0\n break_gt r0.x, c0.x\n add r0, r0, c0.y\n endrep\n mov o2, r0\n",
        "if_lt v0.x, v0.y\n mov r0, r0.zyxw\n else\n mul r0, r0, r0\n endif\n mov o2, r0\n",
        "add r1, v2, v2\n mova a0.xy, r1\n add o2, r0, c0[a0.y]\n",
        "sincos r1.xy, v0.x\n sgn r0, v0, r2, r3\n mad_sat o2, r0_abs, r1.xyxy, c1\n",

    };
    static const char pixel_start[] =
        "ps_3_0\n dcl_texcoord0 v0\n dcl_texcoord1 v1\n  dcl_2d s0\n"
        "def c0, 0.5, 0.25, 0.125, 1\n def c1, 16, 0.0625, 0, 0\n defi i0, 3, 0, 1, 0\n mov r0, v1\n";
    static const char *const pixel_bodies[] = {
        "mov oC0, r0\n",
        "texld r1, v0, s0\n lrp oC0, c0.x, r0, r1\n",
        "mul r1, v0, v0\n dsx r2, r1\n dsy r3, r1\n add r2, r2_abs, r3_abs\n mad oC0, r2, c1.x, r0.z\n",
        "if_gt v0.x, c0.x\n mov r0, r0.yzxw\n else\n texldl r0, v0.xyzz, s0\n endif\n mov oC0, r0\n",
        "rep i0\n break_gt r0.y, v0.y\n add r0, r0, c0.z\n endrep\n mov oC0, r0\n",
        "nrm r1.xyz, r0\n dp2add r1.w, v0, r0, c0.z\n mul oC0, r1, r1.w\n",
        "mul r1, v0.xyxy, c1.x\n frc r1, r1\n mul oC0, r1, r0\n",
        "sub r1, v0.xyxy, c0.y\n texkill r1\n texldd r1, v0, s0, c1.z, c1.z\n mul oC0, r0, r1\n",
    };
    for (int vertex = 0; vertex < COUNT(vertex_bodies); vertex++) {
        IDirect3DVertexShader9 *vertex_shader;
        MUST(
            IDirect3DDevice9_CreateVertexShader(device, assemble(vertex_start, vertex_bodies[vertex]), &vertex_shader));
        MUST(IDirect3DDevice9_SetVertexShader(device, vertex_shader));
        for (int pixel = 0; pixel < COUNT(pixel_bodies); pixel++) {
            IDirect3DPixelShader9 *pixel_shader;
            MUST(IDirect3DDevice9_CreatePixelShader(device, assemble(pixel_start, pixel_bodies[pixel]), &pixel_shader));
            MUST(IDirect3DDevice9_SetPixelShader(device, pixel_shader));
            draw_cell();
        }
    }
}

static void save(const char *path) {
    IDirect3DSurface9 *surface;
    D3DLOCKED_RECT pixels;
    MUST(IDirect3DDevice9_GetRenderTarget(device, 0, &surface));
    MUST(IDirect3DSurface9_LockRect(surface, &pixels, NULL, D3DLOCK_READONLY));
    FILE *file = fopen(path, "wb");
    CHECK(file);
    fprintf(file, "P6\n%d %d\n255\n", SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const BYTE *bgra = (BYTE *)pixels.pBits + i / SIDE * pixels.Pitch + i % SIDE * 4;
        fwrite((BYTE[]){bgra[2], bgra[1], bgra[0]}, 1, 3, file);
    }
    CHECK(!fclose(file));
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    open_device();
    set_texture(0, D3DFMT_A8R8G8B8, 3);
    set_texture(1, D3DFMT_A8R8G8B8, 11);
    MUST(IDirect3DDevice9_BeginScene(device));
    if (!strcmp(argv[1], "stages")) draw_stages();
    else draw_shaders();
    MUST(IDirect3DDevice9_EndScene(device));
    save(argv[2]);
}
