//! Gives a browser's render pass its set of occlusion queries, which wgpu 31 leaves out of WebGPU's descriptor.
//!
//! wgpu does pass on a set of timestamps, and lets nobody else reach the browser's objects. So the set travels as that
//! one, and for the length of the call `beginRenderPass` is wrapped in a function that moves it to its place.

use js_sys::wasm_bindgen::prelude::*;
use js_sys::{Array, Function, Object, Proxy, Reflect};

const METHOD: &str = "beginRenderPass";
const PLAIN_OBJECTS: &str = "these are WebGPU's own objects, with ordinary properties";

pub(crate) fn begin_render_pass<'a>(
    commands: &'a mut wgpu::CommandEncoder,
    descriptor: &wgpu::RenderPassDescriptor<'_>,
) -> wgpu::RenderPass<'a> {
    let Some(query_set) = descriptor.occlusion_query_set else { return commands.begin_render_pass(descriptor) };
    let carrier = wgpu::RenderPassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: None,
        end_of_pass_write_index: None,
    };

    let prototype = get(&get(&js_sys::global(), "GPUCommandEncoder"), "prototype");
    let original = get(&prototype, METHOD);
    let wrapper = Closure::<dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>>::new(move_set_and_call);
    let handler = Object::new();
    set(&handler, "apply", wrapper.as_ref());

    set(&prototype, METHOD, &Proxy::new(&original, &handler));
    let pass = commands
        .begin_render_pass(&wgpu::RenderPassDescriptor { timestamp_writes: Some(carrier), ..descriptor.clone() });
    set(&prototype, METHOD, &original);
    pass
}

fn move_set_and_call(original: Function, encoder: JsValue, arguments: Array) -> Result<JsValue, JsValue> {
    let descriptor = arguments.get(0);
    set(&descriptor, "occlusionQuerySet", &get(&get(&descriptor, "timestampWrites"), "querySet"));
    set(&descriptor, "timestampWrites", &JsValue::UNDEFINED);
    original.call1(&encoder, &descriptor)
}

fn get(object: &JsValue, property: &str) -> JsValue {
    Reflect::get(object, &property.into()).expect(PLAIN_OBJECTS)
}

fn set(object: &JsValue, property: &str, value: &JsValue) {
    Reflect::set(object, &property.into(), value).expect(PLAIN_OBJECTS);
}
