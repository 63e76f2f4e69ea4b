//! The renderer alone, on the machine's adapter with no optional feature.

mod draws;
mod refusals;
mod transfers;

use std::sync::{Arc, LazyLock};

use afterglow_renderer::{Adapter, Aspect, Device, DeviceOptions, Format, Image, Recorder, TextureDescription};

static DEVICE: LazyLock<Arc<Device>> = LazyLock::new(baseline_device);

fn baseline_device() -> Arc<Device> {
    let options = DeviceOptions { baseline: true, strict: true, ..DeviceOptions::default() };
    let adapter = Adapter::choose(Adapter::load_drivers(&options), &options).unwrap();
    Device::open(adapter, options).unwrap()
}

fn recorder() -> Recorder {
    Recorder::new(DEVICE.clone())
}

fn image(format: Format, size: [u32; 2], samples: u32) -> Image {
    DEVICE
        .create_texture(&TextureDescription { samples, ..TextureDescription::flat(format, size) })
        .unwrap()
        .image(0, 0)
}

fn read(recorder: &mut Recorder, image: &Image, aspect: Aspect) -> Vec<u8> {
    recorder.read_texture(image, aspect, image.rect()).unwrap()
}
