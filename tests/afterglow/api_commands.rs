//! The commands of the safe API that do more than pass their arguments on.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc;

use afterglow::*;

use crate::api::{BLUE, GREEN, RED, WHITE, context, pixels, take_error};

const RGBA: PixelFormat = PixelFormat::Rgba;
const BYTES: PixelType = PixelType::UnsignedByte;
const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

#[test]
fn client_arrays_outlive_their_slices_and_ignore_bound_buffers() {
    let gl = context();
    gl.bind_buffer(BufferTarget::Array, 5);
    gl.bind_buffer(BufferTarget::ElementArray, 6);
    let mut colors = vec![GREEN; 4];
    gl.vertex_pointer_slice(&SQUARE);
    gl.color_pointer_slice(&colors);
    colors.fill(RED);
    drop(colors);
    gl.enable_client_state(ClientArray::Vertex);
    gl.enable_client_state(ClientArray::Color);
    gl.push_client_attrib(ClientAttribMask::VERTEX_ARRAY);

    gl.interleaved_arrays_slice(InterleavedFormat::C3fV3f, 0, &SQUARE.map(|[x, y]| [0.0, 0.0, 1.0, x, y, 0.0f32]));
    gl.multi_draw_elements_slice(Primitive::Triangles, &[&[0u8, 1, 2], &[2, 3, 0]]);
    assert_eq!(pixels(&gl), [BLUE; 4]);
    gl.pop_client_attrib();
    gl.draw_elements_slice(Primitive::Quads, &[0u32, 1, 2, 3]);
    assert_eq!(pixels(&gl), [GREEN; 4]);

    let names =
        [StateName::ArrayBufferBinding, StateName::ElementArrayBufferBinding, StateName::VertexArrayBufferBinding];
    assert_eq!(names.map(|name| gl.get(name).uint()), [5, 6, 0]);
    gl.draw_elements_slice(Primitive::Triangles, &[0u32, 1, u32::MAX]);
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidOperation);
}

#[test]
fn a_mapping_is_written_back_and_survives_its_buffer() {
    let (gl, target, mut read) = (context(), BufferTarget::Array, [0; 4]);
    gl.bind_buffer(target, 1);
    gl.buffer_data(target, &[1, 2, 3, 4], BufferUsage::DynamicDraw);
    let mut mapping = gl.map_buffer_range(target, 1, 2, MapFlags::READ | MapFlags::WRITE).unwrap();
    assert_eq!(*mapping, [2, 3]);
    mapping[1] = 9;
    assert!(gl.map_buffer(target, BufferAccess::ReadOnly).is_none());
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidOperation);
    gl.bind_buffer(target, 2);
    gl.unmap_buffer(mapping);
    gl.bind_buffer(target, 1);
    gl.map_buffer(target, BufferAccess::ReadOnly).unwrap().fill(0);
    gl.get_buffer_sub_data(target, 0, &mut read);
    assert_eq!(read, [1, 2, 9, 4]);

    // glow can end a mapping behind its back. The next one is then another's, though it has the same range.
    let ended = gl.map_buffer(target, BufferAccess::ReadOnly).unwrap();
    // SAFETY: the context is current, and a buffer is bound to the target.
    unsafe { glow::HasContext::unmap_buffer(&gl.glow(), glow::ARRAY_BUFFER) };
    let next = gl.map_buffer(target, BufferAccess::ReadOnly).unwrap();
    drop(ended);
    assert!(gl.get_buffer_parameter(target, BufferParameterName::Mapped).boolean());
    drop(next);

    let mut stale = gl.map_buffer(target, BufferAccess::ReadWrite).unwrap();
    gl.buffer_data(target, &[7; 4], BufferUsage::DynamicDraw);
    stale.fill(0);
    let mut last = gl.map_buffer(target, BufferAccess::ReadWrite).unwrap();
    drop(stale);
    assert!(gl.get_buffer_parameter(target, BufferParameterName::Mapped).boolean());
    gl.get_error().unwrap();
    gl.delete_buffers(&[1]);
    drop(gl);
    last[0] += 1;
    assert_eq!(*last, [8, 7, 7, 7]);
}

