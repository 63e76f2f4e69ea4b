//! The IR as text. Literals and swizzles are printed where they are used.

use std::fmt::{self, Display, Formatter};

use super::{Expr, Fog, Id, Instruction, Literal, Lod, Lookup, Place, Program, Scalar, Type};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (scalar, vector) = match self.scalar {
            Scalar::Float => ("float", "vec"),
            Scalar::Int => ("int", "ivec"),
            Scalar::Bool => ("bool", "bvec"),
        };
        if self.width == 1 { f.write_str(scalar) } else { write!(f, "{vector}{}", self.width) }
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let components = self.bits().iter().map(|&bits| match self.ty().scalar {
            Scalar::Float => format!("{:?}", f32::from_bits(bits)),
            Scalar::Int => bits.cast_signed().to_string(),
            Scalar::Bool => (bits != 0).to_string(),
        });
        if self.ty().width == 1 { f.write_str(&list(components)) } else { write!(f, "({})", list(components)) }
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.declarations(f)?;
        let mut depth = 1_usize;
        for (index, instruction) in self.instructions.iter().enumerate() {
            let Some(line) = self.line(index, instruction) else { continue };
            if matches!(instruction, Instruction::Else | Instruction::End) {
                depth = depth.saturating_sub(1);
            }
            writeln!(f, "{}{line}", "    ".repeat(depth))?;
            if line.ends_with('{') {
                depth += 1;
            }
        }
        Ok(())
    }
}

impl Program {
    fn declarations(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?} program", self.stage)?;
        if self.options.position_invariant {
            writeln!(f, "    option position invariant")?;
        }
        if self.options.fog != Fog::None {
            writeln!(f, "    option fog {:?}", self.options.fog)?;
        }
        if !self.options.centroid.is_empty() {
            writeln!(f, "    option centroid {:?}", self.options.centroid)?;
        }
        if !self.options.flat.is_empty() {
            writeln!(f, "    option flat {:?}", self.options.flat)?;
        }
        if !self.options.no_perspective.is_empty() {
            writeln!(f, "    option no perspective {:?}", self.options.no_perspective)?;
        }
        for (index, table) in self.tables.iter().enumerate() {
            writeln!(f, "    table{index}: {table:?}")?;
        }
        for (index, local) in self.locals.iter().enumerate() {
            let len = local.len.map(|len| format!("[{len}]")).unwrap_or_default();
            writeln!(f, "    local{index}: {}{len}", local.ty)?;
        }
        Ok(())
    }

    fn line(&self, index: usize, instruction: &Instruction) -> Option<String> {
        Some(match instruction {
            Instruction::Value(ty, expr) => format!("%{index}: {ty} = {}", self.expression(expr)?),
            &Instruction::Store { place, mask, value } => {
                let written = (0..4).filter(|n| mask & 1 << n != 0);
                let mask = if mask == self.place_type(place).mask() { String::new() } else { selection(written) };
                format!("{}{mask} <- {}", self.place(place), self.operand(value))
            }
            Instruction::If(condition) => format!("if {} {{", self.operand(*condition)),
            Instruction::Else => "} else {".into(),
            Instruction::Loop => "loop {".into(),
            Instruction::End => "}".into(),
            Instruction::Break => "break".into(),
            Instruction::Continue => "continue".into(),
            Instruction::Discard => "discard".into(),
        })
    }

    fn expression(&self, expr: &Expr) -> Option<String> {
        let call = |name: &dyn fmt::Debug, ids: &[Id]| {
            let name = format!("{name:?}").to_lowercase();
            format!("{name} {}", list(ids.iter().map(|&id| self.operand(id))))
        };
        Some(match *expr {
            Expr::Literal(_) | Expr::Swizzle(..) => return None,
            Expr::Load(place) => self.place(place),
            Expr::Compose(ref parts) => call(&format_args!("compose"), parts),
            Expr::Unary(op, a) => call(&op, &[a]),
            Expr::Binary(op, a, b) => call(&op, &[a, b]),
            Expr::Dot(a, b) => call(&format_args!("dot"), &[a, b]),
            Expr::Select(a, b, c) => call(&format_args!("select"), &[a, b, c]),
            Expr::Sample(ref lookup) => sample(lookup.map(|id| self.operand(id))),
            Expr::Fetch(sampler, at) => format!("fetch {sampler:?} {}", self.operand(at)),
        })
    }

    fn operand(&self, id: Id) -> String {
        match self.expr(id) {
            Some(Expr::Literal(literal)) => literal.to_string(),
            Some(Expr::Swizzle(vector, components)) => format!("%{}{}", vector.0, selection(components.clone())),
            _ => format!("%{}", id.0),
        }
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Local(local) => format!("local{}", local.0),
            Place::Element(local, index) => format!("local{}[{}]", local.0, self.operand(index)),
            Place::Input(input) => format!("in {input:?}"),
            Place::Output(output) => format!("out {output:?}"),
            Place::State(var) => format!("state {var:?}"),
            Place::Table(table, index) => format!("table{}[{}]", table.0, self.operand(index)),
            Place::OutputAt { first, len, index } => format!("out {first:?}[{} of {len}]", self.operand(index)),
        }
    }
}

fn sample(lookup: Lookup<String>) -> String {
    let lookup_at = format!("sample {:?} {:?} {}", lookup.sampler, lookup.target, lookup.coordinates);
    let lod = match lookup.lod {
        Lod::Implicit => None,
        Lod::Bias(bias) => Some(format!("bias {bias}")),
        Lod::Level(level) => Some(format!("level {level}")),
        Lod::Gradients(x, y) => Some(format!("gradients {x} {y}")),
        Lod::Texel(level) => Some(format!("texel of level {level}")),
    };
    let offset = (lookup.offset != [0; 3]).then(|| format!("offset {:?}", lookup.offset));
    let projector = lookup.projector.map(|projector| format!("over {projector}"));
    let reference = lookup.reference.map(|reference| format!("compare {reference}"));
    list([Some(lookup_at), projector, reference, lod, offset].into_iter().flatten())
}

fn selection(components: impl IntoIterator<Item = u8>) -> String {
    std::iter::once('.').chain(components.into_iter().map(|n| COMPONENTS[usize::from(n & 3)])).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
