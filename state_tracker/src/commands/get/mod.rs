//! `glGet*` (section 6.1). Its names are one table, with a file for each part. No answer waits for the GPU.
//!
//! Each part answers the names that it knows, with a [`Value`], which converts to the caller's type.

mod assembly;
mod framebuffer;
mod geometry;
mod glsl;
mod limits;
mod state;
mod string;
mod textures;
mod vertex;

use crate::base::{AnyEnum, Enumerant, Profile, Result, Value};
use crate::command;
use crate::commands::{Context, es1, es2};
use crate::state::Capability;
use crate::vertices::ClientArray;

pub use string::StringName;

/// A part of the table. It gives `None` for a name that is not its own.
type Part = fn(&mut Context, u32) -> Result<Option<Value>>;

const TABLE: [Part; 8] =
    [state::get, vertex::get, textures::get, framebuffer::get, limits::get, geometry::get, assembly::get, glsl::get];

gl_enum! {
    /// A pointer that the context keeps.
    pub enum PointerName {
        VertexArray = VERTEX_ARRAY_POINTER,
        NormalArray = NORMAL_ARRAY_POINTER,
        ColorArray = COLOR_ARRAY_POINTER,
        SecondaryColorArray = SECONDARY_COLOR_ARRAY_POINTER,
        FogCoordArray = FOG_COORD_ARRAY_POINTER,
        TextureCoordArray = TEXTURE_COORD_ARRAY_POINTER,
        IndexArray = INDEX_ARRAY_POINTER,
        EdgeFlagArray = EDGE_FLAG_ARRAY_POINTER,
        FeedbackBuffer = FEEDBACK_BUFFER_POINTER,
        SelectionBuffer = SELECTION_BUFFER_POINTER,
        DebugCallbackFunction = DEBUG_CALLBACK_FUNCTION,
        DebugCallbackUserParam = DEBUG_CALLBACK_USER_PARAM,
        VertexArrayRange = VERTEX_ARRAY_RANGE_POINTER_NV,
    }
}

impl Context {
    /// `glGetBooleanv`, `glGetIntegerv`, `glGetFloatv` and `glGetDoublev`
    #[command]
    pub fn get(&mut self, name: AnyEnum) -> Result<Value> {
        let own_answer = match self.profile() {
            Profile::OpenGl => None,
            Profile::OpenGlEs1 => es1::get(self, name.0)?,
            Profile::OpenGlEs2 => es2::get(name.0),
        };
        if let Some(answer) = own_answer {
            return Ok(answer);
        }
        if Capability::from_gl(name.0).is_some() || ClientArray::from_gl(name.0).is_some() {
            return self.is_enabled(name).map(Value::from);
        }
        for part in &TABLE {
            if let Some(answer) = part(self, name.0)? {
                return Ok(answer);
            }
        }
        Err(invalid_enum!("{name} is not the name of any state"))
    }

    /// `glGetPointerv`, as an address.
    #[command]
    pub fn get_pointer(&mut self, name: PointerName) -> Result<usize> {
        Ok(match name {
            PointerName::FeedbackBuffer => self.results.feedback.array.address(),
            PointerName::SelectionBuffer => self.results.selection.array.address(),
            PointerName::DebugCallbackFunction => self.debug.callback_address(),
            PointerName::DebugCallbackUserParam => self.debug.callback_parameter(),
            PointerName::VertexArrayRange => self.objects.arrays.range.address,
            // The other variants come first in `PointerName`, in the same order as in `ClientArray`.
            array => self.objects.arrays.named(ClientArray::ALL[array as usize]).memory.pointer.address(),
        })
    }
}
