//! Matrices, texture coordinate generation, clipping and lighting.

use afterglow_state_tracker::state::TexGenParam;
use afterglow_state_tracker::state::MaterialParam;
use afterglow_state_tracker::state::LightModelParam;
use afterglow_state_tracker::state::LightParam;
pub use afterglow_state_tracker::state::ProvokingVertex;
pub use afterglow_state_tracker::state::ColorControl;
use afterglow_state_tracker::consts;
pub use afterglow_state_tracker::state::{MatrixMode, ShadeModel, TexCoordName};
use glam::Mat4;

use super::table::{Argument, nth};
use super::{Face, Value};

enums! {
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
    pub enum Light for LightParam queried by LightName {
        Ambient([f32; 4]) = AMBIENT, Diffuse([f32; 4]) = DIFFUSE, Specular([f32; 4]) = SPECULAR,
        Position([f32; 4]) = POSITION,
        SpotDirection([f32; 3]) = SPOT_DIRECTION, SpotExponent(f32) = SPOT_EXPONENT, SpotCutoff(f32) = SPOT_CUTOFF,
        ConstantAttenuation(f32) = CONSTANT_ATTENUATION, LinearAttenuation(f32) = LINEAR_ATTENUATION,
        QuadraticAttenuation(f32) = QUADRATIC_ATTENUATION,
    }

    /// A parameter of the lighting model.
    pub enum LightModel for LightModelParam {
        Ambient([f32; 4]) = LIGHT_MODEL_AMBIENT, LocalViewer(bool) = LIGHT_MODEL_LOCAL_VIEWER,
        TwoSide(bool) = LIGHT_MODEL_TWO_SIDE, ColorControl(ColorControl) = LIGHT_MODEL_COLOR_CONTROL,
    }

    /// A parameter of a material.
    pub enum Material for MaterialParam queried by MaterialName {
        Emission([f32; 4]) = EMISSION, Ambient([f32; 4]) = AMBIENT, Diffuse([f32; 4]) = DIFFUSE,
        Specular([f32; 4]) = SPECULAR, AmbientAndDiffuse([f32; 4]) = AMBIENT_AND_DIFFUSE, Shininess(f32) = SHININESS,
        ColorIndexes([f32; 3]) = COLOR_INDEXES,
    }

    /// A parameter of texture coordinate generation.
    pub enum TexGen for TexGenParam queried by TexGenName {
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
    /// The elements are in row order.
    "glLoadTransposeMatrix" fn load_transpose_matrix(matrix: &[f32; 16])
        = |gl| gl.load_transpose_matrix(Mat4::from_cols_array(matrix));
    /// The elements are in row order.
    "glMultTransposeMatrix" fn mult_transpose_matrix(matrix: &[f32; 16])
        = |gl| gl.mult_transpose_matrix(Mat4::from_cols_array(matrix));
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
    "glGetClipPlane" fn get_clip_plane(plane: u32) -> Value = |gl| gl.get_clip_plane(nth(consts::CLIP_PLANE0, plane)?);
    "glTexGen" fn tex_gen(coordinate: TexCoordName, parameter: TexGen)
        = |gl| gl.tex_gen(coordinate, parameter.name()?, parameter.value());
    "glGetTexGen" fn get_tex_gen(coordinate: TexCoordName, name: TexGenName) -> Value;

    "glShadeModel" fn shade_model(model: ShadeModel);
    "glProvokingVertex" fn provoking_vertex(vertex: ProvokingVertex);
    /// Lights count from 0.
    "glLight" fn light(light: u32, parameter: Light)
        = |gl| gl.light(nth(consts::LIGHT0, light)?, parameter.name()?, parameter.value());
    "glGetLight" fn get_light(light: u32, name: LightName) -> Value
        = |gl| gl.get_light(nth(consts::LIGHT0, light)?, name.convert()?);
    "glLightModel" fn light_model(parameter: LightModel) = |gl| gl.light_model(parameter.name()?, parameter.value());
    "glMaterial" fn material(face: Face, parameter: Material)
        = |gl| gl.material(face, parameter.name()?, parameter.value());
    "glGetMaterial" fn get_material(face: Face, name: MaterialName) -> Value;
    "glColorMaterial" fn color_material(face: Face, mode: ColorMaterial);
}