#[test]
fn pixels_pass_through_slices_and_pixel_buffers() {
    let (gl, volume) = (context(), ImageTarget::Texture3d);
    for target in [BufferTarget::PixelUnpack, BufferTarget::PixelPack] {
        gl.bind_buffer(target, 1);
    }
    gl.buffer_data(BufferTarget::PixelUnpack, [RED, GREEN, BLUE].as_flattened(), BufferUsage::StreamDraw);
    gl.tex_image(volume, 0, InternalFormat::Rgba8, [1, 1, 3], 0, RGBA, BYTES, Null);
    gl.tex_sub_image(volume, 0, [0, 0, 1], [1, 1, 2], RGBA, BYTES, BufferOffset(4));
    gl.tex_sub_image(volume, 0, [0; 3], [1; 3], RGBA, PixelType::Float, &[1.0f32; 4]);
    let mut texels = [[0u8; 4]; 3];
    gl.get_tex_image(volume, 0, RGBA, BYTES, &mut texels);
    assert_eq!(texels, [WHITE, GREEN, BLUE]);
    assert_eq!(gl.get_tex_level_parameter(volume, 0, TexLevelParameterName::Depth).int(), 3);

    gl.draw_pixels([2, 2], RGBA, BYTES, &vec![RED, GREEN, BLUE, WHITE]);
    gl.copy_pixels([1, 1], [1, 1], CopyType::Color);
    assert_eq!(pixels(&gl), [BLUE, WHITE, WHITE, GREEN]);
    gl.read_pixels_into([0, 1], [2, 1], RGBA, BYTES, BufferOffset(4));
    gl.get_buffer_sub_data(BufferTarget::PixelPack, 0, texels.as_flattened_mut());
    assert_eq!(texels, [RED, BLUE, WHITE]);

    let (red_block, mut block) = ([0x00u8, 0xf8, 0, 0, 0, 0, 0, 0], [0u8; 8]);
    gl.compressed_tex_image(ImageTarget::Texture2d, 0, InternalFormat::CompressedRgbS3tcDxt1, [4, 4], 8, &red_block);
    gl.get_compressed_tex_image(ImageTarget::Texture2d, 0, &mut block);
    assert_eq!(block, red_block);
    let mut entries = [0u16; 2];
    gl.pixel_map(PixelMap::RToR, 2, PixelMapType::Float, &[1.0f32, 0.0]);
    gl.get_pixel_map(PixelMap::RToR, PixelMapType::UnsignedShort, &mut entries);
    assert_eq!(entries, [u16::MAX, 0]);
    gl.get_error().unwrap();
}

