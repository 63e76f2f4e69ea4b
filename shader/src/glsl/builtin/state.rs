//! The built-in uniforms (section 7.5): each one's type, and where in GL's state its parts are.

use crate::glsl::source::Span;
use crate::glsl::types::Type;
use crate::{
    Face, LightProperty, MAX_CLIP_PLANES, MAX_LIGHTS, MAX_TEXTURE_UNITS, MaterialProperty, Matrix, MatrixForm, StateVar,
};

/// Where one vector of a value's flat form lies.
#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) struct StatePart {
    pub var: StateVar,
    pub first_component: u8,
}

impl StatePart {
    /// For a matrix's column, the row of the same number.
    pub fn transposed(self) -> Option<Self> {
        let StateVar::Matrix(matrix, form, number) = self.var else { return None };
        Some(Self { var: StateVar::Matrix(matrix, transposed(form), number), ..self })
    }
}

fn transposed(form: MatrixForm) -> MatrixForm {
    match form {
        MatrixForm::Plain => MatrixForm::Transpose,
        MatrixForm::Transpose => MatrixForm::Plain,
        MatrixForm::Inverse => MatrixForm::InverseTranspose,
        MatrixForm::InverseTranspose => MatrixForm::Inverse,
    }
}

pub(in crate::glsl) struct State {
    pub ty: Type,
    pub parts: Vec<StatePart>,
}

/// The built-in structure of this name.
pub(in crate::glsl) fn structure(name: &str) -> Option<Type> {
    let example = match name {
        "gl_DepthRangeParameters" => depth_range(),
        "gl_PointParameters" => point(),
        "gl_MaterialParameters" => material(Face::Front),
        "gl_LightSourceParameters" => light(0),
        "gl_LightModelParameters" => light_model(),
        "gl_LightModelProducts" => light_model_product(Face::Front),
        "gl_LightProducts" => light_product(0, Face::Front),
        "gl_FogParameters" => fog(),
        _ => return None,
    };
    Some(example.ty)
}

/// The built-in uniform of this name.
pub(in crate::glsl) fn state(name: &str) -> Option<State> {
    let each_unit = |var: &dyn Fn(u8) -> StateVar| array(MAX_TEXTURE_UNITS, |unit| vec4(var(unit)));
    let coordinate = |letter: &str| Some(["S", "T", "R", "Q"].iter().position(|known| *known == letter)? as u8);
    if let Some(coordinate) = name.strip_prefix("gl_EyePlane").and_then(coordinate) {
        return Some(each_unit(&|unit| StateVar::EyePlane(unit, coordinate)));
    }
    if let Some(coordinate) = name.strip_prefix("gl_ObjectPlane").and_then(coordinate) {
        return Some(each_unit(&|unit| StateVar::ObjectPlane(unit, coordinate)));
    }
    Some(match name {
        "gl_NormalMatrix" => matrix(Matrix::Normal, MatrixForm::Plain, 3),
        "gl_NormalScale" => float(StateVar::NormalScale, 0),
        "gl_DepthRange" => depth_range(),
        "gl_ClipPlane" => array(MAX_CLIP_PLANES, |plane| vec4(StateVar::ClipPlane(plane))),
        "gl_Point" => point(),
        "gl_FrontMaterial" => material(Face::Front),
        "gl_BackMaterial" => material(Face::Back),
        "gl_LightSource" => array(MAX_LIGHTS, light),
        "gl_LightModel" => light_model(),
        "gl_FrontLightModelProduct" => light_model_product(Face::Front),
        "gl_BackLightModelProduct" => light_model_product(Face::Back),
        "gl_FrontLightProduct" => array(MAX_LIGHTS, |light| light_product(light, Face::Front)),
        "gl_BackLightProduct" => array(MAX_LIGHTS, |light| light_product(light, Face::Back)),
        "gl_TextureEnvColor" => each_unit(&StateVar::TextureEnvColor),
        "gl_Fog" => fog(),
        _ => return named_matrix(name),
    })
}

fn named_matrix(name: &str) -> Option<State> {
    let (which, form) = name.split_once("Matrix")?;
    let form = match form {
        "" => MatrixForm::Plain,
        "Inverse" => MatrixForm::Inverse,
        "Transpose" => MatrixForm::Transpose,
        "InverseTranspose" => MatrixForm::InverseTranspose,
        _ => return None,
    };
    Some(match which {
        "gl_ModelView" => matrix(Matrix::ModelView, form, 4),
        "gl_Projection" => matrix(Matrix::Projection, form, 4),
        "gl_ModelViewProjection" => matrix(Matrix::ModelViewProjection, form, 4),
        "gl_Texture" => array(MAX_TEXTURE_UNITS, |unit| matrix(Matrix::Texture(unit), form, 4)),
        _ => return None,
    })
}

