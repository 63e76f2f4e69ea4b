//! One check's picture: a grid of tiles, each of which has one case drawn in it.

use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::consts::*;

use crate::Gl;
use crate::expected::{Allowed, Area, BACKGROUND, Expected, TILE, WHOLE};

const COLUMNS: i32 = 8;
const ROWS: i32 = 3;

/// The width and height of the default framebuffer that a check needs. It must have 8-bit RGBA, depth and stencil.
pub const SHEET_SIZE: [u32; 2] = [(COLUMNS * TILE) as u32, (ROWS * TILE) as u32];

/// The whole sheet.
pub(crate) const SHEET: Area = Area::new(0, 0, COLUMNS * TILE, ROWS * TILE);

/// What came of a check.
#[derive(Debug, Default)]
pub struct Outcome {
    /// A sentence for each thing that is wrong, which starts with the name of its case.
    pub faults: Vec<String>,
    /// How many cases were drawn. There is none if the GPU lacks what the check is about.
    pub cases: usize,
    /// The sheet's pixels, row by row from the bottom. It is empty if the check did not finish.
    pub(crate) pixels: Vec<Pixel>,
}

/// A pixel of a finished sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pixel {
    pub seen: [u8; 4],
    pub allowed: Allowed,
}

impl Pixel {
    pub fn is_right(self) -> bool {
        self.allowed.contains(self.seen)
    }
}

struct Case {
    name: String,
    area: Area,
    expected: Expected,
}

/// A picture that is being drawn.
pub(crate) struct Sheet<'a> {
    pub gl: &'a Gl,
    cases: Vec<Case>,
    faults: Vec<String>,
}

/// Where a pixel is among the sheet's.
fn index_of([x, y]: [i32; 2]) -> usize {
    (y * SHEET.width() + x) as usize
}

impl<'a> Sheet<'a> {
    /// Clears the default framebuffer of a context that is in its initial state.
    pub fn new(gl: &'a Gl) -> Self {
        gl.Disable(DITHER);
        gl.pack_rows_tightly();
        gl.clear_to(BACKGROUND);
        gl.Clear(DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT);
        Self { gl, cases: Vec::new(), faults: Vec::new() }
    }

    /// Draws a case in the next tile, in reading order. `draw` returns what it should look like, and whatever state it
    /// changes is put back.
    pub fn case(&mut self, name: impl Into<String>, draw: impl FnOnce(&Gl) -> Expected) {
        let gl = self.gl;
        let name = name.into();
        let number = self.cases.len() as i32;
        assert!(number < COLUMNS * ROWS, "there is no tile left for {name}");
        let area = WHOLE.moved(number % COLUMNS * TILE, (ROWS - 1 - number / COLUMNS) * TILE);

        gl.PushAttrib(ALL_ATTRIB_BITS);
        gl.PushClientAttrib(CLIENT_ALL_ATTRIB_BITS);
        gl.Viewport(area.left, area.bottom, TILE, TILE);
        gl.use_tile_coordinates();
        let expected = draw(gl);
        gl.UseProgram(0);
        gl.BindFramebuffer(FRAMEBUFFER, 0);
        gl.PopClientAttrib();
        gl.PopAttrib();

        let mut faults = gl.take_refusals();
        faults.extend(self.error());
        faults.extend(expected.wrong_numbers.iter().cloned());
        self.faults.extend(faults.iter().map(|fault| format!("{name}: {fault}")));
        self.cases.push(Case { name, area, expected });
    }

    fn error(&self) -> Option<String> {
        let error = self.gl.GetError();
        (error != NO_ERROR).then(|| format!("the driver gave {}", AnyEnum(error)))
    }

    /// Reads the picture, and compares it with what the cases expect.
    pub fn finish(mut self) -> Outcome {
        self.gl.Viewport(0, 0, SHEET.width(), SHEET.height());
        let bytes: Vec<u8> = self.gl.read(SHEET, RGBA);
        self.faults.extend(self.error().map(|error| format!("reading the picture: {error}")));

        let seen = bytes.as_chunks().0.iter();
        let mut pixels: Vec<_> = seen.map(|&seen| Pixel { seen, allowed: BACKGROUND.into() }).collect();
        for case in &self.cases {
            for (place, &allowed) in case.area.pixels().zip(&case.expected.pixels) {
                pixels[index_of(place)].allowed = allowed;
            }
            self.faults.extend(difference(&case.name, case.area.pixels(), &pixels));
        }
        let is_unused = |&[x, y]: &[i32; 2]| !self.cases.iter().any(|case| case.area.contains(x, y));
        self.faults.extend(difference("outside the tiles", SHEET.pixels().filter(is_unused), &pixels));
        Outcome { faults: self.faults, cases: self.cases.len(), pixels }
    }
}

/// Describes the wrong pixels among `places`, if there are any.
fn difference(name: &str, places: impl Iterator<Item = [i32; 2]>, pixels: &[Pixel]) -> Option<String> {
    let wrong: Vec<_> = places.filter(|&place| !pixels[index_of(place)].is_right()).collect();
    let &[x, y] = wrong.first()?;
    let Pixel { seen, allowed } = pixels[index_of([x, y])];
    let count = if wrong.len() == 1 { "1 wrong pixel".into() } else { format!("{} wrong pixels", wrong.len()) };
    Some(format!("{name}: {count}; ({x}, {y}) should be {allowed}, and is {seen:?}"))
}
