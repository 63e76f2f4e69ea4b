//! Display lists, the attribute stacks and hints.

pub use afterglow_state_tracker::state::HintMode;
pub use afterglow_state_tracker::state::HintTarget;
use afterglow_state_tracker::{Context as Gl, Enumerant, Listed, Result};
use afterglow_state_tracker::client::Source;
pub use afterglow_state_tracker::commands::ListMode;

use super::Component;

masks! {
    /// Groups of the server's state. `all()` is `GL_ALL_ATTRIB_BITS`.
    pub struct AttribMask {
        CURRENT = CURRENT_BIT, POINT = POINT_BIT, LINE = LINE_BIT, POLYGON = POLYGON_BIT,
        POLYGON_STIPPLE = POLYGON_STIPPLE_BIT, PIXEL_MODE = PIXEL_MODE_BIT, LIGHTING = LIGHTING_BIT, FOG = FOG_BIT,
        DEPTH_BUFFER = DEPTH_BUFFER_BIT, ACCUM_BUFFER = ACCUM_BUFFER_BIT, STENCIL_BUFFER = STENCIL_BUFFER_BIT,
        VIEWPORT = VIEWPORT_BIT, TRANSFORM = TRANSFORM_BIT, ENABLE = ENABLE_BIT, COLOR_BUFFER = COLOR_BUFFER_BIT,
        HINT = HINT_BIT, EVAL = EVAL_BIT, LIST = LIST_BIT, TEXTURE = TEXTURE_BIT, SCISSOR = SCISSOR_BIT,
        MULTISAMPLE = MULTISAMPLE_BIT,
    }

    /// Groups of the client's state.
    pub struct ClientAttribMask { PIXEL_STORE = CLIENT_PIXEL_STORE_BIT, VERTEX_ARRAY = CLIENT_VERTEX_ARRAY_BIT }
}

fn call_each<T: Component>(gl: &mut Gl, names: &[T]) -> Result<Listed> {
    gl.call_lists(names.len(), Enumerant::parse(T::TYPE.to_gl())?, Source::new(names))
}

commands! {
    "glGenLists" fn gen_lists(count: u32) -> u32;
    "glDeleteLists" fn delete_lists(first: u32, count: u32);
    "glIsList" fn is_list(name: u32) -> bool;
    "glNewList" fn new_list(name: u32, mode: ListMode);
    "glEndList" fn end_list();
    "glCallList" fn call_list(name: u32);
    /// With a list for each glyph, `gl.call_lists(text.as_bytes())` draws text.
    "glCallLists" fn call_lists(names: &[impl Component]) = |gl| call_each(gl, names);
    "glListBase" fn list_base(base: u32);

    "glPushAttrib" fn push_attrib(mask: AttribMask) = |gl| gl.push_attrib(mask.retyped());
    "glPopAttrib" fn pop_attrib();
    "glPushClientAttrib" fn push_client_attrib(mask: ClientAttribMask) = |gl| gl.push_client_attrib(mask.retyped());
    "glPopClientAttrib" fn pop_client_attrib();
    "glHint" fn hint(target: HintTarget, mode: HintMode);
}
