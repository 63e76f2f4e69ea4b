//! Hides that the target has several texels along each side of a GL pixel. Window coordinates and derivatives are in
//! GL's pixels; the level of detail is not, since sharper textures are the point.

use crate::ir::{Expr, Input, Instruction, Program, Unary};

pub(super) fn lower(fragment: &mut Program, scale: Option<u8>) {
    let Some(scale) = scale.map(f32::from) else { return };
    fragment.replace_loads(Input::FragCoord, |b| {
        let position = b.load(Input::FragCoord);
        (position.xy() / scale).extend(position.zw())
    });
    fragment.rewrite(|b, instruction| match instruction {
        Instruction::Value(_, Expr::Unary(Unary::Ddx | Unary::Ddy, _)) => {
            Some((b.value(b.emit(instruction)) * scale).id())
        }
        _ => Some(b.emit(instruction)),
    });
}
