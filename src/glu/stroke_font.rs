//! Text of lines, which the matrices move, turn and scale like any other shape.

use crate::{Context, Primitive};

/// The baseline's height in a glyph's grid, and that of a capital letter's top.
const BASELINE: f32 = 2.0;
const CAPITAL: f32 = 9.0;
/// The distances between characters and between lines, where a capital letter is 1 high.
const ADVANCE: f32 = 6.0 / (CAPITAL - BASELINE);
const LINE_HEIGHT: f32 = 1.6;

/// The strokes of each character of ASCII from the space on. A stroke is a run of points, and a point is a digit for x
/// and a digit for y.
#[rustfmt::skip]
const GLYPHS: [&str; 95] = [
    "", // space
    "2925 2322", // !
    "1917 3937", // "
    "1318 3338 0444 0747", // #
    "481807163645443303 2922", // $
    "0249 0809191808 3233434232", // %
    "4207081928270403122244", // &
    "2927", // '
    "39181332", // (
    "19383312", // )
    "2824 0745 0547", // *
    "2723 0545", // +
    "232211", // ,
    "0545", // -
    "2322", // .
    "0249", // /
    "120308193948433212 0348", // 0
    "172922 1232", // 1
    "0819394847030242", // 2
    "08193948473626 364543321203", // 3
    "32390444", // 4
    "490906364543321203", // 5
    "483919080312324345361605", // 6
    "094912", // 7
    "16070819394847361605031232434536", // 8
    "031232434839190806153546", // 9
    "2625 2322", // :
    "2625 232211", // ;
    "470543", // <
    "0646 0444", // =
    "074503", // >
    "08193948472524 2322", // ?
    "34361614344447381807031232", // @
    "022942 1535", // A
    "02093948473606 3645433202", // B
    "4839190803123243", // C
    "02092947442202", // D
    "49090242 0636", // E
    "490902 0636", // F
    "48391908031232434525", // G
    "0209 4249 0646", // H
    "1939 2922 1232", // I
    "4943321203", // J
    "0209 4905 1642", // K
    "090242", // L
    "0209254942", // M
    "02094249", // N
    "120308193948433212", // O
    "02093948463505", // P
    "120308193948433212 2441", // Q
    "02093948463505 2542", // R
    "483919080716364543321203", // S
    "0949 2922", // T
    "090312324349", // U
    "092249", // V
    "0912263249", // W
    "0249 0942", // X
    "092549 2522", // Y
    "09490242", // Z
    "39191232", // [
    "0942", // \
    "19393212", // ]
    "072947", // ^
    "0141", // _
    "1937", // `
    "17374642 45150403123243", // a
    "0902 0617374643321203", // b
    "4637170603123243", // c
    "4942 4637170603123243", // d
    "054546371706031232", // e
    "39291812 0737", // f
    "4741301001 4637170604133344", // g
    "0902 0617374642", // h
    "2722 2928", // i
    "3731201001 3938", // j
    "0902 3704 1542", // k
    "192922 1232", // l
    "0702 06172622 26374642", // m
    "0702 0617374642", // n
    "120306173746433212", // o
    "0700 0617374643321203", // p
    "4740 4637170603123243", // q
    "0702 05273746", // r
    "4637170615354443321203", // s
    "19132232 0737", // t
    "0703123243 4742", // u
    "072247", // v
    "0712253247", // w
    "0247 0742", // x
    "0722 471000", // y
    "07470242", // z
    "39282615242332", // {
    "2921", // |
    "19282635242312", // }
    "05163445", // ~
];

impl Context {
    /// Draws `text` as lines at z = 0, with its baseline starting at the origin, and moves the current matrix on to its
    /// end. A capital letter is 1 high, all characters are equally wide, and `\n` starts a line below.
    ///
    /// The font has ASCII, and shows any other character as `?`.
    #[doc(alias("glutStrokeCharacter", "glutStrokeString"))]
    pub fn stroke_text(&self, text: &str) {
        let mut pen = [0.0, 0.0];
        for character in text.chars().filter(|&character| character != '\r') {
            if character == '\n' {
                pen = [0.0, pen[1] - LINE_HEIGHT];
            } else {
                glyph(character).split_whitespace().for_each(|stroke| self.draw_stroke(stroke, pen));
                pen[0] += ADVANCE;
            }
        }
        self.translate(pen[0], pen[1], 0.0);
    }

    fn draw_stroke(&self, stroke: &str, [left, baseline]: [f32; 2]) {
        self.begin(Primitive::LineStrip);
        for digits in stroke.as_bytes().as_chunks().0 {
            let [x, y] = digits.map(|digit: u8| f32::from(digit - b'0'));
            self.vertex([left + x / (CAPITAL - BASELINE), baseline + (y - BASELINE) / (CAPITAL - BASELINE)]);
        }
        self.end();
    }
}

/// The width that [`stroke_text`](Context::stroke_text) gives the longest line of `text`.
#[doc(alias("glutStrokeLength", "glutStrokeWidth"))]
pub fn stroke_text_width(text: &str) -> f32 {
    ADVANCE * text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f32
}

fn glyph(character: char) -> &'static str {
    let index = (character as usize).wrapping_sub(' ' as usize);
    GLYPHS.get(index).copied().unwrap_or_else(|| glyph('?'))
}
