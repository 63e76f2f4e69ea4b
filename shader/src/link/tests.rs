use proptest::prelude::*;
use proptest::sample::select;

use crate::back::{Language, write};
use crate::fixed::*;
use crate::ir::{Input, Literal, Lod, Lookup, MAX_NESTING, Output, Place, Program, Scalar, Type};
use crate::testing::{linked, one_target};
use crate::*;

fn program(stage: Stage, build: impl FnOnce(&Builder)) -> Program {
    let b = Builder::new(stage);
    build(&b);
    b.finish()
}

fn plain_vertex() -> Program {
    vertex(&VertexKey::default())
}

fn rows(matrix: Matrix, count: u8) -> impl Iterator<Item = StateVar> {
    (0..count).map(move |row| StateVar::Matrix(matrix, MatrixForm::Plain, row))
}

#[test]
fn an_untextured_draw_needs_only_a_matrix_a_position_and_a_color() {
    let interface = linked(&plain_vertex(), &fragment(&FragmentKey::default()), &one_target()).interface;
    assert_eq!(interface.attributes, [Attribute::Position, Attribute::Color].into_iter().collect());
    assert_eq!(interface.record, rows(Matrix::ModelViewProjection, 4).collect::<Vec<_>>());
    assert_eq!((interface.shared, interface.targets), (vec![StateVar::DepthRemap], 1));
}

#[test]
fn state_that_no_program_reads_makes_no_new_shader() {
    let fragment = program(Stage::Fragment, |b| b.store(Output::Color, b.load(Input::FragCoord)));
    let lowered = |key| Lowered::new(&plain_vertex(), &fragment, &key).unwrap();
    let unread = LinkKey { flat: true, two_sided: true, fog: Some(FogMode::Exp), depth_buffer: true, ..one_target() };
    assert_eq!(lowered(unread), lowered(one_target()));
    assert_ne!(lowered(LinkKey { clip_planes: 1, ..one_target() }), lowered(one_target()));
}

#[test]
fn a_lit_textured_foggy_draw_as_wgsl() {
    let mut lighting = LightingKey::default();
    lighting.lights[0] = Some(LightKey::default());
    let mut units = [None; MAX_TEXTURE_UNITS];
    units[0] = Some(UnitKey { target: SamplerTarget::D2, shadow: false, env: TexEnv::Modulate(TexEnvFormat::Color) });
    let linked = linked(
        &vertex(&VertexKey { lighting: Some(lighting), ..Default::default() }),
        &fragment(&FragmentKey { units, color_sum: false, ..Default::default() }),
        &LinkKey { fog: Some(FogMode::Linear), ..one_target() },
    );
    let text = [linked.vertex, linked.fragment].map(|module| write(&module, Language::Wgsl).unwrap()).concat();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(String::from_utf8(text).unwrap());
    });
}

#[test]
fn a_few_fragment_parameters_travel_in_the_record_and_more_are_shared() {
    let summing = |count| {
        let sum = |b: &Builder| {
            b.store(Output::Color, (0..count).fold(b.zero(Type::VEC4), |s, n| s + b.load(StateVar::Uniform(n))))
        };
        linked(&plain_vertex(), &program(Stage::Fragment, sum), &one_target()).interface
    };
    assert_eq!((summing(4).record.len(), summing(4).shared.len()), (4 + 4, 1));
    assert_eq!((summing(5).record.len(), summing(5).shared.len()), (4, 1 + 5));
}

#[test]
fn a_long_table_is_shared_and_a_short_one_is_in_the_record() {
    let indexing = |len| {
        let vertex = program(Stage::Vertex, |b| {
            let table = b.table((0..len).map(|n| StateVar::Env(Stage::Vertex, n)));
            let entry = b.load(Place::Table(table, b.load(Attribute::Normal).x().to_int().id()));
            b.store(Output::Position, b.fixed_position() + entry + b.load(StateVar::Env(Stage::Vertex, 1)));
        });
        linked(&vertex, &program(Stage::Fragment, |_| ()), &one_target()).interface
    };
    assert_eq!((indexing(8).record.len(), indexing(8).shared.len()), (8 + 4, 1));
    assert_eq!((indexing(96).record.len(), indexing(96).shared.len()), (4, 96 + 1));
}

#[test]
fn too_many_varyings_is_an_error() {
    let all = (0..MAX_USER_VARYINGS as u8).map(Varying::User).chain([Varying::Color]).map(Input::Varying);
    let fragment =
        program(Stage::Fragment, |b| b.store(Output::Color, all.fold(b.zero(Type::VEC4), |s, v| s + b.load(v))));
    let error = link(&pass_through(), &fragment, &one_target()).unwrap_err();
    assert_eq!(error, LinkError::TooManyVaryings { needed: 17, available: 16 });
}

