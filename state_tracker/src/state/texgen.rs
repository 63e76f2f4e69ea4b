//! Generated texture coordinates (section 2.11.4).

use afterglow_shader::fixed::TexGenMode;
use glam::Vec4;

use super::{Dirty, Matrices, store};
use crate::base::{Enumerant, ParamName, Params, Result, Value};

gl_enum! {
    /// One of a texture unit's four coordinates.
    pub enum TexCoordName {
        S = S,
        T = T,
        R = R,
        Q = Q,
    }

    /// A parameter of a coordinate's generation.
    pub enum TexGenParam {
        Mode = TEXTURE_GEN_MODE,
        ObjectPlane = OBJECT_PLANE,
        EyePlane = EYE_PLANE,
    }
}

gl_enum! {
    impl TexGenMode {
        ObjectLinear = OBJECT_LINEAR, EyeLinear = EYE_LINEAR, SphereMap = SPHERE_MAP,
        ReflectionMap = REFLECTION_MAP, NormalMap = NORMAL_MAP,
    }
}

impl ParamName for TexGenParam {
    fn count(self) -> usize {
        if self == Self::Mode { 1 } else { 4 }
    }
}

/// How one unit generates s, t, r and q.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TexGen {
    pub modes: [TexGenMode; 4],
    pub object_planes: [Vec4; 4],
    pub eye_planes: [Vec4; 4],
}

impl Default for TexGen {
    fn default() -> Self {
        let planes = [Vec4::X, Vec4::Y, Vec4::ZERO, Vec4::ZERO];
        Self { modes: [TexGenMode::EyeLinear; 4], object_planes: planes, eye_planes: planes }
    }
}

impl TexGen {
    pub fn set(
        &mut self,
        coordinate: TexCoordName,
        name: TexGenParam,
        value: Params,
        matrices: &Matrices,
    ) -> Result<Dirty> {
        let at = coordinate as usize;
        Ok(match name {
            TexGenParam::Mode => {
                let mode: TexGenMode = value.enumerant()?;
                let last = match mode {
                    TexGenMode::SphereMap => TexCoordName::T,
                    TexGenMode::ReflectionMap | TexGenMode::NormalMap => TexCoordName::R,
                    TexGenMode::ObjectLinear | TexGenMode::EyeLinear => TexCoordName::Q,
                };
                if coordinate > last {
                    return Err(invalid_enum!("{} does not generate {}", mode.name(), coordinate.name()));
                }
                store(&mut self.modes[at], mode, Dirty::TEXTURING)
            }
            TexGenParam::ObjectPlane => store(&mut self.object_planes[at], value.vector(), Dirty::CONSTANTS),
            TexGenParam::EyePlane => {
                store(&mut self.eye_planes[at], matrices.plane_to_eye(value.vector()), Dirty::CONSTANTS)
            }
        })
    }

    pub fn get(&self, coordinate: TexCoordName, name: TexGenParam) -> Value {
        let at = coordinate as usize;
        match name {
            TexGenParam::Mode => self.modes[at].into(),
            TexGenParam::ObjectPlane => self.object_planes[at].into(),
            TexGenParam::EyePlane => self.eye_planes[at].into(),
        }
    }
}
