//! One connection's requests, and what is to be done with the replies to them.
//!
//! Xlib numbers its requests by counting them, so the filter may replace one but can neither add nor remove any.

use x11rb::protocol::xproto::{
    GET_INPUT_FOCUS_REQUEST, NO_OPERATION_REQUEST, QUERY_EXTENSION_REQUEST, QueryExtensionReply, QueryExtensionRequest,
};
use x11rb::protocol::{randr as randr_protocol, xf86vidmode, xinput};
use x11rb::utils::RawFdContainer;
use x11rb::x11_utils::{BigRequests, RequestHeader, Serialize, TryParse, parse_request_header};

use super::{MESSAGE_BYTES, keys, randr, vidmode, windows};

/// A server numbers its extensions from 128 up, and has far too few to reach this.
const UNUSED_OPCODE: u8 = u8::MAX;

/// The root window of the server's first screen.
#[derive(Clone, Copy)]
pub struct Root {
    pub id: u32,
    pub size: [u32; 2],
    /// Xwayland lists modes that no monitor has. It stretches them at best, and under some compositors does nothing.
    pub has_real_modes: bool,
}

/// A request of the program's.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub header: RequestHeader,
    /// What follows the header.
    pub body: &'a [u8],
    pub root: Root,
}

/// Gives the bytes that are to take a reply's place, or `None` to leave it.
type Edit = Box<dyn FnOnce(&mut Opcodes, &[u8]) -> Option<Vec<u8>> + Send>;

/// What becomes of a request that is not simply passed on.
pub enum Verdict {
    /// It has no reply, and the server does not get it.
    Drop,
    /// The server gets this in its place.
    Replace(Vec<u8>),
    /// The server does not get it, and this is its reply.
    Answer(Vec<u8>),
    /// The server gets it, and its reply is changed.
    EditReply(Edit),
}

impl Verdict {
    pub fn answer(reply: impl Serialize) -> Self {
        Self::Answer(bytes_of(reply))
    }

    pub fn replace(request: impl x11rb::x11_utils::Request, extension_opcode: u8) -> Self {
        let (bytes, _): (_, Vec<RawFdContainer>) = request.serialize(extension_opcode);
        Self::Replace(bytes)
    }

    /// `edit` is given the parsed reply. The server's stays if it returns `None`.
    pub fn edit<R: TryParse + Serialize>(edit: impl FnOnce(R) -> Option<R> + Send + 'static) -> Self {
        Self::edit_bytes(|bytes| edit(parse(bytes)?).map(bytes_of))
    }

    pub fn edit_bytes(edit: impl FnOnce(&[u8]) -> Option<Vec<u8>> + Send + 'static) -> Self {
        Self::EditReply(Box::new(|_, bytes| edit(bytes)))
    }
}

pub fn parse<T: TryParse>(bytes: &[u8]) -> Option<T> {
    Some(T::try_parse(bytes).ok()?.0)
}

pub fn bytes_of(message: impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    message.serialize_into(&mut bytes);
    bytes
}

/// The extensions' major opcodes, as the program has been told them.
#[derive(Default)]
pub struct Opcodes {
    randr: Option<u8>,
    vidmode: Option<u8>,
    xinput: Option<u8>,
}

pub struct Stream {
    root: Root,
    /// The low bits of the last request's number.
    pub sent: u32,
    /// The start of a request whose rest is yet to come.
    unfinished: Vec<u8>,
    opcodes: Opcodes,
    /// With the low bits of their requests' numbers.
    edits: Vec<(u32, Edit)>,
}

impl Stream {
    pub fn new(root: Root) -> Self {
        Self { root, sent: 0, unfinished: Vec::new(), opcodes: Opcodes::default(), edits: Vec::new() }
    }

