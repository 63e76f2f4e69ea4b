//! Serves a folder on the loopback address, with no special header.

use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

/// It stops when it is dropped.
pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// A `port` of 0 is any that is free.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let server = tiny_http::Server::http(("127.0.0.1", port));
        let server = Arc::new(server.map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?);
        let listener = server.clone();
        let folder = folder.to_owned();
        thread::spawn(move || listener.incoming_requests().for_each(|request| answer(request, &folder)));
        Ok(Self(server))
    }

    pub fn address(&self, page: &str) -> String {
        format!("http://{}/{page}", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

/// The file that an address names, unless it is outside `folder`.
fn file_of(address: &str, folder: &Path) -> Option<PathBuf> {
    let path = Path::new(address.split('?').next()?.strip_prefix('/')?);
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let file = is_inside.then(|| folder.join(path))?;
    Some(if file.is_dir() { file.join("index.html") } else { file })
}

fn content_type(file: &Path) -> Header {
    let name = match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js" | "mjs") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", name).expect("it is ASCII")
}

fn answer(request: Request, folder: &Path) {
    let found = file_of(request.url(), folder).and_then(|path| Some((File::open(&path).ok()?, content_type(&path))));
    // A browser that has gone elsewhere does not wait for its answer.
    let _ = match found {
        Some((file, header)) => request.respond(Response::from_file(file).with_header(header)),
        None if request.url() == "/favicon.ico" => request.respond(Response::empty(204)),
        None => request.respond(Response::from_string("There is no such file.").with_status_code(404)),
    };
}

#[test]
fn no_address_leaves_the_folder() {
    let folder = Path::new("/no/such/site");
    assert_eq!(file_of("/a/b.html?c=../d", folder), Some(folder.join("a/b.html")));
    for address in ["/../secret", "/a/../../secret", "//etc/passwd", "secret"] {
        assert_eq!(file_of(address, folder), None, "{address}");
    }
}