#[test]
fn what_c_could_not_pass_or_would_overrun_is_refused() {
    let gl = context();
    gl.tex_image(ImageTarget::Texture2d, 0, InternalFormat::Rgba8, [2, 2], 0, RGBA, BYTES, Null);
    let refuses = |code, command: &dyn Fn()| {
        command();
        let (actual, message) = take_error(&gl);
        assert_eq!(actual, code, "{message}");
    };
    use ErrorCode::{InvalidOperation, InvalidValue};
    refuses(InvalidValue, &|| gl.draw_arrays(Primitive::Points, usize::MAX, 2));
    refuses(InvalidValue, &|| gl.multi_draw_arrays(Primitive::Points, &[(usize::MAX, 2)]));
    refuses(InvalidValue, &|| gl.array_element(usize::MAX));
    refuses(InvalidValue, &|| gl.copy_pixels([0, 0], [u32::MAX; 2], CopyType::Color));
    refuses(InvalidValue, &|| gl.renderbuffer_storage(InternalFormat::Rgba8, [u32::MAX, 1]));
    refuses(InvalidValue, &|| gl.map2(MapTarget::Map2Vertex3, [0.0, 1.0], [0.0, 1.0], 0, &[[0.0; 3]]));
    refuses(InvalidValue, &|| gl.map1(MapTarget::Map1Vertex4, [0.0, 1.0], &[[0.0; 3]]));
    refuses(InvalidValue, &|| gl.bind_attrib_location(gl.create_program(), 1, "a\0b"));
    refuses(InvalidOperation, &|| gl.polygon_stipple(&[0u8; 127]));
    refuses(InvalidOperation, &|| gl.bitmap([8, 8], [0.0; 2], [0.0; 2], &[0u8; 8]));
    refuses(InvalidOperation, &|| gl.pixel_map(PixelMap::RToR, 4, PixelMapType::Float, &[0f32; 3]));
    refuses(InvalidOperation, &|| gl.get_tex_image(ImageTarget::Texture2d, 0, RGBA, BYTES, &mut [0u8; 15]));
    // With no buffer bound, an offset must not be taken for an address.
    let address = SQUARE.as_ptr().addr();
    refuses(InvalidOperation, &|| gl.draw_pixels([1, 1], RGBA, BYTES, BufferOffset(address)));
    refuses(InvalidOperation, &|| gl.read_pixels_into([0, 0], [1, 1], RGBA, BYTES, BufferOffset(address)));
    refuses(InvalidOperation, &|| gl.draw_elements(Primitive::Points, 1, IndexType::UnsignedByte, address));
}

#[test]
fn framebuffer_objects_blit_and_count() {
    let (gl, target) = (context(), FramebufferTarget::Framebuffer);
    gl.bind_renderbuffer_ext(1);
    gl.renderbuffer_storage_multisample(0, InternalFormat::Rgba8, [2, 1]);
    assert_eq!(gl.get_renderbuffer_parameter(RenderbufferParameterName::Width).int(), 2);
    gl.bind_framebuffer_ext(target, 1);
    assert_eq!(gl.check_framebuffer_status(target), Some(FramebufferStatus::IncompleteMissingAttachment));
    gl.framebuffer_renderbuffer(target, Attachment::Color1, 1);
    gl.draw_buffers(&[ColorBuffer::Attachment1]);
    gl.read_buffer(ColorBuffer::Attachment1);
    gl.begin_query(QueryTarget::SamplesPassed, 1);
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    gl.end_query(QueryTarget::SamplesPassed);
    assert_eq!(gl.get_query_object(1, QueryObjectName::Result).uint(), 2);
    gl.bind_framebuffer(FramebufferTarget::Draw, 0);
    gl.blit_framebuffer([0, 0, 2, 1], [1, 0, 2, 2], ClearMask::COLOR, Filter::Nearest);
    assert_eq!(pixels(&gl), [[0; 4], WHITE, [0; 4], WHITE]);
}

