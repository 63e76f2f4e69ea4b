//! A program's active attributes and uniforms, as queries describe them (section 2.15.3).

use afterglow_shader::SamplerTarget;
use afterglow_shader::glsl::{ActiveAttribute, ActiveUniform, DataType, SamplerType};
use afterglow_shader::ir::Scalar;

numbered_gl_enum! {
    /// The type of an attribute or a uniform.
    pub enum VariableType {
        Float = FLOAT, Vec2 = FLOAT_VEC2, Vec3 = FLOAT_VEC3, Vec4 = FLOAT_VEC4,
        Int = INT, IVec2 = INT_VEC2, IVec3 = INT_VEC3, IVec4 = INT_VEC4,
        Bool = BOOL, BVec2 = BOOL_VEC2, BVec3 = BOOL_VEC3, BVec4 = BOOL_VEC4,
        Mat2 = FLOAT_MAT2, Mat2x3 = FLOAT_MAT2x3, Mat2x4 = FLOAT_MAT2x4,
        Mat3x2 = FLOAT_MAT3x2, Mat3 = FLOAT_MAT3, Mat3x4 = FLOAT_MAT3x4,
        Mat4x2 = FLOAT_MAT4x2, Mat4x3 = FLOAT_MAT4x3, Mat4 = FLOAT_MAT4,
        Sampler1d = SAMPLER_1D, Sampler1dShadow = SAMPLER_1D_SHADOW,
        Sampler2d = SAMPLER_2D, Sampler2dShadow = SAMPLER_2D_SHADOW,
        Sampler3d = SAMPLER_3D, SamplerCube = SAMPLER_CUBE,
        Sampler2dRect = SAMPLER_2D_RECT, Sampler2dRectShadow = SAMPLER_2D_RECT_SHADOW,
        Sampler1dArray = SAMPLER_1D_ARRAY, Sampler1dArrayShadow = SAMPLER_1D_ARRAY_SHADOW,
        Sampler2dArray = SAMPLER_2D_ARRAY, Sampler2dArrayShadow = SAMPLER_2D_ARRAY_SHADOW,
    }
}

impl From<DataType> for VariableType {
    /// Each family's variants are in order, so a type is some way past the first of its family.
    fn from(ty: DataType) -> Self {
        let (first, distance) = match ty {
            DataType::Vector(Scalar::Float, size) => (Self::Float, size - 1),
            DataType::Vector(Scalar::Int, size) => (Self::Int, size - 1),
            DataType::Vector(Scalar::Bool, size) => (Self::Bool, size - 1),
            DataType::Matrix { columns, rows } => (Self::Mat2, 3 * (columns - 2) + rows - 2),
            DataType::Sampler(SamplerType { target, shadow }) => {
                let plain = match target {
                    SamplerTarget::D1 => Self::Sampler1d,
                    SamplerTarget::D2 => Self::Sampler2d,
                    SamplerTarget::D3 => Self::Sampler3d,
                    SamplerTarget::Cube => Self::SamplerCube,
                    SamplerTarget::Rectangle => Self::Sampler2dRect,
                    SamplerTarget::D1Array => Self::Sampler1dArray,
                    SamplerTarget::D2Array => Self::Sampler2dArray,
                };
                (plain, shadow.into())
            }
        };
        Self::ALL[first.index() + usize::from(distance)]
    }
}

/// What `glGetActiveAttrib` and `glGetActiveUniform` return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActiveVariable {
    /// Its name, which ends in `[0]` if it is an array.
    pub name: String,
    /// The number of its elements.
    pub size: u32,
    /// The type of each.
    pub ty: VariableType,
}

impl From<&ActiveAttribute> for ActiveVariable {
    fn from(attribute: &ActiveAttribute) -> Self {
        Self { name: attribute.name.clone(), size: 1, ty: attribute.ty.into() }
    }
}

impl From<&ActiveUniform> for ActiveVariable {
    fn from(uniform: &ActiveUniform) -> Self {
        let name = format!("{}{}", uniform.name, if uniform.length.is_some() { "[0]" } else { "" });
        Self { name, size: uniform.length.unwrap_or(1), ty: uniform.ty.into() }
    }
}
