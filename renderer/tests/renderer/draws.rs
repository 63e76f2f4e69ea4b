//! Merging, ordering and counting of draws.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use afterglow_renderer::*;
use afterglow_shader::fixed::{self, FragmentKey, TexEnv, TexEnvFormat, UnitKey};
use afterglow_shader::{Attribute, AttributeSet, LinkKey, SamplerTarget, StateVar, link};

use crate::{DEVICE, baseline_device, image, read};

const WIDTH: u32 = 4;
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const EMPTY: [u8; 4] = [0; 4];

/// A row of pixels, drawn through fixed function with a matrix that picks the pixel.
struct Row {
    recorder: Recorder,
    image: Image,
    shader: Shader,
}

impl Row {
    fn new(device: &Arc<Device>, textured: bool, count_target: Option<u8>) -> Self {
        let mut fragment = FragmentKey::default();
        let env = TexEnv::Replace(TexEnvFormat::ColorAlpha);
        fragment.units[0] = textured.then_some(UnitKey { target: SamplerTarget::D2, shadow: false, env });
        let mut key = LinkKey { count_target, ..LinkKey::default() };
        key.targets[0] = Some(Default::default());
        let linked = link(&fixed::vertex(&Default::default()), &fixed::fragment(&fragment), &key).unwrap();
        let shader = device.create_shader(linked);
        let image = device.create_texture(&TextureDescription::flat(Format::Rgba8, [WIDTH, 1])).unwrap().image(0, 0);
        let mut recorder = Recorder::new(device.clone());
        recorder.set_target(&Target::of(&image));
        recorder.set_pipeline(&shader, &PipelineState::default());
        recorder.set_dynamic(&Dynamic { viewport: image.rect(), ..Dynamic::default() });
        recorder.set_shared(&constants(&shader.interface().shared, 0));
        Self { recorder, image, shader }
    }

    fn select(&mut self, pixel: u32) {
        self.recorder.set_record(&constants(&self.shader.interface().record, pixel));
    }

    /// `value` is the colour, or the texture coordinate.
    fn draw(&mut self, pixel: u32, value: Vec4) {
        self.select(pixel);
        let layout = VertexLayout::merging(self.shader.interface().attributes, AttributeSet::EMPTY);
        self.recorder.draw_small(layout, 3, 3, |Stream { vertices, indices, base }| {
            for (vertex, position) in vertices.chunks_mut(9).zip(TRIANGLE) {
                vertex[1..].copy_from_slice(bytemuck::cast_slice(&[position, value]));
            }
            indices.copy_from_slice(&[base, base + 1, base + 2]);
        });
    }

    fn sample(&mut self, texture: &Image) {
        self.recorder.set_textures(&[Some(TextureBinding::new(&texture.texture, Sampler::NEAREST))]);
    }

    fn pixels(&mut self) -> Vec<[u8; 4]> {
        read(&mut self.recorder, &self.image, Aspect::Color).as_chunks().0.to_vec()
    }
}

/// Covers the centre of pixel 0.
const TRIANGLE: [Vec4; 3] = [[-1.0, -1.0, 0.0, 1.0], [-0.5, -1.0, 0.0, 1.0], [-0.625, 1.0, 0.0, 1.0]];

fn constants(variables: &[StateVar], pixel: u32) -> Vec<Vec4> {
    let value = |variable: &StateVar| match *variable {
        StateVar::Matrix(.., 0) => [1.0, 0.0, 0.0, pixel as f32 * 2.0 / WIDTH as f32],
        StateVar::Matrix(.., row) => std::array::from_fn(|column| f32::from(column == row.into())),
        StateVar::DepthRemap => [0.5, 0.5, 0.0, 0.0],
        other => panic!("{other:?} is not expected"),
    };
    variables.iter().map(value).collect()
}

fn positions() -> VertexLayout {
    VertexLayout::plain(AttributeSet::of(Attribute::Position), AttributeSet::EMPTY)
}

fn color(texel: [u8; 4]) -> Vec4 {
    texel.map(|channel| f32::from(channel) / 255.0)
}

#[test]
fn draws_merge_across_records_and_state_that_is_put_back() {
    let device = Device::noop().unwrap();
    let mut row = Row::new(&device, false, None);
    for pixel in 0..500 {
        row.recorder.set_pipeline(&row.shader, &PipelineState { cull: Cull::Back, ..PipelineState::default() });
        row.recorder.set_pipeline(&row.shader, &PipelineState::default());
        row.draw(pixel, color(RED));
    }
    row.recorder.finish();
    let Counters { draws, passes, pipelines, .. } = device.counters();
    assert_eq!([draws, passes, pipelines], [1, 1, 1]);
}

