//! Logical operations (section 4.1.10), against a copy of the target.

use crate::ir::{Input, Output, Program};
use crate::{LinkKey, LogicOp, SamplerId, Value};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    let Some(op) = key.logic_op else { return };
    for (buffer, target) in (0..).zip(key.targets) {
        let Some(target) = target.filter(|target| target.bits > 0 && fragment.writes(Output::Data(buffer))) else {
            continue;
        };
        let ones = (1 << target.bits.min(24)) - 1;
        fragment.update(Output::Data(buffer), |b, source| {
            let destination = b.fetch(SamplerId::Destination(buffer), b.load(Input::FragCoord).xy());
            let [s, d] = [source.saturate(), destination].map(|color| (color * ones as f32 + 0.5).to_int());
            (apply(op, s, d) & ones).to_float() / ones as f32
        });
    }
}

fn apply<'b>(op: LogicOp, s: Value<'b>, d: Value<'b>) -> Value<'b> {
    let zero = s.builder().zero(s.ty());
    match op {
        LogicOp::Clear => zero,
        LogicOp::And => s & d,
        LogicOp::AndReverse => s & !d,
        LogicOp::Copy => s,
        LogicOp::AndInverted => !s & d,
        LogicOp::Noop => d,
        LogicOp::Xor => s ^ d,
        LogicOp::Or => s | d,
        LogicOp::Nor => !(s | d),
        LogicOp::Equiv => !(s ^ d),
        LogicOp::Invert => !d,
        LogicOp::OrReverse => s | !d,
        LogicOp::CopyInverted => !s,
        LogicOp::OrInverted => !s | d,
        LogicOp::Nand => !(s & d),
        LogicOp::Set => !zero,
    }
}
