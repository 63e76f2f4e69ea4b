//! The state that OpenGL ES adds or changes (section 6.1).

use afterglow_shader::Attribute;

use super::{EsArray, OTHER_READ_ENCODING, PalettedFormat};
use crate::base::consts::*;
use crate::base::{AnyEnum, Enumerant, Result, Value};
use crate::commands::Context;
use crate::objects::{ArraySlot, Buffer};

/// Whether the value of the state or parameter `name` is an enumerant, which `GLfixed` holds unscaled (section 2.3).
pub fn is_enumerated(name: u32) -> bool {
    matches!(
        name,
        ACTIVE_TEXTURE | CLIENT_ACTIVE_TEXTURE | MATRIX_MODE | SHADE_MODEL | CULL_FACE_MODE | FRONT_FACE | FOG_MODE
            | VERTEX_ARRAY_TYPE | NORMAL_ARRAY_TYPE | COLOR_ARRAY_TYPE | TEXTURE_COORD_ARRAY_TYPE
            | POINT_SIZE_ARRAY_TYPE_OES | TEXTURE_MAG_FILTER..=TEXTURE_WRAP_T | TEXTURE_WRAP_R | TEXTURE_ENV_MODE
            | COMBINE_RGB | COMBINE_ALPHA | SRC0_RGB..=OPERAND2_ALPHA | ALPHA_TEST_FUNC | STENCIL_FUNC | STENCIL_FAIL
            | STENCIL_PASS_DEPTH_FAIL | STENCIL_PASS_DEPTH_PASS | DEPTH_FUNC | BLEND_SRC | BLEND_DST | LOGIC_OP_MODE
            | PERSPECTIVE_CORRECTION_HINT..=FOG_HINT | GENERATE_MIPMAP_HINT | COMPRESSED_TEXTURE_FORMATS
            | IMPLEMENTATION_COLOR_READ_FORMAT_OES | IMPLEMENTATION_COLOR_READ_TYPE_OES
    )
}

/// The profile's part of `glGet`'s table, which comes before the others. It gives `None` for a name that is not its own.
pub(crate) fn get(gl: &mut Context, name: u32) -> Result<Option<Value>> {
    let array = |array| &gl.objects.arrays.object[gl.es_slot(array)];

    Ok(Some(match name {
        POINT_SIZE_ARRAY_TYPE_OES => array(EsArray::PointSize).format.ty.into(),
        POINT_SIZE_ARRAY_STRIDE_OES => array(EsArray::PointSize).stride.into(),
        POINT_SIZE_ARRAY_BUFFER_BINDING_OES => Buffer::name_of(array(EsArray::PointSize).memory.buffer.as_ref()).into(),
        POINT_SIZE_ARRAY_OES => gl.objects.arrays.has_point_sizes().into(),

        MODELVIEW_MATRIX_FLOAT_AS_INT_BITS_OES => matrix_bits(gl, MODELVIEW_MATRIX)?,
        PROJECTION_MATRIX_FLOAT_AS_INT_BITS_OES => matrix_bits(gl, PROJECTION_MATRIX)?,
        TEXTURE_MATRIX_FLOAT_AS_INT_BITS_OES => matrix_bits(gl, TEXTURE_MATRIX)?,

        // As many as the profile has names for.
        MAX_CLIP_PLANES => (CLIP_PLANE5 - CLIP_PLANE0 + 1).into(),
        NUM_COMPRESSED_TEXTURE_FORMATS => PalettedFormat::ALL.len().into(),
        COMPRESSED_TEXTURE_FORMATS => Value::list(PalettedFormat::ALL.iter().map(|format| format.to_gl())),
        IMPLEMENTATION_COLOR_READ_FORMAT_OES => OTHER_READ_ENCODING.0.into(),
        IMPLEMENTATION_COLOR_READ_TYPE_OES => OTHER_READ_ENCODING.1.into(),
        _ => return Ok(None),
    }))
}

/// A matrix as integers that hold the bits of its floats (`OES_matrix_get`).
fn matrix_bits(gl: &mut Context, matrix: u32) -> Result<Value> {
    let elements = gl.get(AnyEnum(matrix))?;
    Ok(Value::list(elements.converted().map(|element: f32| element.to_bits().cast_signed())))
}

impl Context {
    /// `glGetPointerv`, as an address.
    pub fn es_get_pointer(&mut self, name: AnyEnum) -> Result<usize> {
        match name.0 {
            POINT_SIZE_ARRAY_POINTER_OES => {
                Ok(self.objects.arrays.object[ArraySlot::of(Attribute::PointSize)].memory.pointer.address())
            }
            name => self.get_pointer(Enumerant::parse(name)?),
        }
    }
}