/// Draws on a new device that takes up `saved` and replaces it. Returns how many pipelines the draw had to compile.
fn compiles_with_cache(saved: &Mutex<Vec<u8>>, head_start: Duration) -> u64 {
    let device = baseline_device();
    let precompiler = device.precompile(&saved.lock().unwrap());
    let mut row = Row::new(&device, false, None);
    let pixels = std::thread::scope(|scope| {
        scope.spawn(|| precompiler.work(|bytes| *saved.lock().unwrap() = bytes.to_vec()));
        precompiler.resume();
        std::thread::sleep(head_start);
        row.draw(1, color(GREEN));
        let pixels = row.pixels();
        precompiler.stop();
        pixels
    });
    assert_eq!(pixels, [EMPTY, GREEN, EMPTY, EMPTY]);
    device.counters().pipelines
}

#[test]
fn the_next_run_finds_its_pipelines_compiled() {
    let saved = Mutex::default();
    assert_eq!(compiles_with_cache(&saved, Duration::ZERO), 1);
    // The thread needs only to have begun, however long a busy machine takes over that.
    let mut head_starts = (0..9).map(|attempt| Duration::from_millis(20 << attempt));
    assert!(head_starts.any(|head_start| compiles_with_cache(&saved, head_start) == 0));
}

#[test]
fn pipelines_are_saved_while_new_ones_keep_coming() {
    let device = baseline_device();
    let precompiler = device.precompile(&[]);
    let mut row = Row::new(&device, false, None);
    let description = TextureDescription::flat(Format::Depth16, [WIDTH, 1]);
    let depth = device.create_texture(&description).unwrap().image(0, 0);
    row.recorder.set_target(&Target { depth_stencil: Some(depth), ..Target::of(&row.image) });
    let (saves, saved) = std::sync::mpsc::channel();
    let is_saved = std::thread::scope(|scope| {
        scope.spawn(|| precompiler.work(|bytes| saves.send(bytes.len()).unwrap()));
        let is_saved = (1..200).any(|units| {
            let depth_bias = DepthBias { units, ..DepthBias::default() };
            row.recorder
                .set_pipeline(&row.shader, &PipelineState { depth_bias, depth_write: true, ..Default::default() });
            row.draw(1, color(GREEN));
            assert_eq!(device.counters().pipelines, units as u64);
            saved.recv_timeout(Duration::from_millis(50)).is_ok()
        });
        precompiler.stop();
        is_saved
    });
    assert!(is_saved);
}

#[test]
fn a_slow_frame_is_flushed_in_parts_only_while_the_program_keeps_waiting() {
    let device = baseline_device();
    let mut row = Row::new(&device, false, None);
    let mut passes_after = |frames_without_a_wait| {
        row.recorder.finish();
        let before = device.counters().passes;
        (0..frames_without_a_wait).for_each(|_| row.recorder.end_frame());
        for texel in [RED, EMPTY, GREEN] {
            std::thread::sleep(Duration::from_millis(5));
            (0..2000).for_each(|_| row.draw(1, color(texel)));
        }
        assert_eq!(row.pixels(), [EMPTY, GREEN, EMPTY, EMPTY]);
        device.counters().passes - before
    };
    assert!(passes_after(0) >= 3);
    assert!(passes_after(1) >= 3);
    assert_eq!(passes_after(2), 1);
}

#[test]
fn a_damaged_cache_is_ignored_and_replaced() {
    let saved = Mutex::default();
    compiles_with_cache(&saved, Duration::ZERO);
    let good = saved.lock().unwrap().clone();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for damaged in [&flipped[..], &good[..good.len() / 2], &[]] {
        let saved = Mutex::new(damaged.to_vec());
        assert_eq!(compiles_with_cache(&saved, Duration::from_millis(20)), 1);
        assert_eq!(saved.into_inner().unwrap(), good);
    }
}

#[test]
fn records_survive_new_windows_and_flushes() {
    let mut row = Row::new(&DEVICE, false, None);
    for draw in 0..3000 {
        row.draw(draw % 2, color([RED, GREEN][draw as usize % 2]));
    }
    row.select(3);
    row.recorder.flush();
    row.draw(3, color(RED));
    assert_eq!(row.pixels(), [RED, GREEN, EMPTY, RED]);
}

#[test]
fn a_mesh_takes_the_attributes_that_it_lacks_from_constants() {
    let mut row = Row::new(&DEVICE, false, None);
    let mesh = row.recorder.create_mesh(positions(), bytemuck::cast_slice(&TRIANGLE), &[0, 1, 2]).unwrap();
    row.select(0);
    row.recorder.draw(
        VertexData::Stored(&mesh),
        Indices::Stored(&mesh, &[IndexRun { count: 3, base_vertex: 0 }]),
        &[color(RED)],
    );
    row.draw(1, color(GREEN));
    row.select(3);
    row.recorder.draw(
        VertexData::Stored(&mesh),
        Indices::Streamed { count: 3, fill: &|_, out| out.copy_from_slice(&[2, 0, 1]) },
        &[color(GREEN)],
    );
    assert_eq!(row.pixels(), [RED, GREEN, EMPTY, GREEN]);
}

