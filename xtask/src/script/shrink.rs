//! Delta debugging.

use anyhow::Result;

/// Takes out runs of `items`, long ones first, for as long as what is left `still_fails`.
pub fn shrink<T: Copy>(mut items: Vec<T>, mut still_fails: impl FnMut(&[T]) -> Result<bool>) -> Result<Vec<T>> {
    let mut run = items.len();
    loop {
        let before = items.len();
        let mut end = items.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&items[..start], &items[end..]].concat();
            if still_fails(&rest)? {
                items = rest;
            }
            end = start;
        }
        if run <= 1 && items.len() == before {
            return Ok(items);
        }
        run = (run / 2).max(1);
    }
}

#[test]
fn only_what_the_failure_needs_is_left() {
    let left = shrink((0..100).collect(), |items| Ok([3, 50, 51].iter().all(|needed| items.contains(needed))));
    assert_eq!(left.unwrap(), [3, 50, 51]);
}