#[test]
fn what_naga_refuses_as_a_literal_still_links() {
    let fragment = program(Stage::Fragment, |b| {
        let array = b.array(Type::new(Scalar::Bool, 3), 2);
        let n = b.load(Input::FragCoord).xy().to_int() / Literal::new(Scalar::Int, [0, 2]);
        b.store_masked(Place::Element(array, n.x().id()), 0b101, n.y().to_bool());
        let flags = b.load(Place::Element(array, b.literal(7).id()));
        b.store(Output::Color, (flags ^ flags.x()).select(f32::INFINITY, f32::NAN).extend(1.0));
    });
    assert_eq!(linked(&plain_vertex(), &fragment, &one_target()).interface.targets, 1);
}

fn nested(depth: usize) -> Program {
    program(Stage::Fragment, |b| {
        let mut value = b.load(Input::FragCoord);
        for _ in 0..2000 {
            value = value.sin().xyz().extend(value.x());
        }
        (0..depth).for_each(|level| b.begin_if(value.x().less(level as f32)));
        b.store(Output::Color, value);
        (0..depth).for_each(|_| b.end());
    })
}

#[test]
fn the_deepest_and_a_long_program_fit_a_small_stack() {
    let run = || {
        let linked = linked(&plain_vertex(), &nested(MAX_NESTING), &one_target());
        // What wgpu does on the thread that draws.
        let info =
            naga::valid::Validator::new(Default::default(), Default::default()).validate(&linked.fragment).unwrap();
        naga::back::spv::write_vec(&linked.fragment, &info, &Default::default(), None).unwrap();
        linked.interface.targets
    };
    assert_eq!(std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap(), 1);
    let error = link(&plain_vertex(), &nested(MAX_NESTING + 1), &one_target()).unwrap_err();
    assert!(error.to_string().ends_with("branches and loops nest too deeply"));
}

fn maybe<T: std::fmt::Debug + Clone + 'static>(values: &[T]) -> impl Strategy<Value = Option<T>> + use<T> {
    proptest::option::of(select(values.to_vec()))
}

prop_compose! {
    fn sampler_keys()(
        (clamp, border, bias) in any::<([bool; 3], [bool; 3], bool)>(),
        [within_face, unfilterable, anisotropic, is_layer] in any::<[bool; 4]>(),
        wrap in maybe(&[Wrap::Repeat, Wrap::MirroredRepeat, Wrap::ClampToEdge]),
        [mag, min] in [select(&[Filter::Nearest, Filter::Linear]), select(&[Filter::Nearest, Filter::Linear])],
        mipmap in maybe(&[Filter::Nearest, Filter::Linear]),
        mode in maybe(&[DepthMode::Luminance, DepthMode::Intensity, DepthMode::Alpha, DepthMode::Red]),
        compare in maybe(&[CompareFunction::Never, CompareFunction::Less, CompareFunction::NotEqual]),
    ) -> SamplerKey {
        let depth = mode.map(|mode| DepthKey { mode, compare });
        let (filters, border_texels) = (Filters { mag, min, mipmap }, wrap.map(|wrap| [wrap; 3]));
        let is_layer = is_layer && border_texels.is_none() && depth.is_none();
        SamplerKey {
            clamp, border, bias, depth, border_texels, within_face, anisotropic, is_layer, unfilterable, filters,
            has_float_depth: unfilterable && depth.is_some(),
            hilo: (is_layer && !bias).then_some(Hilo::Signed),
            swizzle: bias.then_some([Channel::Alpha, Channel::One, Channel::Red, Channel::Red]),
        }
    }
}

prop_compose! {
    fn link_keys()(
        on in any::<[bool; 15]>(),
        clip_planes in any::<u8>(),
        shape in maybe(&[PointShape::Aliased, PointShape::Smooth, PointShape::Sprite]),
        line_shape in maybe(&[LineShape::Aliased, LineShape::Thin, LineShape::Smooth, LineShape::Multisampled]),
        merging in select(&[Merging::Never, Merging::AcrossCommonState, Merging::AcrossLights]),
        pixels in maybe(&[PixelSource::Color, PixelSource::Depth, PixelSource::Bitmap]),
        fog in maybe(&[FogMode::Linear, FogMode::Exp, FogMode::Exp2]),
        alpha_test in maybe(&[CompareFunction::Never, CompareFunction::Equal, CompareFunction::Always]),
        logic_op in maybe(&[LogicOp::Clear, LogicOp::Equiv, LogicOp::Set]),
        facing in maybe(&[Face::Front, Face::Back]),
        weight in maybe(&[Weight::Zero, Weight::ConstantAlpha, Weight::DestinationColor, Weight::SourceAlphaSaturate]),
        sampler in sampler_keys(),
    ) -> LinkKey {
        let mut targets = [None; MAX_DRAW_BUFFERS];
        (targets[0], targets[2]) = (on[0].then(TargetKey::default), on[1].then(TargetKey::default));
        let point = |shape| PointKey {
            program_size: on[2], shape, multisample: on[3], whole_pixels: on[5], coord_replace: 1, lower_left: false,
            on_grid: on[6], is_plain: shape == PointShape::Aliased && !on[3] && on[9], kept_as_r: on[4].then_some(0),
        };
        let outline = OutlineKey { front_is_clockwise: on[0], culled: facing, has_offset: on[1] };
        let line = |shape| LineKey {
            shape, on_grid: on[6], clips_depth: on[7], start_provokes: on[8], outline: on[9].then_some(outline),
        };
        // Both ends of a segment need their attributes at locations.
        let lines = line_shape.filter(|_| shape.is_none() && !on[0]).map(line);
        LinkKey {
            capabilities: Capabilities {
                clip_distances: on[4], specializes_on_uniforms: on[1], max_vertex_inputs: on[0].then_some(2),
                loops_spoil_temporaries: on[2],
                max_textures: on[2].then_some(1), max_bound_constants: if on[3] { 2 } else { 4096 }, ..Default::default()
            },
            polygon_offset: if on[5] { PolygonOffset::InShader } else { PolygonOffset::ToppedUp },
            emulate_depth_clamp: on[5], two_sided: on[6], flat: on[7], coverage: on[8], polygon_stipple: on[9],
            multisample: on[3], one_sample: on[1] && !on[12] && !on[13] && shape.is_none(),
            extrapolated: on[8], depth_buffer: on[11], sample_mask: on[12], alpha_to_one: on[13],
            alpha_to_coverage: on[13].then_some(4), scale_source: on[14], count_target: on[10].then_some(3),
            points: shape.map(point), point_list: on[2], samplers: [(SamplerId::Unit(0), sampler)].into_iter().collect(),
            scale: on[7].then_some(3), multisampled_destination: on[3],
            blend: weight.map(|weight| [BlendKey { weights: [(weight, on[0]); 2], op: BlendOp::Subtract }; 2]),
            unclamped_vertex_colors: on[0], unclamped_fragment_colors: on[2], float_targets: on[4],
            clip_planes, facing, pixels, fog, alpha_test, logic_op, targets, lines, merging,
        }
    }
}

