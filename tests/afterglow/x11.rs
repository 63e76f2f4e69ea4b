//! X11 as programs use it. Each of these clients starts an X server of its own.

use tempfile::TempDir;

use crate::clients::client;
use crate::support::succeed;

/// A test for each case of each client, on servers that are started with `options`.
macro_rules! cases {
    ($options:literal: $($module:ident: $($case:ident),*;)*) => {$(
        mod $module {$(
            #[test]
            fn $case() {
                crate::x11::run(concat!(stringify!($module), ".c"), stringify!($case), $options);
            }
        )*}
    )*};
}

fn run(source: &str, case: &str, server_options: &str) {
    let folder = TempDir::new().unwrap();
    assert_eq!(succeed(client(folder.path(), source, &[]).arg(case).env("SERVER_OPTIONS", server_options)), "");
}

cases! { "":
    x11_glx: a_grab_comes_before_everything, grabs_come_between_frames, the_display_stays_locked,
        the_program_sees_only_its_own_events_and_errors, the_server_restarts, the_server_dies,
        one_of_two_displays_closes, a_child_takes_the_display_over, errors_have_names, every_depth_shows_its_colours,
        two_threads_lock_the_display_to_swap;
    x11_egl: a_grab_comes_before_everything, the_default_display_works_under_a_grab, the_display_closes_first,
        the_server_restarts_with_another_depth, a_resize_shows_in_the_next_query_and_frame;
    resize: double_buffered, single_buffered, multisampled, a_frame_asks_the_server_twice;
    compositor: pixmaps_of_every_depth_become_textures, the_format_and_the_target_are_the_pixmaps,
        each_binding_takes_the_pixmap_as_it_is_then, mistakes_are_x_errors, part_of_the_back_buffer_is_shown,
        sgix_objects_work_with_glx_functions;
}

/// No second connection can ignore grabs, so pictures travel on the program's own.
mod without_xtest {
    cases! { "-extension XTEST":
        x11_glx: grabs_come_between_frames, the_display_stays_locked, the_program_sees_only_its_own_events_and_errors,
            the_server_restarts, a_child_takes_the_display_over;
        x11_egl: the_display_closes_first;
    }
}

/// As over a network.
mod without_shared_memory {
    cases! { "-extension MIT-SHM":
        x11_glx: every_depth_shows_its_colours, grabs_come_between_frames, grabs_begin_while_frames_arrive;
        compositor: pixmaps_of_every_depth_become_textures;
    }
}

#[test]
fn xlibs_report_of_an_error_has_its_names() {
    let folder = TempDir::new().unwrap();
    let output = client(folder.path(), "x11_glx.c", &[]).arg("an_error_is_not_handled").output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{report}");
    for name in ["GLXBadPbuffer", "(GLX)", "(X_GLXDestroyPbuffer)"] {
        assert!(report.contains(name), "{report}");
    }
}
