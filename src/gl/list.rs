//! Display lists, the attribute stacks and hints.

use afterglow_state_tracker::client::Source;
pub use afterglow_state_tracker::state::{HintMode, HintTarget};
use afterglow_state_tracker::{Context as Gl, Enumerant, Listed, Result};

use super::Component;

enums! {
    /// Whether commands also take effect while a display list records them.
    pub enum ListMode {
        Compile = COMPILE, CompileAndExecute = COMPILE_AND_EXECUTE,
    }
}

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
    /// Reserves `count` consecutive names for display lists, and returns the first.
    "glGenLists" fn gen_lists(count: u32) -> u32;
    /// Deletes `count` display lists, from `first` on.
    "glDeleteLists" fn delete_lists(first: u32, count: u32);
    /// Whether `name` is that of a display list.
    "glIsList" fn is_list(name: u32) -> bool;
    /// Starts recording commands in a display list, up to [`end_list`](Self::end_list). It is the simplest way to keep
    /// a model on the GPU. Queries, and commands that make or delete objects, run at once instead.
    "glNewList" fn new_list(name: u32, mode: ListMode);
    /// Finishes the display list that is being recorded, which then replaces any of its name.
    "glEndList" fn end_list();
    /// Carries out a display list's commands. The state that they set stays set.
    "glCallList" fn call_list(name: u32);
    /// Calls the display list of each of `names`, with the [base](Self::list_base) added. With a list for each glyph,
    /// `gl.call_lists(text.as_bytes())` draws text.
    "glCallLists" fn call_lists(names: &[impl Component]) = |gl| call_each(gl, names);
    /// Sets the number that [`call_lists`](Self::call_lists) adds to each name.
    "glListBase" fn list_base(base: u32);

    /// Saves groups of state, for [`pop_attrib`](Self::pop_attrib) to restore. The matrices have their own stacks.
    "glPushAttrib" fn push_attrib(mask: AttribMask) = |gl| gl.push_attrib(mask.retyped());
    /// Restores the state that the last [`push_attrib`](Self::push_attrib) saved.
    "glPopAttrib" fn pop_attrib();
    /// Saves the vertex arrays or the pixel storage modes, for [`pop_client_attrib`](Self::pop_client_attrib) to
    /// restore.
    "glPushClientAttrib" fn push_client_attrib(mask: ClientAttribMask) = |gl| gl.push_client_attrib(mask.retyped());
    /// Restores the state that the last [`push_client_attrib`](Self::push_client_attrib) saved.
    "glPopClientAttrib" fn pop_client_attrib();
    /// Says whether speed or quality matters more in some part of drawing. OpenGL may ignore it.
    "glHint" fn hint(target: HintTarget, mode: HintMode);
}