fn depth_range() -> State {
    let field = |component| float(StateVar::DepthRange, component);
    record("gl_DepthRangeParameters", [("near", field(0)), ("far", field(1)), ("diff", field(2))])
}

fn point() -> State {
    let fields = [
        ("size", float(StateVar::PointSize, 0)),
        ("sizeMin", float(StateVar::PointSize, 1)),
        ("sizeMax", float(StateVar::PointSize, 2)),
        ("fadeThresholdSize", float(StateVar::PointSize, 3)),
        ("distanceConstantAttenuation", float(StateVar::PointAttenuation, 0)),
        ("distanceLinearAttenuation", float(StateVar::PointAttenuation, 1)),
        ("distanceQuadraticAttenuation", float(StateVar::PointAttenuation, 2)),
    ];
    record("gl_PointParameters", fields)
}

fn material(face: Face) -> State {
    let of = |property| StateVar::Material(face, property);
    let fields = [
        ("emission", vec4(of(MaterialProperty::Emission))),
        ("ambient", vec4(of(MaterialProperty::Ambient))),
        ("diffuse", vec4(of(MaterialProperty::Diffuse))),
        ("specular", vec4(of(MaterialProperty::Specular))),
        ("shininess", float(of(MaterialProperty::Shininess), 0)),
    ];
    record("gl_MaterialParameters", fields)
}

fn light(number: u8) -> State {
    let of = |property| StateVar::Light(number, property);
    let fields = [
        ("ambient", vec4(of(LightProperty::Ambient))),
        ("diffuse", vec4(of(LightProperty::Diffuse))),
        ("specular", vec4(of(LightProperty::Specular))),
        ("position", vec4(of(LightProperty::Position))),
        ("halfVector", vec4(of(LightProperty::HalfVector))),
        ("spotDirection", State { ty: Type::vec(3), ..vec4(of(LightProperty::SpotDirection)) }),
        ("spotExponent", float(of(LightProperty::Attenuation), 3)),
        ("spotCutoff", float(of(LightProperty::SpotCutoff), 0)),
        ("spotCosCutoff", float(of(LightProperty::SpotDirection), 3)),
        ("constantAttenuation", float(of(LightProperty::Attenuation), 0)),
        ("linearAttenuation", float(of(LightProperty::Attenuation), 1)),
        ("quadraticAttenuation", float(of(LightProperty::Attenuation), 2)),
    ];
    record("gl_LightSourceParameters", fields)
}

fn light_model() -> State {
    record("gl_LightModelParameters", [("ambient", vec4(StateVar::LightModelAmbient))])
}

fn light_model_product(face: Face) -> State {
    record("gl_LightModelProducts", [("sceneColor", vec4(StateVar::SceneColor(face)))])
}

fn light_product(light: u8, face: Face) -> State {
    let product = |property| vec4(StateVar::LightProduct(light, face, property));
    let fields = [
        ("ambient", product(MaterialProperty::Ambient)),
        ("diffuse", product(MaterialProperty::Diffuse)),
        ("specular", product(MaterialProperty::Specular)),
    ];
    record("gl_LightProducts", fields)
}

fn fog() -> State {
    let parameter = |component| float(StateVar::FogParameters, component);
    let fields = [
        ("color", vec4(StateVar::FogColor)),
        ("density", parameter(0)),
        ("start", parameter(1)),
        ("end", parameter(2)),
        ("scale", parameter(3)),
    ];
    record("gl_FogParameters", fields)
}

fn float(var: StateVar, component: u8) -> State {
    State { ty: Type::FLOAT, parts: vec![StatePart { var, first_component: component }] }
}

fn vec4(var: StateVar) -> State {
    State { ty: Type::vec(4), ..float(var, 0) }
}

fn matrix(matrix: Matrix, form: MatrixForm, size: u8) -> State {
    let column = |number| StatePart { var: StateVar::Matrix(matrix, transposed(form), number), first_component: 0 };
    State { ty: Type::Matrix { columns: size, rows: size }, parts: (0..size).map(column).collect() }
}

fn array(length: usize, element: impl Fn(u8) -> State) -> State {
    let parts = (0..length as u8).flat_map(|index| element(index).parts).collect();
    State { ty: Type::array(element(0).ty, Some(length as u32)), parts }
}

fn record<const N: usize>(name: &str, fields: [(&str, State); N]) -> State {
    let parts = fields.iter().flat_map(|(_, field)| &field.parts).copied().collect();
    State { ty: Type::structure(name, Span::default(), fields.map(|(name, field)| (name, field.ty)).into()), parts }
}