#[test]
fn an_upload_changes_only_the_draws_after_it() {
    let mut row = Row::new(&DEVICE, true, None);
    let texture = image(Format::Rgba8, [1, 1], 1);
    row.draw(0, [0.0, 0.0, 0.0, 1.0]);
    row.sample(&texture);
    for (pixel, texel) in [(1, RED), (2, GREEN)] {
        row.recorder.write_texture(&texture, Aspect::Color, texture.rect(), &texel);
        row.draw(pixel, [0.0, 0.0, 0.0, 1.0]);
    }
    assert_eq!(row.pixels(), [[0, 0, 0, 255], RED, GREEN, EMPTY]);
}

#[test]
fn an_upload_that_the_pass_has_not_read_does_not_end_it() {
    let device = Device::noop().unwrap();
    let mut row = Row::new(&device, true, None);
    for _ in 0..3 {
        let texture = device.create_texture(&TextureDescription::flat(Format::Rgba8, [1, 1])).unwrap().image(0, 0);
        row.recorder.write_texture(&texture, Aspect::Color, texture.rect(), &RED);
        row.sample(&texture);
        row.draw(0, [0.0, 0.0, 0.0, 1.0]);
    }
    row.recorder.finish();
    assert_eq!([device.counters().draws, device.counters().passes], [3, 1]);
}

