//! Matrices, texture coordinate generation, clipping and lighting.

pub use afterglow_state_tracker::state::{ColorControl, ProvokingVertex};
use afterglow_state_tracker::state::{LightModelParam, LightParam, MaterialParam, TexGenParam};
use afterglow_state_tracker::{Context as Gl, Listed, Result, consts, invalid_value};
use glam::Mat4;

use super::table::{Argument, nth};
use super::{Face, Value};

enums! {
    /// One of the stacks of matrices.
    pub enum MatrixMode {
        Modelview = MODELVIEW, Projection = PROJECTION, Texture = TEXTURE, Matrix0 = MATRIX0_ARB, Matrix1 = MATRIX1_ARB,
        Matrix2 = MATRIX2_ARB, Matrix3 = MATRIX3_ARB, Matrix4 = MATRIX4_ARB, Matrix5 = MATRIX5_ARB,
        Matrix6 = MATRIX6_ARB, Matrix7 = MATRIX7_ARB,
        Matrix0Nv = MATRIX0_NV, Matrix1Nv = MATRIX1_NV, Matrix2Nv = MATRIX2_NV, Matrix3Nv = MATRIX3_NV,
        Matrix4Nv = MATRIX4_NV, Matrix5Nv = MATRIX5_NV, Matrix6Nv = MATRIX6_NV, Matrix7Nv = MATRIX7_NV,
    }

    /// Whether colours vary across a primitive.
    pub enum ShadeModel {
        Flat = FLAT, Smooth = SMOOTH,
    }

    /// One of the four texture coordinates.
    pub enum TexCoordName {
        S = S, T = T, R = R, Q = Q,
    }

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

/// Turns on or off the `index`th of the eight capabilities that start at `first`.
fn switch_nth(gl: &mut Gl, first: u32, index: u32, is_on: bool) -> Result<Listed> {
    if index >= 8 {
        return Err(invalid_value!("{index} is not from 0 to 7"));
    }
    let capability = nth(first, index)?;
    if is_on { gl.enable(capability) } else { gl.disable(capability) }
}

commands! {
    /// Chooses the matrix that the other methods change: the model-view, which places things, the projection, which is
    /// the lens, or a texture's.
    "glMatrixMode" fn matrix_mode(mode: MatrixMode);
    /// Saves the current matrix, for [`pop_matrix`](Self::pop_matrix) to restore.
    "glPushMatrix" fn push_matrix();
    /// Restores the matrix that the last [`push_matrix`](Self::push_matrix) saved.
    "glPopMatrix" fn pop_matrix();
    /// Resets the current matrix to the one that changes nothing.
    "glLoadIdentity" fn load_identity();
    /// Replaces the current matrix. The elements are in column order.
    "glLoadMatrix" fn load_matrix(matrix: &[f32; 16]) = |gl| gl.load_matrix(Mat4::from_cols_array(matrix));
    /// Multiplies the current matrix by another, which is then the first to apply to a vertex. The elements are in
    /// column order.
    "glMultMatrix" fn mult_matrix(matrix: &[f32; 16]) = |gl| gl.mult_matrix(Mat4::from_cols_array(matrix));
    /// [`load_matrix`](Self::load_matrix), with the elements in row order.
    "glLoadTransposeMatrix" fn load_transpose_matrix(matrix: &[f32; 16])
        = |gl| gl.load_transpose_matrix(Mat4::from_cols_array(matrix));
    /// [`mult_matrix`](Self::mult_matrix), with the elements in row order.
    "glMultTransposeMatrix" fn mult_transpose_matrix(matrix: &[f32; 16])
        = |gl| gl.mult_transpose_matrix(Mat4::from_cols_array(matrix));
    /// Moves what is drawn next. Like all changes to a matrix, it applies to a vertex before the earlier ones do.
    "glTranslate" fn translate(x: f32, y: f32, z: f32);
    /// Turns what is drawn next about an axis through the origin, anticlockwise as seen from the axis's tip.
    "glRotate" fn rotate(degrees: f32, x: f32, y: f32, z: f32);
    /// Stretches what is drawn next along each axis. Lighting then needs [`Normalize`](crate::Capability::Normalize)
    /// enabled.
    "glScale" fn scale(x: f32, y: f32, z: f32);
    /// Multiplies by a perspective projection that looks down -z, through a rectangle at the distance `near`.
    /// [`perspective`](Self::perspective) takes an angle instead.
    "glFrustum" fn frustum(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    /// Multiplies by a parallel projection, which shows the box between six planes. `near` and `far` are distances down
    /// -z.
    "glOrtho" fn ortho(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64);
    /// Sets the rectangle of pixels that the view fills. `x` and `y` are its lower left corner.
    "glViewport" fn viewport(x: i32, y: i32, width: u32, height: u32);
    /// Sets the depths, from 0 to 1, that the near and the far plane get.
    "glDepthRange" fn depth_range(near: f32, far: f32);
    /// Sets a plane, counted from 0, in the present model-view coordinates. Once it is
    /// [enabled](Self::enable_clip_plane), only what has `ax + by + cz + d >= 0` is drawn.
    "glClipPlane" fn clip_plane(plane: u32, equation: [f32; 4])
        = |gl| gl.clip_plane(nth(consts::CLIP_PLANE0, plane)?, equation.into());
    /// Turns on one of the eight clip planes, by its number.
    "glEnable" fn enable_clip_plane(plane: u32) = |gl| switch_nth(gl, consts::CLIP_PLANE0, plane, true);
    /// Turns off one of the eight clip planes, by its number.
    "glDisable" fn disable_clip_plane(plane: u32) = |gl| switch_nth(gl, consts::CLIP_PLANE0, plane, false);
    /// Reads a clip plane's equation, in eye coordinates.
    "glGetClipPlane" fn get_clip_plane(plane: u32) -> Value = |gl| gl.get_clip_plane(nth(consts::CLIP_PLANE0, plane)?);
    /// Sets how one of the active unit's texture coordinates is computed from a vertex, while
    /// [`TextureGenS`](crate::Capability::TextureGenS) or its like is enabled.
    "glTexGen" fn tex_gen(coordinate: TexCoordName, parameter: TexGen)
        = |gl| gl.tex_gen(coordinate.convert()?, parameter.name()?, parameter.value());
    /// Reads how one of the active unit's texture coordinates is generated.
    "glGetTexGen" fn get_tex_gen(coordinate: TexCoordName, name: TexGenName) -> Value;

    /// Has colours vary smoothly across a primitive, or be those of one of its vertices.
    "glShadeModel" fn shade_model(model: ShadeModel);
    /// Chooses whether the first or the last vertex gives a flat-shaded primitive its colour.
    "glProvokingVertex" fn provoking_vertex(vertex: ProvokingVertex);
    /// Sets a parameter of a light, counted from 0, which shines once it is [enabled](Self::enable_light). Only light 0
    /// has a colour at first.
    ///
    /// A position is placed by the model-view matrix of the moment. If its w is 0, it is the direction towards a
    /// distant light.
    "glLight" fn light(light: u32, parameter: Light)
        = |gl| gl.light(nth(consts::LIGHT0, light)?, parameter.name()?, parameter.value());
    /// Turns on one of the eight lights, by its number. It shines while [`Lighting`](crate::Capability::Lighting) is enabled.
    "glEnable" fn enable_light(light: u32) = |gl| switch_nth(gl, consts::LIGHT0, light, true);
    /// Turns off one of the eight lights, by its number.
    "glDisable" fn disable_light(light: u32) = |gl| switch_nth(gl, consts::LIGHT0, light, false);
    /// Reads a parameter of a light. Its position and direction are in eye coordinates.
    "glGetLight" fn get_light(light: u32, name: LightName) -> Value
        = |gl| gl.get_light(nth(consts::LIGHT0, light)?, name.convert()?);
    /// Sets the ambient light of the whole scene, or how lighting is computed, such as for both sides of a polygon.
    "glLightModel" fn light_model(parameter: LightModel) = |gl| gl.light_model(parameter.name()?, parameter.value());
    /// Sets how the next vertices reflect or give off light.
    "glMaterial" fn material(face: Face, parameter: Material)
        = |gl| gl.material(face.convert()?, parameter.name()?, parameter.value());
    /// Reads a parameter of the front or the back material.
    "glGetMaterial" fn get_material(face: Face, name: MaterialName) -> Value;
    /// Chooses the material colour that follows the current colour while
    /// [`ColorMaterial`](crate::Capability::ColorMaterial) is enabled. At first those are the ambient and diffuse ones.
    "glColorMaterial" fn color_material(face: Face, mode: ColorMaterial);
}
