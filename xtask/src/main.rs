//! Afterglow's long-running chores.
fn main() {}