#[test]
fn the_target_can_be_sampled() {
    let mut row = Row::new(&DEVICE, true, None);
    let image = row.image.clone();
    row.recorder.write_texture(&image, Aspect::Color, Rect::sized([1, 1]), &GREEN);
    row.sample(&image);
    row.draw(2, [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(row.pixels(), [GREEN, EMPTY, GREEN, EMPTY]);
}

#[test]
fn a_counter_attachment_counts_overdraw_across_passes_and_flushes() {
    for samples in [1, 4] {
        let mut row = Row::new(&DEVICE, false, Some(1));
        let target = Target::of(&image(Format::Rgba8, [WIDTH, 1], samples));
        row.recorder.set_target(&target);
        let query = row.recorder.begin_query();
        assert_eq!(row.recorder.counter_location(&target), Some(1));
        (0..5).for_each(|_| row.draw(1, color(RED)));
        row.recorder.clear(&target, &Clear { scissor: Some(Rect::sized([3, 1])), ..Clear::color(color(GREEN)) });
        row.draw(1, color(RED));
        row.recorder.flush();
        row.draw(2, color(RED));
        row.recorder.end_query();
        // The triangle is half of the pixel, and holds two of the four standard sample positions.
        assert_eq!(row.recorder.query_result(&query, true), Some(if samples == 1 { 7 } else { 14 }));
    }
}

#[test]
fn queries_that_share_a_counter_attachment_keep_their_own_counts() {
    let mut row = Row::new(&DEVICE, false, Some(1));
    row.recorder.set_dynamic(&Dynamic { viewport: row.image.rect(), blend_color: color(GREEN), ..Dynamic::default() });
    let tinted = Blend::add(BlendFactor::Constant, BlendFactor::Zero);
    let queries = [1, 2, 3, 4, 5, 6, 7, 8].map(|layers| {
        let (pixel, blend) = if layers == 6 { (1, Some(tinted)) } else { (0, None) };
        row.recorder.set_pipeline(&row.shader, &PipelineState { blend, ..PipelineState::default() });
        let query = row.recorder.begin_query();
        (0..layers).for_each(|_| row.draw(pixel, [1.0; 4]));
        (query, layers)
    });
    row.recorder.end_query();
    row.draw(2, color(RED));
    for (query, layers) in queries {
        assert_eq!(row.recorder.query_result(&query, true), Some(layers));
    }
    assert_eq!(row.pixels(), [[255; 4], GREEN, RED, EMPTY]);
}

#[test]
fn the_blend_color_of_a_masked_draw_does_not_weigh_its_count() {
    let mut row = Row::new(&DEVICE, false, Some(1));
    let blend = Some(Blend::add(BlendFactor::Constant, BlendFactor::Zero));
    let masked = PipelineState { blend, color_masks: ColorMask::empty().into(), ..PipelineState::default() };
    row.recorder.set_pipeline(&row.shader, &masked);
    let query = row.recorder.begin_query();
    (0..3).for_each(|_| row.draw(0, color(RED)));
    row.recorder.end_query();
    assert_eq!(row.recorder.query_result(&query, true), Some(3));
}

/// A program's own device, which draws nothing, and the renderer's use of it.
fn borrowed(required_limits: wgpu::Limits) -> (wgpu::Device, Arc<Device>) {
    let (own, queue) = wgpu::Device::noop(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
    let options = DeviceOptions { strict: true, ..DeviceOptions::default() };
    let gpu = Gpu::borrow(&own, &queue, options, Arc::new(OpenGate)).unwrap();
    (own, Device::inline(gpu).unwrap())
}

#[test]
fn a_query_in_flight_is_ready_once_the_device_is_lost() {
    let (own, device) = borrowed(wgpu::Limits::default());
    let mut row = Row::new(&device, false, None);
    let query = row.recorder.begin_query();
    row.draw(0, color(RED));
    row.recorder.end_query();
    row.recorder.flush();
    own.destroy();
    assert_eq!(row.recorder.query_result(&query, false), Some(0));
}

#[test]
fn the_counter_attachment_stays_within_the_devices_limit() {
    let (_own, device) = borrowed(wgpu::Limits { max_color_attachments: 4, ..Default::default() });
    let mut recorder = Recorder::new(device.clone());
    recorder.begin_query();
    let mut target = Target { size: [1, 1], ..Target::default() };
    for (slot, location) in [Some(1), Some(2), Some(3), None].into_iter().enumerate() {
        let texture = device.create_texture(&TextureDescription::flat(Format::R8, [1, 1])).unwrap();
        target.colors[slot] = Some(ColorAttachment::new(texture.image(0, 0)));
        assert_eq!(recorder.counter_location(&target), location);
    }
}

#[test]
fn draws_keep_their_samplers_when_the_cache_starts_afresh() {
    let mut row = Row::new(&DEVICE, true, None);
    let Image { texture, .. } = &image(Format::Rgba8, [1, 1], 1);
    row.recorder.write_texture(&texture.image(0, 0), Aspect::Color, Rect::sized([1, 1]), &GREEN);
    for step in 0..600 {
        let sampler = Sampler { max_lod: Float::new(step as f32 / 100.0), ..Sampler::NEAREST };
        row.recorder.set_textures(&[Some(TextureBinding::new(texture, sampler))]);
        row.draw(step / 200, [0.0, 0.0, 0.0, 1.0]);
    }
    assert_eq!(row.pixels(), [GREEN, GREEN, GREEN, EMPTY]);
}

#[test]
fn an_intensity_blends_with_its_own_value_as_alpha() {
    let mut row = Row::new(&DEVICE, false, None);
    let mut target = Target::of(&row.image);
    target.colors[0].as_mut().unwrap().expansion = [Channel::Red; 4];
    row.recorder.set_target(&target);
    row.draw(0, [0.4, 1.0, 1.0, 1.0]);
    let blend = Some(Blend::add(BlendFactor::DestinationAlpha, BlendFactor::SourceAlpha));
    row.recorder.set_pipeline(&row.shader, &PipelineState { blend, ..PipelineState::default() });
    row.draw(0, [1.0, 0.0, 0.0, 0.5]);
    // 1 × 0.4 + 0.4 × 0.5
    assert_eq!(row.pixels()[0], [153; 4]);
}

/// Whether a draw reaches the device with no flush, when `work` follows it.
fn flushes_itself(work: impl FnOnce(&mut Row)) -> bool {
    let device = Device::noop().unwrap();
    let mut row = Row::new(&device, false, None);
    row.draw(0, color(RED));
    work(&mut row);
    device.wait_idle();
    device.counters().draws > 0
}

#[test]
fn a_batch_flushes_itself_before_it_holds_much_memory() {
    assert!(!flushes_itself(|row| (0..100).for_each(|pixel| row.draw(pixel, color(RED)))));
    assert!(flushes_itself(|row| (0..300_000).for_each(|pixel| row.select(pixel))), "constants");
    let meshes = |row: &mut Row| {
        let vertices = vec![[0.0; 4]; 1 << 18];
        (0..5).for_each(|_| _ = row.recorder.create_mesh(positions(), bytemuck::cast_slice(&vertices), &[]).unwrap());
    };
    assert!(flushes_itself(meshes));
    let textures = |row: &mut Row| {
        for _ in 0..5 {
            let texture = row.recorder.device().create_texture(&TextureDescription::flat(Format::Rgba8, [2048; 2]));
            row.recorder.clear(&Target::of(&texture.unwrap().image(0, 0)), &Clear::color([1.0; 4]));
        }
    };
    assert!(flushes_itself(textures));
    let pipelines = |row: &mut Row| {
        for _ in 0..70 {
            let Row { shader, .. } = Row::new(row.recorder.device(), false, None);
            row.recorder.set_pipeline(&shader, &PipelineState::default());
            row.draw(0, color(RED));
        }
    };
    assert!(flushes_itself(pipelines));
}
