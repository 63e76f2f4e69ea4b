//! What the log says of a shader that the back end refuses.

use std::sync::Mutex;

use afterglow_renderer::*;
use afterglow_shader::{LinkKey, fixed, link, naga};

/// wgpu takes this as a module. Its back end then fails at each pipeline, when it works out the override.
const DIVIDES_BY_ZERO: &str = "override zero = 0; override ratio = 1 / zero;
    @fragment fn main() -> @location(0) vec4f { return vec4f(f32(ratio)); }";

/// Keeps the errors, which are what the default level shows.
struct Errors(Mutex<Vec<String>>);

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn each_refused_shader_is_logged_once_with_the_reason() {
    static ERRORS: Errors = Errors(Mutex::new(Vec::new()));
    log::set_logger(&ERRORS).unwrap();
    log::set_max_level(log::LevelFilter::Error);
    let options = DeviceOptions::default();
    let device = Device::open(Adapter::choose(Adapter::load_drivers(&options), &options).unwrap(), options).unwrap();
    let image = device.create_texture(&TextureDescription::flat(Format::Rgba8, [1, 1])).unwrap().image(0, 0);
    let mut recorder = Recorder::new(device.clone());
    recorder.set_target(&Target::of(&image));
    recorder.set_dynamic(&Dynamic { viewport: image.rect(), ..Dynamic::default() });

    // This is more than the log takes of other errors, and they all have the same message.
    let shaders = 40;
    for _ in 0..shaders {
        let mut key = LinkKey::default();
        key.targets[0] = Some(Default::default());
        let mut linked =
            link(&fixed::vertex(&Default::default()), &fixed::fragment(&Default::default()), &key).unwrap();
        linked.fragment = naga::front::wgsl::parse_str(DIVIDES_BY_ZERO).unwrap();
        let shader = device.create_shader(linked);
        for cull in [Cull::None, Cull::Back, Cull::None] {
            recorder.set_pipeline(&shader, &PipelineState { cull, ..PipelineState::default() });
            recorder.set_shared(&vec![[0.0; 4]; shader.interface().shared.len()]);
            recorder.set_record(&vec![[0.0; 4]; shader.interface().record.len()]);
            let layout = VertexLayout::merging(shader.interface().attributes, Default::default());
            recorder.draw_small(layout, 3, 3, |stream| stream.indices.fill(stream.base));
        }
    }

    assert_eq!(crate::read(&mut recorder, &image, Aspect::Color), [0; 4], "the device goes on working");
    let errors = ERRORS.0.lock().unwrap();
    let refusals = Vec::from_iter(errors.iter().filter(|error| error.contains("refuses a shader")));
    assert_eq!(refusals.len(), shaders, "{errors:#?}");
    assert!(refusals[0].contains("Division by zero"), "{}", refusals[0]);
}
