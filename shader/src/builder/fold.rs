//! Constant folding, and the identities that keep generated programs small.

use arrayvec::ArrayVec;

use super::{Builder, Value};
use crate::StateVar;
use crate::ir::{Binary, Expr, Id, Literal, Place, Scalar, Unary};

/// One component of a value.
type Component = (Id, u8);

impl Builder {
    /// A value equal to `expr` that is simpler, if there is one.
    pub(super) fn fold(&self, expr: &Expr) -> Option<Value<'_>> {
        match *expr {
            Expr::Load(Place::State(StateVar::Literal(bits))) => Some(self.literal(Literal::new(Scalar::Float, bits))),
            Expr::Load(place) => {
                Some(self.resolve(place)).filter(|&known| known != place).map(|known| self.load(known))
            }
            Expr::Swizzle(vector, ref components) => self.fold_swizzle(vector, components),
            Expr::Compose(ref parts) => self.fold_compose(parts),
            Expr::Unary(op, a) => self.fold_unary(op, self.value(a)),
            Expr::Binary(op, a, b) => self.fold_binary(op, self.value(a), self.value(b)),
            Expr::Dot(a, b) => {
                let a = self.value(a).literal()?;
                let b = self.value(b).literal()?;
                Some(self.literal(a.floats().into_iter().zip(b.floats()).fold(0.0, |sum, (a, b)| sum + a * b)))
            }
            Expr::Select(_, a, b) if a == b => Some(self.value(a)),
            Expr::Select(condition, a, b) => {
                let condition = self.value(condition).literal()?;
                let chosen = (0..).zip(condition.bits()).map(|(n, &bits)| (if bits != 0 { a } else { b }, n));
                Some(self.gather(chosen))
            }
            Expr::Literal(_) | Expr::Sample(_) | Expr::Fetch(..) => None,
        }
    }

    /// The place itself, with a literal index applied.
    pub(super) fn resolve(&self, mut place: Place) -> Place {
        let Some(index) = place.index_mut().and_then(|index| self.value(*index).literal()) else { return place };
        let within = |len: usize| (index.ints()[0].max(0) as usize).min(len.saturating_sub(1));
        match place {
            Place::Table(table, _) => {
                let entries = &self.program().tables[table.index()];
                entries.get(within(entries.len())).map_or(place, |&var| Place::State(var))
            }
            Place::OutputAt { first, len, .. } => Place::Output(first.offset(within(len.into()) as u8)),
            Place::Element(local, _) => {
                let len = self.program().locals[local.index()].len.unwrap_or(0);
                Place::Element(local, self.literal(within(len as usize) as i32).id())
            }
            _ => place,
        }
    }

    /// Where a component comes from, one step back through a swizzle or a composition.
    fn origin(&self, (id, n): Component) -> Option<Component> {
        let program = self.program();
        match program.expr(id)? {
            Expr::Swizzle(vector, components) => Some((*vector, *components.get(usize::from(n))?)),
            Expr::Compose(parts) => {
                let components = |&part| (0..program.type_of(part).map_or(0, |ty| ty.width)).map(move |n| (part, n));
                parts.iter().flat_map(components).nth(n.into())
            }
            _ => None,
        }
    }

    /// The vector of some components, with one swizzle for each run that comes from one value.
    fn gather(&self, components: impl Iterator<Item = Component>) -> Value<'_> {
        let components: ArrayVec<Component, 4> = components.collect();
        let run = |run: &[Component]| self.make(Expr::Swizzle(run[0].0, run.iter().map(|&(_, n)| n).collect()));
        self.compose(components.chunk_by(|a, b| a.0 == b.0).map(run))
    }

    fn fold_swizzle(&self, vector: Id, components: &[u8]) -> Option<Value<'_>> {
        let value = self.value(vector);
        if components.iter().copied().eq(0..value.ty().width) {
            return Some(value);
        }
        if components.iter().any(|&n| n >= value.ty().width) {
            return None;
        }
        if let Some(literal) = value.literal() {
            let chosen = components.iter().map(|&n| literal.bits()[usize::from(n)]);
            return Some(self.literal(Literal::new(literal.ty().scalar, chosen)));
        }
        // A chain of compositions can be as long as the program, so it is followed in a loop.
        let source = |&n: &u8| std::iter::successors(Some((vector, n)), |&component| self.origin(component)).last();
        let sources: ArrayVec<Component, 4> = components.iter().filter_map(source).collect();
        (sources.first()?.0 != vector).then(|| self.gather(sources.into_iter()))
    }

    fn fold_compose(&self, parts: &[Id]) -> Option<Value<'_>> {
        if let [only] = *parts {
            return Some(self.value(only));
        }
        let all = |&part| (0..self.value(part).ty().width).map(move |n| (part, n));
        let components: Vec<Component> = parts.iter().flat_map(all).collect();
        let scalar = self.value(parts[0]).ty().scalar;
        if components.len() > 4 || parts.iter().any(|&part| self.value(part).ty().scalar != scalar) {
            return None;
        }
        let bits = |&(id, n): &Component| Some(self.value(id).literal()?.bits()[usize::from(n)]);
        if let Some(bits) = components.iter().map(bits).collect::<Option<Vec<_>>>() {
            return Some(self.literal(Literal::new(scalar, bits)));
        }
        let sources: Vec<_> = components.into_iter().map(|part| self.origin(part).unwrap_or(part)).collect();
        sources.iter().all(|source| source.0 == sources[0].0).then(|| self.gather(sources.into_iter()))
    }

    fn fold_unary<'b>(&'b self, op: Unary, a: Value<'b>) -> Option<Value<'b>> {
        let scalar = a.ty().scalar;
        if let Some(literal) = a.literal() {
            let results = literal.bits().iter().map(|&bits| op.apply(scalar, bits));
            return Some(self.literal(Literal::new(op.result(scalar)?, results)));
        }
        match (op, self.program().expr(a.id())?) {
            (Unary::Convert(to), _) if to == scalar => Some(a),
            (Unary::Negate | Unary::Not | Unary::Bitcast, &Expr::Unary(inner, operand)) if inner == op => {
                Some(self.value(operand))
            }
            (Unary::Abs | Unary::Saturate | Unary::Floor, &Expr::Unary(inner, _)) if inner == op => Some(a),
            _ => None,
        }
    }

    fn fold_binary<'b>(&'b self, op: Binary, a: Value<'b>, b: Value<'b>) -> Option<Value<'b>> {
        let scalar = a.ty().scalar;
        let result = op.result(scalar).filter(|_| a.ty() == b.ty())?;
        if let (Some(a), Some(b)) = (a.literal(), b.literal()) {
            let results = a.bits().iter().zip(b.bits()).map(|(&a, &b)| op.apply(scalar, a, b));
            return Some(self.literal(Literal::new(result, results)));
        }
        let (identity, commutes) = match op {
            Binary::Add | Binary::Or => (0, true),
            Binary::Subtract => (0, false),
            Binary::Multiply => (1, true),
            Binary::And if scalar == Scalar::Bool => (1, true),
            Binary::Divide => (1, false),
            _ => return None,
        };
        let identity = Unary::Convert(scalar).apply(Scalar::Int, identity);
        let is_identity = |value: Value| value.literal().is_some_and(|v| v.bits().iter().all(|&bits| bits == identity));
        if is_identity(b) { Some(a) } else { (commutes && is_identity(a)).then_some(b) }
    }
}