fn targets() -> impl Strategy<Value = SamplerTarget> {
    use SamplerTarget::*;
    select(&[D1, D2, D3, Cube, Rectangle, D1Array, D2Array])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn fixed_function_links_under_any_key(key in link_keys(), target in targets(), on in any::<[bool; 8]>()) {
        let mut lighting = LightingKey { local_viewer: on[0], two_sided: key.two_sided, ..Default::default() };
        lighting.lights[1] = Some(LightKey { positional: on[1], spot: on[2], attenuated: on[3] });
        let mut vertex_key = VertexKey { lighting: Some(lighting), point_attenuation: on[4], ..Default::default() };
        vertex_key.tex_coords[0] = TexCoordKey { generate: [on[5].then_some(TexGenMode::SphereMap); 4], matrix: true };
        let mut units = [None; MAX_TEXTURE_UNITS];
        units[0] = Some(UnitKey { target, shadow: on[6], env: TexEnv::Blend(TexEnvFormat::ColorAlpha) });

        let vertex = if on[7] { pass_through() } else { vertex(&vertex_key) };
        let interface = linked(&vertex, &fragment(&FragmentKey { units, color_sum: true, unclamped: on[0], ..Default::default() }), &key).interface;
        let bit = |present: bool, location: u8| u8::from(present) << location;
        let expected = bit(key.targets[0].is_some(), 0) | bit(key.targets[2].is_some(), 2)
            | bit(key.count_target.is_some(), 3);
        prop_assert_eq!(interface.targets, expected);
    }

    #[test]
    fn any_lookup_links_in_either_stage(sampler in sampler_keys(), target in targets(), lod in 0..4_usize, shadow: bool) {
        let looking_up = |stage, from: Place, to| program(stage, |b| {
            let strq = b.load(from);
            let gradient = strq.truncate(target.axes());
            b.store(to, b.sample(Lookup {
                reference: shadow.then(|| strq.w()),
                lod: [Lod::Implicit, Lod::Bias(strq.w()), Lod::Level(strq.w()), Lod::Gradients(gradient, gradient)][lod],
                ..Lookup::new(SamplerId::Uniform(0), target, strq.truncate(target.coordinates()))
            }));
        });
        let vertex = looking_up(Stage::Vertex, Attribute::Position.into(), Output::Position);
        let fragment = looking_up(Stage::Fragment, Input::FragCoord.into(), Output::Color);
        let key = LinkKey { samplers: [(SamplerId::Uniform(0), sampler)].into_iter().collect(), ..one_target() };
        let samplers = linked(&vertex, &fragment, &key).interface.samplers;
        let (binding, has_border) = (samplers[0], sampler.border_texels.is_some());
        prop_assert_eq!(samplers.len(), 1 + usize::from(has_border));
        let is_flat = matches!(target, SamplerTarget::D2 | SamplerTarget::Rectangle);
                let is_faces = sampler.within_face && target == SamplerTarget::Cube;
        let bound = if is_faces || (sampler.is_layer && is_flat) { SamplerTarget::D2Array } else { target };
        prop_assert_eq!((binding.target, binding.vertex, binding.fragment), (bound, true, true));
        let gpu_filters = sampler.depth.is_none() && !sampler.unfilterable && !has_border;

        prop_assert_eq!(binding.kind == SampleKind::Filtering, gpu_filters);
    }
}
