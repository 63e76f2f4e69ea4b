//! Memory that is shared with the server (the MIT-SHM extension, version 1.2).

use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{Resource, getrlimit};
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt};
use x11rb::xcb_ffi::XCBConnection;

pub(super) struct Segment {
    pub id: shm::Seg,
    pub memory: MmapMut,
}

impl Segment {
    /// The memory is made here and not by the server. If something on the way drops file descriptors, as ssh does, the
    /// server then refuses the request, where libxcb would wait for ever for the server's descriptor.
    pub fn attach(connection: &XCBConnection, bytes: usize) -> Result<Self, Box<dyn std::error::Error>> {
        // Only a Unix socket has a Unix address.
        UnixStream::from(connection.as_fd().try_clone_to_owned()?).local_addr()?;
        // Exceeding the limit would raise a signal that ends the program.
        if getrlimit(Resource::Fsize).current.is_some_and(|limit| limit < bytes as u64) {
            return Err("the size of files is limited".into());
        }
        let file = File::from(memfd_create("afterglow", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
        file.set_len(bytes as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK)?;
        // SAFETY: the file cannot shrink. Only the server has it too, and uses it only during a request that is
        // waited for.
        let memory = unsafe { MmapMut::map_mut(&file) }?;
        let id = connection.generate_id()?;
        connection.shm_attach_fd(id, file, false)?.check()?;
        Ok(Self { id, memory })
    }

    pub fn detach(self, connection: &XCBConnection) {
        if let Ok(request) = connection.shm_detach(self.id) {
            request.ignore_error();
        }
    }
}
