//! How far two drivers' pictures of the same lines may differ (section 3.4.1).
//!
//! A fragment may lie one pixel from where the diamond rule puts it, and a segment may have one fragment more or fewer
//! for each pixel of its width. A script draws in such a colour that all those extra fragments together add up to 1.

/// Whether two square pictures, in whose values `one` stands for 1, show the same lines.
pub fn lines_agree(ours: &[f64], theirs: &[f64], one: f64) -> bool {
    let difference = ours.iter().sum::<f64>() - theirs.iter().sum::<f64>();
    difference.abs() <= one && lies_along(ours, theirs) && lies_along(theirs, ours)
}

/// Whether `other` has a fragment within a pixel of each of `picture`'s, apart from the faint edges of smooth lines.
fn lies_along(picture: &[f64], other: &[f64]) -> bool {
    let side = picture.len().isqrt();
    let brightest = picture.iter().copied().fold(0.0, f64::max);
    let around = |coordinate: usize| coordinate.saturating_sub(1)..(coordinate + 2).min(side);
    let has_neighbour = |at: usize| around(at / side).any(|y| around(at % side).any(|x| other[y * side + x] > 0.0));
    (0..picture.len()).filter(|&at| picture[at] > brightest / 4.0).all(has_neighbour)
}

#[test]
fn a_line_may_move_by_one_pixel_and_gain_one_fragment() {
    let row = |y: usize, length: usize| Vec::from_iter((0..64).map(|at| f64::from(at / 8 == y && at % 8 < length)));
    assert!(lines_agree(&row(2, 5), &row(3, 6), 1.0));
    assert!(!lines_agree(&row(2, 5), &row(4, 5), 1.0));
    assert!(!lines_agree(&row(2, 5), &row(2, 7), 1.0));
    let doubled = Vec::from_iter(row(2, 5).iter().zip(row(3, 3)).map(|(own, more)| own + more));
    assert!(!lines_agree(&doubled, &row(2, 5), 1.0));
}
