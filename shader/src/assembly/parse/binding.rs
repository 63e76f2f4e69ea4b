//! Bindings to attributes, results, constants and `program.*` parameters.

use super::names::Variable;
use super::{Parser, Result, state};
use crate::assembly::{
    AttributeBinding, ENV_PARAMETERS, GENERIC_ATTRIBUTES, Generation, LOCAL_PARAMETERS, Parameter, ResultBinding,
};
use crate::{Attribute, MAX_CLIP_PLANES, MAX_DRAW_BUFFERS, MAX_TEXTURE_UNITS, Stage, StateVar};

/// Where a parameter binding stands. Only an array's initialiser may name several vectors at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    Single,
    Multiple,
}

impl Parser<'_> {
    pub fn attribute_prefix(&self) -> &'static str {
        match self.stage {
            Stage::Vertex => "vertex",
            Stage::Fragment => "fragment",
        }
    }

    /// `vertex.*` or `fragment.*`
    pub fn attribute_binding(&mut self) -> Result<AttributeBinding> {
        self.tokens.expect(self.attribute_prefix())?;
        self.tokens.expect(".")?;
        let binding = match self.stage {
            Stage::Vertex => AttributeBinding::Vertex(self.vertex_attribute()?),
            Stage::Fragment => self.fragment_attribute()?,
        };
        self.attributes.insert(binding);
        Ok(binding)
    }

    fn vertex_attribute(&mut self) -> Result<Attribute> {
        let item = self.tokens.take();
        // Each with its row of table X.2.1.
        let (attribute, row) = match item.text {
            "position" => (Attribute::Position, 0),
            "normal" => (Attribute::Normal, 2),
            "color" if self.is_secondary() => (Attribute::SecondaryColor, 4),
            "color" => (Attribute::Color, 3),
            "fogcoord" => (Attribute::FogCoord, 5),
            "texcoord" => self.coordinate_set().map(|set| (Attribute::TexCoord(set), 8 + usize::from(set)))?,
            "attrib" => {
                let index = self.tokens.index(GENERIC_ATTRIBUTES, "generic attributes")?;
                (Attribute::generic(index as u8), index)
            }
            "weight" => return Err(item.error("`vertex.weight` needs ARB_vertex_blend: use `vertex.attrib[1]`")),
            "matrixindex" => return Err(item.error("`vertex.matrixindex` needs ARB_matrix_palette")),
            _ => return Err(item.unexpected("`position`, `normal`, `color`, `fogcoord`, `texcoord` or `attrib`")),
        };
        let spelling = *self.attribute_rows[row].get_or_insert(item.text);
        if spelling != item.text {
            let conventional = if spelling == "attrib" { item.text } else { spelling };
            let message =
                format!("a program cannot bind both `vertex.attrib[{row}]` and its alias `vertex.{conventional}`");
            self.tolerance.tolerate(item.error(message))?;
        }
        Ok(attribute)
    }

    fn fragment_attribute(&mut self) -> Result<AttributeBinding> {
        let item = self.tokens.take();
        Ok(match item.text {
            "color" if self.is_secondary() => AttributeBinding::SecondaryColor,
            "color" => AttributeBinding::Color,
            "texcoord" => AttributeBinding::TexCoord(self.coordinate_set()?),
            "fogcoord" => AttributeBinding::FogCoord,
            "position" => AttributeBinding::WindowPosition,
            "facing" if self.options.generation == Generation::Nv40 => AttributeBinding::Facing,
            _ => return Err(item.unexpected("`color`, `texcoord`, `fogcoord` or `position`")),
        })
    }

    /// `result.*`
    pub fn result_binding(&mut self) -> Result<ResultBinding> {
        self.tokens.expect("result")?;
        self.tokens.expect(".")?;
        let item = self.tokens.take();
        Ok(match (self.stage, item.text) {
            (Stage::Vertex, "position") if self.options.position_invariant => {
                // Fixed function's position replaces whatever is written.
                self.tolerance
                    .tolerate(item.error("a program with ARB_position_invariant has no `result.position`"))?;
                ResultBinding::Position
            }
            (Stage::Vertex, "position") => ResultBinding::Position,
            (Stage::Vertex, "color") => {
                let back = self.tokens.optional_member(&[("front", false), ("back", true)]) == Some(true);
                ResultBinding::VertexColor { back, secondary: self.is_secondary() }
            }
            (Stage::Vertex, "clip") if self.options.generation > Generation::Arb => {
                ResultBinding::ClipDistance(self.tokens.index(MAX_CLIP_PLANES, "clip planes")? as u8)
            }
            (Stage::Vertex, "fogcoord") => ResultBinding::FogCoord,
            (Stage::Vertex, "pointsize") => ResultBinding::PointSize,
            (Stage::Vertex, "texcoord") => ResultBinding::TexCoord(self.coordinate_set()?),
            (Stage::Vertex, _) => {
                return Err(item.unexpected("`position`, `color`, `fogcoord`, `pointsize` or `texcoord`"));
            }
            (Stage::Fragment, "color") if self.options.draw_buffers => {
                ResultBinding::DrawBuffer(self.tokens.optional_index(MAX_DRAW_BUFFERS, "draw buffers")? as u8)
            }
            (Stage::Fragment, "color") if self.tokens.peek().text == "[" => {
                self.tolerance.tolerate(item.error("`result.color[n]` needs `OPTION ARB_draw_buffers;`"))?;
                self.options.draw_buffers = true;
                ResultBinding::DrawBuffer(self.tokens.index(MAX_DRAW_BUFFERS, "draw buffers")? as u8)
            }
            (Stage::Fragment, "color") => ResultBinding::FragmentColor,
            (Stage::Fragment, "depth") => ResultBinding::Depth,
            (Stage::Fragment, _) => return Err(item.unexpected("`color` or `depth`")),
        })
    }

    /// Takes an optional `.primary` or `.secondary`.
    fn is_secondary(&mut self) -> bool {
        self.tokens.optional_member(&[("primary", false), ("secondary", true)]) == Some(true)
    }

    fn coordinate_set(&mut self) -> Result<u8> {
        Ok(self.tokens.optional_index(MAX_TEXTURE_UNITS, "texture coordinate sets")? as u8)
    }

    /// A binding to exactly one vector.
    pub fn single_parameter(&mut self) -> Result<Parameter> {
        Ok(self.parameters(Arity::Single)?[0])
    }

    /// A binding to one or more vectors.
    pub fn parameters(&mut self, arity: Arity) -> Result<Vec<Parameter>> {
        let parameters: Vec<_> = if self.tokens.eat("state") {
            state::binding(&mut self.tokens, self.stage, arity)?.into_iter().map(Parameter::State).collect()
        } else if self.tokens.eat("program") {
            self.program_parameters(arity)?.map(Parameter::State).collect()
        } else {
            vec![Parameter::Literal(self.constant()?)]
        };
        for &parameter in &parameters {
            self.names.bind(parameter);
        }
        Ok(parameters)
    }

    /// `.env[a..b]` or `.local[a..b]`
    fn program_parameters(&mut self, arity: Arity) -> Result<impl Iterator<Item = StateVar> + use<>> {
        type Bank = (fn(Stage, u16) -> StateVar, usize, &'static str);
        const BANKS: &[(&str, Bank)] = &[
            ("env", (StateVar::Env, ENV_PARAMETERS, "environment parameters")),
            ("local", (StateVar::Local, LOCAL_PARAMETERS, "local parameters")),
        ];
        let (state, count, things) = self.tokens.member(BANKS)?;
        let stage = self.stage;
        Ok(self.tokens.indices(arity, count, things)?.map(move |index| state(stage, index as u16)))
    }

    /// A number with an optional sign.
    fn number(&mut self) -> Result<f32> {
        let sign = if self.tokens.minus() { -1.0 } else { 1.0 };
        let digits = self.tokens.peek();
        if let Some(Variable::Scalar(value)) = self.names.variable(digits.text) {
            self.tokens.take();
            return Ok(sign * value);
        }
        let magnitude = self.tokens.magnitude()?;
        let suffix = self.tokens.peek();
        if matches!(suffix.text, "f" | "F") && suffix.touches(digits) {
            self.tolerance.tolerate(suffix.error("a number has no suffix"))?;
            self.tokens.take();
        }
        Ok(sign * magnitude)
    }

    /// A scalar fills all four components. A vector's missing ones come from (0, 0, 0, 1).
    pub fn constant(&mut self) -> Result<[f32; 4]> {
        if !self.tokens.eat("{") {
            return Ok([self.number()?; 4]);
        }
        let mut value = [self.number()?, 0.0, 0.0, 1.0];
        for component in &mut value[1..] {
            if self.tokens.eat(",") {
                *component = self.number()?;
            }
        }
        self.tokens.expect("}")?;
        Ok(value)
    }
}
