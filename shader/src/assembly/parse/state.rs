//! `state.*` bindings (ARB_vertex_program, tables X.3.2 to X.3.8, and ARB_fragment_program, tables X.2.2 to X.2.7).

use super::Result;
use super::binding::Arity;
use super::tokens::Tokens;
use crate::assembly::PROGRAM_MATRICES;
use crate::{Face, LightProperty, MaterialProperty, Matrix, MatrixForm, Stage, StateVar};
use crate::{MAX_CLIP_PLANES, MAX_LIGHTS, MAX_TEXTURE_UNITS};

/// The first three are also a light's.
const MATERIAL_PROPERTIES: &[(&str, MaterialProperty)] = &[
    ("ambient", MaterialProperty::Ambient),
    ("diffuse", MaterialProperty::Diffuse),
    ("specular", MaterialProperty::Specular),
    ("emission", MaterialProperty::Emission),
    ("shininess", MaterialProperty::Shininess),
];

/// What follows the word `state`.
pub fn binding(tokens: &mut Tokens<'_>, stage: Stage, arity: Arity) -> Result<Vec<StateVar>> {
    tokens.expect(".")?;
    let group = tokens.take();
    let vector = match (group.text, stage) {
        ("matrix", _) => return matrix_rows(tokens, arity),
        ("material", _) => StateVar::Material(face(tokens).unwrap_or(Face::Front), tokens.member(MATERIAL_PROPERTIES)?),
        ("light", _) => StateVar::Light(light(tokens)?, light_property(tokens)?),
        ("lightprod", _) => StateVar::LightProduct(
            light(tokens)?,
            face(tokens).unwrap_or(Face::Front),
            tokens.member(&MATERIAL_PROPERTIES[..3])?,
        ),
        ("lightmodel", _) => match face(tokens) {
            Some(face) => tokens.member(&[("scenecolor", StateVar::SceneColor(face))])?,
            None => tokens.member(&[
                ("ambient", StateVar::LightModelAmbient),
                ("scenecolor", StateVar::SceneColor(Face::Front)),
            ])?,
        },
        ("fog", _) => tokens.member(&[("color", StateVar::FogColor), ("params", StateVar::FogParameters)])?,
        ("texgen", Stage::Vertex) => {
            let unit = texture_unit(tokens)?;
            let plane =
                tokens.member::<fn(u8, u8) -> _>(&[("eye", StateVar::EyePlane), ("object", StateVar::ObjectPlane)])?;
            plane(unit, tokens.member(&[("s", 0), ("t", 1), ("r", 2), ("q", 3)])?)
        }
        ("clip", Stage::Vertex) => {
            let plane = tokens.index(MAX_CLIP_PLANES, "clip planes")? as u8;
            tokens.member(&[("plane", StateVar::ClipPlane(plane))])?
        }
        ("point", Stage::Vertex) => {
            tokens.member(&[("size", StateVar::PointSize), ("attenuation", StateVar::PointAttenuation)])?
        }
        ("texenv", Stage::Fragment) => {
            let unit = texture_unit(tokens)?;
            tokens.member(&[("color", StateVar::TextureEnvColor(unit))])?
        }
        ("depth", Stage::Fragment) => tokens.member(&[("range", StateVar::DepthRange)])?,
        ("texgen" | "clip" | "point", _) => return Err(group.error(format!("only vertex programs can bind {group}"))),
        ("texenv" | "depth", _) => return Err(group.error(format!("only fragment programs can bind {group}"))),
        _ => return Err(group.unexpected("a group of state, such as `matrix`, `light` or `material`")),
    };
    Ok(vec![vector])
}

fn face(tokens: &mut Tokens<'_>) -> Option<Face> {
    tokens.optional_member(&[("front", Face::Front), ("back", Face::Back)])
}

fn texture_unit(tokens: &mut Tokens<'_>) -> Result<u8> {
    Ok(tokens.optional_index(MAX_TEXTURE_UNITS, "texture units")? as u8)
}

fn light(tokens: &mut Tokens<'_>) -> Result<u8> {
    Ok(tokens.index(MAX_LIGHTS, "lights")? as u8)
}

fn light_property(tokens: &mut Tokens<'_>) -> Result<LightProperty> {
    let property = tokens.member(&[
        ("ambient", LightProperty::Ambient),
        ("diffuse", LightProperty::Diffuse),
        ("specular", LightProperty::Specular),
        ("position", LightProperty::Position),
        ("attenuation", LightProperty::Attenuation),
        ("spot", LightProperty::SpotDirection),
        ("half", LightProperty::HalfVector),
    ])?;
    if property == LightProperty::SpotDirection { tokens.member(&[("direction", property)]) } else { Ok(property) }
}

/// `.name[n].form.row[a..b]`
fn matrix_rows(tokens: &mut Tokens<'_>, arity: Arity) -> Result<Vec<StateVar>> {
    tokens.expect(".")?;
    let name = tokens.take();
    let matrix = match name.text {
        "modelview" => tokens.optional_index(1, "model-view matrices").and(Ok(Matrix::ModelView))?,
        "projection" => Matrix::Projection,
        "mvp" => Matrix::ModelViewProjection,
        "texture" => Matrix::Texture(texture_unit(tokens)?),
        "program" => Matrix::Program(tokens.index(PROGRAM_MATRICES, "program matrices")? as u8),
        "palette" => return Err(name.error("`state.matrix.palette` needs ARB_matrix_palette")),
        _ => return Err(name.unexpected("`modelview`, `projection`, `mvp`, `texture` or `program`")),
    };
    let form = tokens.optional_member(&[
        ("inverse", MatrixForm::Inverse),
        ("transpose", MatrixForm::Transpose),
        ("invtrans", MatrixForm::InverseTranspose),
    ]);
    let rows = match (tokens.optional_member(&[("row", ())]), arity) {
        (Some(()), _) => tokens.indices(arity, 4, "rows")?,
        (None, Arity::Multiple) => 0..4,
        (None, Arity::Single) => {
            return Err(tokens.peek().error("expected `.row[n]`, since only an array can be bound to a whole matrix"));
        }
    };
    Ok(rows.map(|row| StateVar::Matrix(matrix, form.unwrap_or(MatrixForm::Plain), row as u8)).collect())
}
