/* Controls: plain Direct3D 12, with no Afterglow and no wgpu. Each case shows something that Wine lacks, and that
 * tests/dx12/expected/ blames on it. So a case fails once Wine has been mended. */
#define COBJMACROS
#define INITGUID
#include <windows.h>

#include <d3d12.h>
#include <d3dcompiler.h>

#include "../check.h"

#define MUST(...) CHECK(SUCCEEDED((__VA_ARGS__)))
#define ASK(device, feature, data) MUST(ID3D12Device_CheckFeatureSupport(device, feature, &data, sizeof data))

static ID3D12Device *open_device(void) {
    void *device;
    MUST(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, &device));
    return device;
}

/* Feature level 11 requires the flag of this format, and wgpu offers multisampling only with it. */
static void depth_is_not_said_to_be_multisampled(void) {
    ID3D12Device *device = open_device();
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels = {.Format = DXGI_FORMAT_D24_UNORM_S8_UINT, .SampleCount = 4};
    ASK(device, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, levels);
    CHECK(levels.NumQualityLevels > 0);
    D3D12_FEATURE_DATA_FORMAT_SUPPORT support = {.Format = DXGI_FORMAT_D24_UNORM_S8_UINT};
    ASK(device, D3D12_FEATURE_FORMAT_SUPPORT, support);
    CHECK(support.Support1 & D3D12_FORMAT_SUPPORT1_DEPTH_STENCIL);
    CHECK(!(support.Support1 & D3D12_FORMAT_SUPPORT1_MULTISAMPLE_RENDERTARGET));
    ID3D12Device_Release(device);
}

static ID3D12Resource *new_resource(ID3D12Device *device, D3D12_HEAP_TYPE heap, D3D12_RESOURCE_DESC shape, D3D12_RESOURCE_STATES state) {
    void *resource;
    shape.Height = shape.DepthOrArraySize = shape.MipLevels = shape.SampleDesc.Count = 1;
    MUST(ID3D12Device_CreateCommittedResource(device, &(D3D12_HEAP_PROPERTIES){.Type = heap}, 0, &shape, state, NULL, &IID_ID3D12Resource, &resource));
    return resource;
}

/* A pipeline that covers a 16-bit depth buffer with a depth of 0 and `bias`. */
static ID3D12PipelineState *new_pipeline(ID3D12Device *device, ID3D12RootSignature *signature, int bias) {
    static const char source[] = "float4 main(uint n : SV_VertexID) : SV_Position { return float4(n == 1 ? 3 : -1, n == 2 ? 3 : -1, 0, 1); }";
    ID3DBlob *code;
    MUST(D3DCompile(source, sizeof source - 1, NULL, NULL, NULL, "main", "vs_5_0", 0, 0, &code, &(ID3DBlob *){NULL}));
    D3D12_GRAPHICS_PIPELINE_STATE_DESC description = {
        .pRootSignature = signature,
        .VS = {ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code)},
        .SampleMask = ~0u,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID, .CullMode = D3D12_CULL_MODE_NONE, .DepthBias = bias, .DepthClipEnable = TRUE},
        .DepthStencilState = {.DepthEnable = TRUE, .DepthWriteMask = D3D12_DEPTH_WRITE_MASK_ALL, .DepthFunc = D3D12_COMPARISON_FUNC_ALWAYS},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .DSVFormat = DXGI_FORMAT_D16_UNORM,
        .SampleDesc.Count = 1,
    };
    void *pipeline;
    MUST(ID3D12Device_CreateGraphicsPipelineState(device, &description, &IID_ID3D12PipelineState, &pipeline));
    return pipeline;
}

static void submit_and_wait(ID3D12Device *device, ID3D12GraphicsCommandList *list) {
    ID3D12CommandQueue *queue;
    ID3D12Fence *fence;
    MUST(ID3D12Device_CreateCommandQueue(device, &(D3D12_COMMAND_QUEUE_DESC){0}, &IID_ID3D12CommandQueue, (void **)&queue));
    MUST(ID3D12Device_CreateFence(device, 0, 0, &IID_ID3D12Fence, (void **)&fence));
    MUST(ID3D12GraphicsCommandList_Close(list));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&list);
    MUST(ID3D12CommandQueue_Signal(queue, fence, 1));
    MUST(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL));
}

