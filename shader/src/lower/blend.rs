//! Blending (section 4.1.8) against a copy of the target, for the formats that the GPU cannot blend.

use crate::ir::{Input, Output, Program};
use crate::{BlendKey, BlendOp, LinkKey, SamplerId, StateVar, Value, Weight};

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    let Some([color, alpha]) = key.blend else { return };
    for (buffer, target) in (0..).zip(key.targets) {
        let Some(target) = target.filter(|target| !target.unblended && fragment.writes(Output::Data(buffer))) else {
            continue;
        };
        fragment.update(Output::Data(buffer), |b, source| {
            let clamp = |color| if target.bits > 0 { Value::saturate(color) } else { color };
            let destination = b.fetch(SamplerId::Destination(buffer), b.load(Input::FragCoord).xy());
            let [color, alpha] = [color, alpha].map(|equation| apply(equation, clamp(source), destination));
            clamp(color.xyz().extend(alpha.w()))
        });
    }
}

fn apply<'b>(BlendKey { weights, op }: BlendKey, s: Value<'b>, d: Value<'b>) -> Value<'b> {
    let b = s.builder();
    let [source_weight, destination_weight] = weights.map(|(weight, inverted)| {
        let weight = match weight {
            Weight::Zero => b.literal(0.0),
            Weight::SourceColor => s,
            Weight::SourceAlpha => s.w(),
            Weight::DestinationColor => d,
            Weight::DestinationAlpha => d.w(),
            Weight::ConstantColor => b.load(StateVar::BlendColor),
            Weight::ConstantAlpha => b.load(StateVar::BlendColor).w(),
            Weight::SourceAlphaSaturate => s.w().min(1.0 - d.w()).splat(3).extend(1.0),
        };
        if inverted { 1.0 - weight } else { weight }
    });
    match op {
        BlendOp::Add => s * source_weight + d * destination_weight,
        BlendOp::Subtract => s * source_weight - d * destination_weight,
        BlendOp::ReverseSubtract => d * destination_weight - s * source_weight,
        BlendOp::Min => s.min(d),
        BlendOp::Max => s.max(d),
    }
}
