//! The state and the strings that OpenGL ES adds or changes (section 6.1).

use std::ffi::CStr;

use super::{Es, EsArray, PalettedFormat, image};
use crate::buffer::Buffer;
use crate::consts::*;
use crate::get::{StringName, extension_string};
use crate::vertex::ArraySlot;
use crate::{AnyEnum, Enumerant, Result, Value};

/// The extensions and core additions, a line each.
const EXTENSIONS: &str = include_str!("../../extensions-es.txt");

/// Whether the value of the state or parameter `name` is an enumerant, which `GLfixed` holds unscaled (section 2.3).
pub fn is_enumerated(name: u32) -> bool {
    matches!(
        name,
        ACTIVE_TEXTURE | CLIENT_ACTIVE_TEXTURE | MATRIX_MODE | SHADE_MODEL | CULL_FACE_MODE | FRONT_FACE | FOG_MODE
            | VERTEX_ARRAY_TYPE | NORMAL_ARRAY_TYPE | COLOR_ARRAY_TYPE | TEXTURE_COORD_ARRAY_TYPE
            | POINT_SIZE_ARRAY_TYPE_OES | TEXTURE_MAG_FILTER..=TEXTURE_WRAP_T | TEXTURE_ENV_MODE | COMBINE_RGB
            | COMBINE_ALPHA | SRC0_RGB..=OPERAND2_ALPHA | ALPHA_TEST_FUNC | STENCIL_FUNC | STENCIL_FAIL
            | STENCIL_PASS_DEPTH_FAIL | STENCIL_PASS_DEPTH_PASS | DEPTH_FUNC | BLEND_SRC | BLEND_DST | LOGIC_OP_MODE
            | PERSPECTIVE_CORRECTION_HINT..=FOG_HINT | GENERATE_MIPMAP_HINT | COMPRESSED_TEXTURE_FORMATS
            | IMPLEMENTATION_COLOR_READ_FORMAT_OES | IMPLEMENTATION_COLOR_READ_TYPE_OES
    )
}

impl Es<'_> {
    /// `glGetBooleanv`, `glGetFixedv`, `glGetFloatv` and `glGetIntegerv`
    pub fn get(&mut self, name: AnyEnum) -> Result<Value> {
        let array = |array| &self.arrays.object[self.slot(array)];
        let ty = |of| match array(of).format {
            format if format.fixed => FIXED.into(),
            format => format.ty.into(),
        };
        Ok(match name.0 {
            VERTEX_ARRAY_TYPE => ty(EsArray::Vertex),
            NORMAL_ARRAY_TYPE => ty(EsArray::Normal),
            COLOR_ARRAY_TYPE => ty(EsArray::Color),
            TEXTURE_COORD_ARRAY_TYPE => ty(EsArray::TextureCoord),
            POINT_SIZE_ARRAY_TYPE_OES => ty(EsArray::PointSize),
            POINT_SIZE_ARRAY_STRIDE_OES => array(EsArray::PointSize).stride.into(),
            POINT_SIZE_ARRAY_BUFFER_BINDING_OES => Buffer::name_of(array(EsArray::PointSize).buffer.as_ref()).into(),
            POINT_SIZE_ARRAY_OES => self.is_enabled(name)?.into(),

            MODELVIEW_MATRIX_FLOAT_AS_INT_BITS_OES => self.matrix_bits(MODELVIEW_MATRIX)?,
            PROJECTION_MATRIX_FLOAT_AS_INT_BITS_OES => self.matrix_bits(PROJECTION_MATRIX)?,
            TEXTURE_MATRIX_FLOAT_AS_INT_BITS_OES => self.matrix_bits(TEXTURE_MATRIX)?,

            // As many as the profile has names for.
            MAX_CLIP_PLANES => (CLIP_PLANE5 - CLIP_PLANE0 + 1).into(),
            NUM_COMPRESSED_TEXTURE_FORMATS => PalettedFormat::ALL.len().into(),
            COMPRESSED_TEXTURE_FORMATS => Value::list(PalettedFormat::ALL.iter().map(|format| format.to_gl())),
            IMPLEMENTATION_COLOR_READ_FORMAT_OES => image::OTHER_READ_ENCODING.0.into(),
            IMPLEMENTATION_COLOR_READ_TYPE_OES => image::OTHER_READ_ENCODING.1.into(),
            _ => self.0.get(name)?,
        })
    }

    fn matrix_bits(&mut self, matrix: u32) -> Result<Value> {
        Ok(Value::list(self.0.get(AnyEnum(matrix))?.converted().map(|element: f32| element.to_bits().cast_signed())))
    }

    /// `glIsEnabled`
    pub fn is_enabled(&mut self, name: AnyEnum) -> Result<bool> {
        if name.0 == POINT_SIZE_ARRAY_OES { Ok(self.arrays.has_point_sizes) } else { self.0.is_enabled(name) }
    }

    /// `glGetPointerv`, as an address.
    pub fn get_pointer(&mut self, name: AnyEnum) -> Result<usize> {
        match name.0 {
            POINT_SIZE_ARRAY_POINTER_OES => Ok(self.arrays.object[ArraySlot::POINT_SIZE].pointer.address()),
            name => self.0.get_pointer(Enumerant::parse(name)?),
        }
    }

    /// `glGetString`
    pub fn get_string(&mut self, name: StringName) -> Result<&CStr> {
        match name {
            StringName::Version => Ok(c"OpenGL ES-CM 1.1"),
            StringName::Extensions => Ok(extension_string(EXTENSIONS, self.options.extension_year)),
            name => self.0.get_string(name),
        }
    }
}