/* Direct3D makes a unit of bias one step of the buffer. Wine passes it on to lavapipe, where it is two. */
static void a_unit_of_depth_bias_is_two_steps(void) {
    enum { BIAS = 100, PITCH = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT };
    ID3D12Device *device = open_device();
    D3D12_RESOURCE_DESC texture = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D, .Width = 1, .Format = DXGI_FORMAT_D16_UNORM,
                                   .Flags = D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL};
    D3D12_RESOURCE_DESC buffer = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER, .Width = PITCH, .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    ID3D12Resource *depth = new_resource(device, D3D12_HEAP_TYPE_DEFAULT, texture, D3D12_RESOURCE_STATE_DEPTH_WRITE);
    ID3D12Resource *copy = new_resource(device, D3D12_HEAP_TYPE_READBACK, buffer, D3D12_RESOURCE_STATE_COPY_DEST);

    ID3D12DescriptorHeap *heap;
    D3D12_DESCRIPTOR_HEAP_DESC one_view = {.Type = D3D12_DESCRIPTOR_HEAP_TYPE_DSV, .NumDescriptors = 1};
    MUST(ID3D12Device_CreateDescriptorHeap(device, &one_view, &IID_ID3D12DescriptorHeap, (void **)&heap));
    D3D12_CPU_DESCRIPTOR_HANDLE view;
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &view);
    ID3D12Device_CreateDepthStencilView(device, depth, NULL, view);

    ID3DBlob *empty;
    ID3D12RootSignature *signature;
    MUST(D3D12SerializeRootSignature(&(D3D12_ROOT_SIGNATURE_DESC){0}, D3D_ROOT_SIGNATURE_VERSION_1, &empty, NULL));
    MUST(ID3D12Device_CreateRootSignature(device, 0, ID3D10Blob_GetBufferPointer(empty), ID3D10Blob_GetBufferSize(empty),
                                          &IID_ID3D12RootSignature, (void **)&signature));

    ID3D12CommandAllocator *allocator;
    ID3D12GraphicsCommandList *list;
    MUST(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT, &IID_ID3D12CommandAllocator, (void **)&allocator));
    MUST(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, new_pipeline(device, signature, BIAS),
                                        &IID_ID3D12GraphicsCommandList, (void **)&list));
    ID3D12GraphicsCommandList_SetGraphicsRootSignature(list, signature);
    ID3D12GraphicsCommandList_OMSetRenderTargets(list, 0, NULL, FALSE, &view);
    ID3D12GraphicsCommandList_RSSetViewports(list, 1, (&(D3D12_VIEWPORT){0, 0, 1, 1, 0, 1}));
    ID3D12GraphicsCommandList_RSSetScissorRects(list, 1, (&(D3D12_RECT){0, 0, 1, 1}));
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D12GraphicsCommandList_DrawInstanced(list, 3, 1, 0, 0);
    D3D12_RESOURCE_BARRIER drawn = {.Transition = {depth, 0, D3D12_RESOURCE_STATE_DEPTH_WRITE, D3D12_RESOURCE_STATE_COPY_SOURCE}};
    ID3D12GraphicsCommandList_ResourceBarrier(list, 1, &drawn);
    D3D12_TEXTURE_COPY_LOCATION from = {.pResource = depth, .Type = D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    D3D12_TEXTURE_COPY_LOCATION to = {.pResource = copy, .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
                                      .PlacedFootprint.Footprint = {DXGI_FORMAT_D16_UNORM, 1, 1, 1, PITCH}};
    ID3D12GraphicsCommandList_CopyTextureRegion(list, &to, 0, 0, 0, &from, NULL);
    submit_and_wait(device, list);

    UINT16 *steps;
    MUST(ID3D12Resource_Map(copy, 0, NULL, (void **)&steps));
    CHECK(*steps == 2 * BIAS);
}

/* It is all that DXC compiles to. */
static void there_is_no_shader_model_6(void) {
    D3D12_FEATURE_DATA_SHADER_MODEL model = {D3D_SHADER_MODEL_6_0};
    ID3D12Device *device = open_device();
    ASK(device, D3D12_FEATURE_SHADER_MODEL, model);
    CHECK(model.HighestShaderModel < D3D_SHADER_MODEL_6_0);
    ID3D12Device_Release(device);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(depth_is_not_said_to_be_multisampled);
    RUN_IF_NAMED(a_unit_of_depth_bias_is_two_steps);
    RUN_IF_NAMED(there_is_no_shader_model_6);
    return 2;
}
