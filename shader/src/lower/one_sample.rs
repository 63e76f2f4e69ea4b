//! Single-sample rasterisation on a multisampled target, for `glDisable(GL_MULTISAMPLE)` (section 3.2.1).
//!
//! A GPU tests each sample by itself, so a polygon is drawn once for each. Each time it is shifted until the sample lies
//! where the pixel's centre was, and writes only that sample. The sample then has the coverage and the depth of the centre.

use crate::ir::{Input, Local, Output, Program};
use crate::{Builder, LinkKey, StateVar, Value, Varying};

/// The position is still in GL's clip space.
pub(super) fn shift_polygon(vertex: &mut Program, key: &LinkKey) {
    if !key.one_sample {
        return;
    }
    vertex.update(Output::Position, |b, position| {
        let viewport_texels = b.load(StateVar::Viewport).zw() * b.load(StateVar::TargetSize).z();
        let shift = b.load(StateVar::Sample).xy() * 2.0 / viewport_texels.max(1.0);
        (position.xy() + shift * position.w()).extend(position.zw())
    });
}

/// Makes a fragment write only the sample, from the data that it would have had without the shift.
pub(super) fn shade_sample(fragment: &mut Program, key: &LinkKey) {
    if !key.one_sample {
        return;
    }
    // With one sample there is no other place than the centre.
    fragment.options.centroid = Default::default();
    replace_input(fragment, Input::FragCoord, |b| {
        let position = b.load(Input::FragCoord);
        position.xy().extend(at_sample(position.zw()))
    });
    for input in fragment.inputs() {
        match input {
            Input::Varying(varying) if is_flat(varying, fragment, key) => {}
            Input::Varying(varying) if fragment.options.no_perspective.contains(&varying) => {
                replace_input(fragment, input, |b| at_sample(b.load(input)));
            }
            Input::Varying(_) => replace_input(fragment, input, |b| {
                // In perspective, only a value over w is linear in the window (equation 3.8).
                let over_w = b.load(Input::FragCoord).w();
                at_sample(b.load(input) * over_w) / at_sample(over_w)
            }),
            _ => {}
        }
    }
    fragment.append(|b| b.store(Output::SampleMask, b.load(StateVar::Sample).z().to_int()));
}

fn is_flat(varying: Varying, fragment: &Program, key: &LinkKey) -> bool {
    use Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
    let is_color = matches!(varying, Color | SecondaryColor | BackColor | BackSecondaryColor);
    (is_color && key.flat) || fragment.options.flat.contains(&varying)
}

/// The GPU interpolates at the pixel's centre, and this follows a linear value from there to the sample.
fn at_sample(value: Value<'_>) -> Value<'_> {
    let offset = value.builder().load(StateVar::Sample);
    value + value.ddx() * offset.x() + value.ddy() * offset.y()
}

/// The new value takes derivatives, so it is found before the program can branch or discard.
fn replace_input(fragment: &mut Program, input: Input, value: impl Fn(&Builder) -> Value<'_>) {
    let local = fragment.add_local(Local { ty: input.ty(), len: None });
    fragment.replace_loads(input, |b| b.load(local));
    fragment.prepend(|b| b.store(local, value(b)));
}