#[test]
fn evaluators_feed_back_and_selection_keeps_whole_records() {
    let gl = context();
    let rows =
        [[-1.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [-1.0, 1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]];
    gl.map2(MapTarget::Map2Vertex3, [0.0, 1.0], [0.0, 4.0], 3, &rows);
    assert_eq!(gl.get_map(MapTarget::Map2Vertex3, MapQuery::Order).ints(), [2, 3]);
    gl.enable(Capability::Map2Vertex3);
    gl.feedback_buffer(16, FeedbackType::Xy);
    gl.render_mode(RenderMode::Feedback);
    gl.begin(Primitive::Points);
    gl.eval_coord2(0.25, 3.0);
    gl.end();
    gl.select_buffer(7);
    assert_eq!(gl.render_mode(RenderMode::Select), 3);
    assert_eq!(gl.fed_back(), [FeedbackToken::Point as u32 as f32, 0.5, 1.5]);

    for name in [4, 5] {
        gl.push_name(name);
        gl.rect(0.0, 0.0, 0.5, 0.5);
    }
    assert_eq!(gl.render_mode(RenderMode::Render), -1);
    assert_eq!(Vec::from_iter(gl.selected().into_iter().map(|hit| (hit.names, hit.near >> 28))), [(vec![4], 8)]);
}

#[test]
fn uniforms_and_attributes_are_typed() {
    let gl = context();
    let source = "#version 120\nattribute vec2 at; uniform mat2x3 m; uniform ivec2 n[2];
        void main() { gl_Position = vec4(at, 0, 1); gl_FrontColor = vec4(m[1], n[1].y); }";
    let (shader, program) = (gl.create_shader(ShaderType::Vertex), gl.create_program());
    gl.shader_source(shader, &[&source[..9], &source[9..]]);
    assert_eq!(gl.get_shader_source(shader), source);
    gl.compile_shader(shader);
    gl.attach_shader(program, shader);
    gl.bind_attrib_location(program, 0, "at");
    gl.link_program(program);
    gl.use_program(program);
    let location = |name| gl.get_uniform_location(program, name);
    gl.uniform_matrix(location("m"), false, &[[[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]]);
    gl.uniform_slice(location("n"), &[[0, 0], [0, 1]]);
    gl.uniform(location("missing"), [1.0]);
    assert_eq!((location("missing"), gl.get_attrib_location(program, "missing")), (None, None));
    assert_eq!(gl.get_uniform(program, location("n[1]")).ints(), [0, 1]);
    let ActiveVariable { name, size, ty, .. } = gl.get_active_attrib(program, 0).unwrap();
    assert_eq!((&*name, size, ty), ("at", 1, VariableType::Vec2));
    gl.vertex_attrib_pointer_slice(0, true, &[[-127i8, -127], [127, -127], [127, 127], [-127, 127]]);
    gl.enable_vertex_attrib_array(0);
    gl.draw_arrays(Primitive::Quads, 0, 4);
    assert_eq!(pixels(&gl), [BLUE; 4]);
}

#[test]
fn assembly_and_ati_programs() {
    let (gl, text) = (context(), "!!ARBfp1.0 MOV result.color, program.local[2]; END");
    gl.program_string_arb(ProgramTarget::Fragment, text);
    assert_eq!(gl.get_program_string_arb(ProgramTarget::Fragment), text);
    gl.program_local_parameter_arb(ProgramTarget::Fragment, 2, [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(gl.get_program_local_parameter_arb(ProgramTarget::Fragment, 2).doubles(), [1.0, 2.0, 3.0, 4.0]);

    let argument = |source, modifier| (source, ReplicateAti::None, modifier);
    gl.bind_fragment_shader_ati(gl.gen_fragment_shaders_ati(1));
    gl.begin_fragment_shader_ati();
    gl.set_fragment_shader_constant_ati(1, [0.0, 1.0, 0.5, 0.0]);
    gl.pass_tex_coord_ati(2, CoordinatesAti::Texture0, SwizzleAti::Str);
    let arguments =
        [argument(SourceAti::Reg2, ArgumentModAti::empty()), argument(SourceAti::Con1, ArgumentModAti::COMP)];
    gl.color_fragment_op_ati(OpAti::Mul, 0, ColorMaskAti::empty(), ResultModAti::TIMES_2, &arguments);
    gl.alpha_fragment_op_ati(
        OpAti::Mov,
        0,
        ResultModAti::empty(),
        &[argument(SourceAti::One, ArgumentModAti::empty())],
    );
    gl.end_fragment_shader_ati();
    gl.enable(Capability::FragmentShaderAti);
    gl.tex_coord([0.0, 1.0, 1.0]);
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    assert_eq!(pixels(&gl), [BLUE; 4]);
}

#[test]
fn lists_and_attribute_stacks() {
    let gl = context();
    for (name, step) in [(100, 1.0), (101, 10.0)] {
        gl.new_list(name, ListMode::Compile);
        gl.translate(step, 0.0, 0.0);
        gl.end_list();
    }
    gl.push_attrib(AttribMask::all());
    gl.list_base(3);
    gl.call_lists(b"abb");
    gl.tex_env(TexEnv::LodBias(2.0));
    assert_eq!(gl.get_tex_env(TexEnvName::LodBias).float(), 2.0);
    gl.pop_attrib();
    assert_eq!((gl.get(StateName::ModelviewMatrix).floats()[12], gl.get(StateName::ListBase).int()), (21.0, 0));
}

#[test]
fn debug_messages_reach_a_callback_or_the_log() {
    let (gl, (sender, messages)) = (context(), mpsc::channel());
    gl.enable(Capability::DebugOutput);
    gl.debug_message_callback(move |message| sender.send(message).unwrap());
    gl.pop_matrix();
    assert!(messages.try_recv().unwrap().text.starts_with("glPopMatrix: GL_STACK_UNDERFLOW"));
    gl.remove_debug_message_callback();
    gl.debug_message_control(None, Some(DebugType::Error), None, &[], false);
    gl.pop_matrix();
    gl.debug_message_insert(DebugSource::Application, DebugType::Marker, 7, DebugSeverity::High, "here");
    let log = gl.get_debug_message_log(9);
    assert_eq!(Vec::from_iter(log.iter().map(|it| (it.ty, it.id, &*it.text))), [(DebugType::Marker, 7, "here")]);
}

#[test]
fn a_callback_cannot_enter_the_context_that_called_it() {
    thread_local!(static CONTEXT: RefCell<Option<Rc<Context>>> = const { RefCell::new(None) });
    let gl = Rc::new(context());
    CONTEXT.set(Some(gl.clone()));
    gl.enable(Capability::DebugOutput);
    // Were it let in, this would free the closure while it runs.
    gl.debug_message_callback(|_| CONTEXT.take().unwrap().remove_debug_message_callback());
    assert!(catch_unwind(AssertUnwindSafe(|| gl.pop_matrix())).is_err());
    assert_eq!(take_error(&gl).0, ErrorCode::StackUnderflow);
}

#[test]
fn lists_still_run_after_a_callback_has_panicked_in_one() {
    let gl = context();
    gl.new_list(1, ListMode::Compile);
    gl.pop_matrix();
    gl.end_list();
    gl.enable(Capability::DebugOutput);
    gl.debug_message_callback(|_| std::panic::resume_unwind(Box::new(())));
    // That is more than lists may nest, so a list that was never left would stop the later calls.
    for _ in 0..100 {
        assert!(catch_unwind(AssertUnwindSafe(|| gl.call_list(1))).is_err());
    }
}

#[test]
fn glow_cannot_be_made_where_its_calls_would_reach_a_callback() {
    let (gl, (sender, messages)) = (context(), mpsc::channel());
    gl.enable(Capability::DebugOutput);
    gl.debug_message_callback(move |message| sender.send(message).unwrap());
    gl.begin(Primitive::Points);
    assert!(catch_unwind(AssertUnwindSafe(|| gl.glow())).is_err());
    gl.end();
    gl.glow();
    assert_eq!(messages.try_iter().count(), 0);
}

#[test]
fn another_thread_loads_a_shared_texture() {
    let gl = context();
    let group = gl.share_group();
    let load = move || {
        let loader = group.offscreen([1, 1], Config::default());
        loader.bind_texture(TextureTarget::Texture2d, 3);
        loader.tex_image(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [1, 1], 0, RGBA, BYTES, &GREEN);
        loader.flush();
    };
    std::thread::spawn(load).join().unwrap();
    gl.bind_texture(TextureTarget::Texture2d, 3);
    gl.enable(Capability::Texture2d);
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    assert_eq!(pixels(&gl), [GREEN; 4]);
    assert!(!context().is_texture(3));
}
