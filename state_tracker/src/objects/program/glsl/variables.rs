//! A program's active attributes and uniforms, as queries describe them (section 2.15.3).

use afterglow_shader::SamplerTarget;
use afterglow_shader::glsl::{ActiveAttribute, ActiveUniform, DataType, SamplerType, Scalar};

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
        SamplerCubeShadow = SAMPLER_CUBE_SHADOW,
        UnsignedInt = UNSIGNED_INT, UVec2 = UNSIGNED_INT_VEC2, UVec3 = UNSIGNED_INT_VEC3, UVec4 = UNSIGNED_INT_VEC4,
        ISampler1d = INT_SAMPLER_1D, USampler1d = UNSIGNED_INT_SAMPLER_1D,
        ISampler2d = INT_SAMPLER_2D, USampler2d = UNSIGNED_INT_SAMPLER_2D,
        ISampler3d = INT_SAMPLER_3D, USampler3d = UNSIGNED_INT_SAMPLER_3D,
        ISamplerCube = INT_SAMPLER_CUBE, USamplerCube = UNSIGNED_INT_SAMPLER_CUBE,
        ISampler2dRect = INT_SAMPLER_2D_RECT, USampler2dRect = UNSIGNED_INT_SAMPLER_2D_RECT,
        ISampler1dArray = INT_SAMPLER_1D_ARRAY, USampler1dArray = UNSIGNED_INT_SAMPLER_1D_ARRAY,
        ISampler2dArray = INT_SAMPLER_2D_ARRAY, USampler2dArray = UNSIGNED_INT_SAMPLER_2D_ARRAY,
    }
}

impl From<DataType> for VariableType {
    fn from(ty: DataType) -> Self {
        use VariableType::*;
        match ty {
            DataType::Vector(scalar, size) => {
                let by_size = match scalar {
                    Scalar::Float => [Float, Vec2, Vec3, Vec4],
                    Scalar::Int => [Int, IVec2, IVec3, IVec4],
                    Scalar::Uint => [UnsignedInt, UVec2, UVec3, UVec4],
                    Scalar::Bool => [Bool, BVec2, BVec3, BVec4],
                };
                by_size[usize::from(size) - 1]
            }
            DataType::Matrix { columns, rows } => {
                let by_size = [[Mat2, Mat2x3, Mat2x4], [Mat3x2, Mat3, Mat3x4], [Mat4x2, Mat4x3, Mat4]];
                by_size[usize::from(columns) - 2][usize::from(rows) - 2]
            }
            DataType::Sampler(SamplerType { target, shadow, texels }) => {
                let [plain, comparing, signed, unsigned] = match target {
                    SamplerTarget::D1 => [Sampler1d, Sampler1dShadow, ISampler1d, USampler1d],
                    SamplerTarget::D2 => [Sampler2d, Sampler2dShadow, ISampler2d, USampler2d],
                    SamplerTarget::D3 => [Sampler3d, Sampler3d, ISampler3d, USampler3d],
                    SamplerTarget::Cube => [SamplerCube, SamplerCubeShadow, ISamplerCube, USamplerCube],
                    SamplerTarget::Rectangle => [Sampler2dRect, Sampler2dRectShadow, ISampler2dRect, USampler2dRect],
                    SamplerTarget::D1Array => [Sampler1dArray, Sampler1dArrayShadow, ISampler1dArray, USampler1dArray],
                    SamplerTarget::D2Array => [Sampler2dArray, Sampler2dArrayShadow, ISampler2dArray, USampler2dArray],
                };
                match texels {
                    _ if shadow => comparing,
                    Scalar::Int => signed,
                    Scalar::Uint => unsigned,
                    Scalar::Float | Scalar::Bool => plain,
                }
            }
        }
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
