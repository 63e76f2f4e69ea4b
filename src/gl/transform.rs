//! Matrices, texture coordinate generation, clipping and lighting.

use afterglow_state_tracker::state::{Face, MaterialParam};
pub use afterglow_state_tracker::state::{MatrixMode, ShadeModel, TexCoordName};
use afterglow_state_tracker::{Enumerant, consts};
use glam::Mat4;

use super::table::nth;

enums! {
    /// Whether specular light is added before texturing or after it.
    pub enum ColorControl { SingleColor = SINGLE_COLOR, SeparateSpecularColor = SEPARATE_SPECULAR_COLOR }

    /// The material colour that follows the current colour.
    pub enum ColorMaterial {
        Emission = EMISSION, Ambient = AMBIENT, Diffuse = DIFFUSE, Specular = SPECULAR,
        AmbientAndDiffuse = AMBIENT_AND_DIFFUSE,
    }

    /// How a texture coordinate is generated.
    pub enum TexGenMode {
        ObjectLinear = OBJECT_LINEAR, EyeLinear = EYE_LINEAR, SphereMap = SPHERE_MAP, ReflectionMap = REFLECTION_MAP,
        NormalMap = NORMAL_MAP,
    }
}

parameters! {
    /// A parameter of a light.
    pub enum Light {
        Ambient([f32; 4]) = AMBIENT, Diffuse([f32; 4]) = DIFFUSE, Specular([f32; 4]) = SPECULAR,
        Position([f32; 4]) = POSITION,
        SpotDirection([f32; 3]) = SPOT_DIRECTION, SpotExponent(f32) = SPOT_EXPONENT, SpotCutoff(f32) = SPOT_CUTOFF,
        ConstantAttenuation(f32) = CONSTANT_ATTENUATION, LinearAttenuation(f32) = LINEAR_ATTENUATION,
        QuadraticAttenuation(f32) = QUADRATIC_ATTENUATION,
    }

    /// A parameter of the lighting model.
    pub enum LightModel {
        Ambient([f32; 4]) = LIGHT_MODEL_AMBIENT, LocalViewer(bool) = LIGHT_MODEL_LOCAL_VIEWER,
        TwoSide(bool) = LIGHT_MODEL_TWO_SIDE, ColorControl(ColorControl) = LIGHT_MODEL_COLOR_CONTROL,
    }

    /// A parameter of a material.
    pub enum Material {
        Emission([f32; 4]) = EMISSION, Ambient([f32; 4]) = AMBIENT, Diffuse([f32; 4]) = DIFFUSE,
        Specular([f32; 4]) = SPECULAR, AmbientAndDiffuse([f32; 4]) = AMBIENT_AND_DIFFUSE, Shininess(f32) = SHININESS,
    }

    /// A parameter of texture coordinate generation.
    pub enum TexGen {
        Mode(TexGenMode) = TEXTURE_GEN_MODE, ObjectPlane([f32; 4]) = OBJECT_PLANE, EyePlane([f32; 4]) = EYE_PLANE,
    }
}

commands! {
    "glMatrixMode" fn matrix_mode(mode: MatrixMode);
    "glPushMatrix" fn push_matrix();
    "glPopMatrix" fn pop_matrix();
    "glLoadIdentity" fn load_identity();
    /// The elements are in column order.
    "glLoadMatrix" fn load_matrix(matrix: &[f32; 16]) = |gl| gl.load_matrix(Mat4::from_cols_array(matrix));
    /// The elements are in column order.
    "glMultMatrix" fn mult_matrix(matrix: &[f32; 16]) = |gl| gl.mult_matrix(Mat4::from_cols_array(matrix));
    "glTranslate" fn translate(x: f32, y: f32, z: f32);
    "glRotate" fn rotate(degrees: f32, x: f32, y: f32, z: f32);
    "glScale" fn scale(x: f32, y: f32, z: f32);
    "glFrustum" fn frustum(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    "glOrtho" fn ortho(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    "glViewport" fn viewport(x: i32, y: i32, width: u32, height: u32);
    "glDepthRange" fn depth_range(near: f32, far: f32);
    /// Planes count from 0.
    "glClipPlane" fn clip_plane(plane: u32, equation: [f32; 4])
        = |gl| gl.clip_plane(nth(consts::CLIP_PLANE0, plane)?, equation.into());
    "glTexGen" fn tex_gen(coordinate: TexCoordName, parameter: TexGen)
        = |gl| gl.tex_gen(coordinate, parameter.name()?, parameter.value());

    "glShadeModel" fn shade_model(model: ShadeModel);
    /// Lights count from 0.
    "glLight" fn light(light: u32, parameter: Light)
        = |gl| gl.light(nth(consts::LIGHT0, light)?, parameter.name()?, parameter.value());
    "glLightModel" fn light_model(parameter: LightModel) = |gl| gl.light_model(parameter.name()?, parameter.value());
    "glMaterial" fn material(face: Face, parameter: Material)
        = |gl| gl.material(face, parameter.name()?, parameter.value());
    "glColorMaterial" fn color_material(face: Face, mode: ColorMaterial)
        = |gl| gl.color_material(face, MaterialParam::parse(mode as u32)?);
}