    /// What the server is to get for the next `parts` of the program's requests.
    pub fn filter_requests<'a>(&mut self, parts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
        let mut given = std::mem::take(&mut self.unfinished);
        parts.for_each(|part| given.extend_from_slice(part));
        let mut filtered = Vec::with_capacity(given.len());
        let mut rest = &given[..];
        while let Ok((header, after_header)) = parse_request_header(rest, BigRequests::Enabled)
            && let Some((body, after)) = after_header.split_at_checked(4 * header.remaining_length as usize)
        {
            self.sent = self.sent.wrapping_add(1);
            let whole = &rest[..rest.len() - after.len()];
            match self.judge(Request { header, body, root: self.root }) {
                None => filtered.extend_from_slice(whole),
                Some(Verdict::Drop) => filtered.extend(bare_request(NO_OPERATION_REQUEST)),
                Some(Verdict::Replace(request)) => filtered.extend(request),
                Some(Verdict::Answer(reply)) => {
                    // Any harmless request will do that has a reply to replace.
                    filtered.extend(bare_request(GET_INPUT_FOCUS_REQUEST));
                    self.edits.push((self.sent, Box::new(|_, _| Some(reply))));
                }
                Some(Verdict::EditReply(edit)) => {
                    filtered.extend_from_slice(whole);
                    self.edits.push((self.sent, edit));
                }
            }
            rest = after;
        }
        given.drain(..given.len() - rest.len());
        self.unfinished = given;
        self.unfinished.shrink_to(4 * self.unfinished.len());
        filtered
    }

    /// What the program is to get in place of the `reply` to a request, which has none if it failed.
    pub fn filter_reply(&mut self, request: u32, reply: Option<&[u8]>) -> Option<Vec<u8>> {
        let index = self.edits.iter().position(|(number, _)| *number == request)?;
        let (_, edit) = self.edits.swap_remove(index);
        let mut edited = edit(&mut self.opcodes, reply?)?;
        edited.resize(edited.len().max(MESSAGE_BYTES).next_multiple_of(4), 0);
        let extra_words = (edited.len() - MESSAGE_BYTES) as u32 / 4;
        edited[2..4].copy_from_slice(&(request as u16).to_ne_bytes());
        edited[4..8].copy_from_slice(&extra_words.to_ne_bytes());
        Some(edited)
    }

    /// What the program is to get in place of `event`.
    pub fn filter_event(&self, event: &[u8]) -> Option<Vec<u8>> {
        keys::watch(event, self.opcodes.xinput);
        windows::filter_event(event, self.opcodes.xinput, self.root)
    }

    fn judge(&self, request: Request) -> Option<Verdict> {
        match Some(request.header.major_opcode) {
            Some(QUERY_EXTENSION_REQUEST) => learn_opcode(request),
            opcode if opcode == self.opcodes.randr => randr::judge(request),
            opcode if opcode == self.opcodes.xinput => windows::judge_xinput(request),
            Some(UNUSED_OPCODE) if self.opcodes.vidmode == Some(UNUSED_OPCODE) => Some(vidmode::answer(request)),
            opcode if opcode == self.opcodes.vidmode => vidmode::judge(request),
            _ => windows::judge(request),
        }
    }
}

/// A request that is only its header.
fn bare_request(opcode: u8) -> [u8; 4] {
    let [first, second] = 1u16.to_ne_bytes();
    [opcode, 0, first, second]
}

/// Notes the opcode of an extension that the filter knows. It also supplies VidMode to a server that lacks it.
fn learn_opcode(request: Request) -> Option<Verdict> {
    let name = QueryExtensionRequest::try_parse_request(request.header, request.body).ok()?.name.into_owned();
    Some(Verdict::EditReply(Box::new(move |opcodes, reply| {
        let reply: QueryExtensionReply = parse(reply)?;
        let opcode = reply.present.then_some(reply.major_opcode);
        match str::from_utf8(&name).ok()? {
            randr_protocol::X11_EXTENSION_NAME => opcodes.randr = opcode,
            xinput::X11_EXTENSION_NAME => opcodes.xinput = opcode,
            xf86vidmode::X11_EXTENSION_NAME if opcode.is_none() && vidmode::is_wanted() => {
                opcodes.vidmode = Some(UNUSED_OPCODE);
                return Some(bytes_of(QueryExtensionReply { present: true, major_opcode: UNUSED_OPCODE, ..reply }));
            }
            xf86vidmode::X11_EXTENSION_NAME => opcodes.vidmode = opcode,
            _ => {}
        }
        None
    })))
}

#[cfg(test)]
mod tests {
    use x11rb::protocol::xproto::{GetInputFocusRequest, InternAtomRequest};

    use super::*;

    #[test]
    fn requests_pass_whole_and_are_counted_however_they_are_cut() {
        let atom = InternAtomRequest { only_if_exists: true, name: b"a name of some length"[..].into() };
        let big = [&[NO_OPERATION_REQUEST, 0, 0, 0][..], &5u32.to_ne_bytes(), &[7; 12]].concat();
        let requests =
            [x11rb::x11_utils::Request::serialize(atom, 0).0, big, GetInputFocusRequest.serialize().0.concat()];
        let bytes = requests.concat();
        for length in 1..=bytes.len() {
            let mut stream = Stream::new(Root { id: 1, size: [64; 2], has_real_modes: true });
            let passed =
                Vec::from_iter(bytes.chunks(length).flat_map(|part| stream.filter_requests([part].into_iter())));
            assert_eq!((&passed, stream.sent), (&bytes, 3), "in parts of {length}");
        }
    }
}
