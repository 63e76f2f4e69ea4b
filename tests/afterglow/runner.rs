//! The runner's command line, and its input from an X server.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConfigureWindowAux, ConnectionExt as _, ImageFormat, InputFocus};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::support::{Picture, built, succeed};
use crate::xvfb::Xvfb;

/// The codes of two keys on Xvfb's keyboard.
const A: u8 = 38;
const ESCAPE: u8 = 9;

fn probe() -> Command {
    let mut command = Command::new(built("examples/runner_probe"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn a_picture_needs_no_display_and_has_the_size_and_the_time_that_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("frame.png");
    let report = succeed(probe().args(["--size=30x20", "its-own", "--seconds", "2.5", "--png"]).arg(&file));
    assert!(report.starts_with("2.5 s, viewport [0, 0, 30, 20], pointer None"), "{report}");
    assert_eq!(Picture::open(&file).size(), [30, 20]);
}

#[test]
fn a_run_that_fails_says_why() {
    let failures = [
        (&["--size", "big"][..], "such as 800x600"),
        (&["--png"], "the name of a file"),
        (&["--png", "/dev/null/frame.png"], "cannot create /dev/null/frame.png"),
        (&["mistake", "--png", "/dev/null"], "glDrawElements: GL_INVALID_OPERATION"),
        (&[], "`--png FILE` needs none"),
    ];
    for (arguments, reason) in failures {
        let output = probe().args(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(reason), "{message}");
    }
}

/// The probe in a window of its own X server.
struct Session {
    program: Child,
    reports: Lines<BufReader<ChildStdout>>,
    server: RustConnection,
    window: u32,
    _xvfb: Xvfb,
}

impl Session {
    fn start(argument: &str) -> Self {
        let xvfb = Xvfb::start().unwrap();
        let mut program = probe().arg(argument).env("DISPLAY", xvfb.display()).stdout(Stdio::piped()).spawn().unwrap();
        let mut reports = BufReader::new(program.stdout.take().unwrap()).lines();
        reports.next().expect("the probe draws a frame").unwrap();
        let (server, _) = x11rb::connect(Some(xvfb.display())).unwrap();
        let windows = server.query_tree(server.setup().roots[0].root).unwrap().reply().unwrap().children;
        let is_the_probes = |&window: &u32| server.get_geometry(window).unwrap().reply().unwrap().width == 64;
        let window = windows.into_iter().find(is_the_probes).unwrap();
        // There is no window manager to do this.
        server.set_input_focus(InputFocus::NONE, window, x11rb::CURRENT_TIME).unwrap().check().unwrap();
        Self { program, reports, server, window, _xvfb: xvfb }
    }

    fn send(&self, event: u8, detail: u8, [x, y]: [i16; 2]) {
        let root = self.server.setup().roots[0].root;
        self.server.xtest_fake_input(event, detail, 0, root, x, y, 0).unwrap().check().unwrap();
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !self.reports.next().expect("the probe goes on").unwrap().contains(text) {
            assert!(Instant::now() < deadline, "no frame has {text}");
        }
    }

    fn quit(mut self) {
        self.send(xproto::KEY_PRESS_EVENT, ESCAPE, [0, 0]);
        self.reports.by_ref().for_each(drop);
        assert!(self.program.wait().unwrap().success());
    }
}

#[test]
fn a_frame_has_the_keys_the_pointer_and_the_windows_size() {
    let mut session = Session::start("report");
    session.send(xproto::MOTION_NOTIFY_EVENT, 0, [10, 8]);
    session.expect("pointer Some([10.0, 40.0])");
    session.send(xproto::BUTTON_PRESS_EVENT, 1, [0, 0]);
    session.expect("left [true, true]");
    session.expect("left [false, true]");
    session.send(xproto::BUTTON_PRESS_EVENT, 4, [0, 0]);
    session.expect("wheel 1,");
    session.send(xproto::KEY_PRESS_EVENT, A, [0, 0]);
    session.expect("text \"a\", a [true, true]");
    session.send(xproto::KEY_RELEASE_EVENT, A, [0, 0]);
    session.expect("a [false, false]");
    session.server.configure_window(session.window, &ConfigureWindowAux::new().width(100)).unwrap().check().unwrap();
    session.expect("viewport [0, 0, 100, 48]");
    session.quit();
}

#[test]
fn a_window_that_is_not_send_is_drawn_in() {
    let mut session = Session::start("local");
    session.send(xproto::MOTION_NOTIFY_EVENT, 0, [10, 8]);
    session.expect("pointer Some");
    session.expect("pointer Some");
    let image =
        session.server.get_image(ImageFormat::Z_PIXMAP, session.window, 32, 24, 1, 1, !0).unwrap().reply().unwrap();
    assert_eq!(image.data[..3], [0, 255, 0]);
    session.quit();
}
