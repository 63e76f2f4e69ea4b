//! What is flushed while a thread, and so perhaps the process, is ending.

use std::cell::RefCell;

use afterglow_process::HostedDevice;
use afterglow_renderer::{Adapter, Clear, DeviceOptions, Format, Recorder, Target, TextureDescription};

fn noop() -> HostedDevice {
    let options = DeviceOptions { baseline: true, strict: true, ..DeviceOptions::default() };
    HostedDevice::on(Adapter::noop().unwrap(), options).unwrap()
}

#[test]
fn a_first_flush_from_a_destructor_waits_for_a_living_thread() {
    thread_local!(static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) });
    let hosted = noop();
    let device = hosted.device();
    let target =
        Target::of(&device.create_texture(&TextureDescription::flat(Format::Rgba8, [4, 4])).unwrap().image(0, 0));
    let record = || {
        let mut recorder = Recorder::new(device.clone());
        recorder.clear(&target, &Clear::color([1.0; 4]));
        recorder
    };
    std::thread::scope(|scope| {
        // Locals are destroyed last to first, so this one goes after the renderer's own, as an exit handler would.
        let thread = scope.spawn(|| RECORDER.with_borrow_mut(|slot| slot.insert(record()).adopt_thread()));
        thread.join().unwrap();
    });
    device.wait_idle();
    assert_eq!(device.counters().passes, 0);
    record().finish();
    assert_eq!(device.counters().passes, 2);
}

#[test]
fn only_the_thread_that_ends_the_process_makes_textures() {
    let hosted = noop();
    let device = hosted.device();
    let makes_one = || device.create_texture(&TextureDescription::flat(Format::Rgba8, [4, 4])).is_ok();
    let by_another_thread = || std::thread::scope(|scope| scope.spawn(makes_one).join().unwrap());
    assert!(by_another_thread());
    hosted.prepare_for_exit();
    assert!(makes_one() && !by_another_thread());
}
