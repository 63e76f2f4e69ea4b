//! The determinant and the inverse of a square matrix, by cofactors.

use super::Values;
use crate::Value;

/// The entries of a matrix, column by column.
type Entries<'b> = Vec<Values<'b>>;

fn entries<'b>(columns: &[Value<'b>]) -> Entries<'b> {
    columns.iter().map(|column| column.components().collect()).collect()
}

pub(super) fn determinant<'b>(columns: &[Value<'b>]) -> Value<'b> {
    expand(&entries(columns))
}

/// The transposed cofactors over the determinant. The builder makes each shared minor only once.
pub(super) fn inverse<'b>(columns: &[Value<'b>]) -> Values<'b> {
    let matrix = entries(columns);
    let determinant = expand(&matrix);
    let b = determinant.builder();
    let column = |at| b.compose((0..matrix.len()).map(|row| cofactor(&matrix, row, at))) / determinant;
    (0..matrix.len()).map(column).collect()
}

/// Laplace's expansion down the first column.
fn expand<'b>(matrix: &Entries<'b>) -> Value<'b> {
    if matrix.len() == 1 {
        return matrix[0][0];
    }
    let term = |row: usize| matrix[0][row] * cofactor(matrix, 0, row);
    (1..matrix.len()).fold(term(0), |sum, row| sum + term(row))
}

fn cofactor<'b>(matrix: &Entries<'b>, column: usize, row: usize) -> Value<'b> {
    let mut minor = matrix.clone();
    minor.remove(column);
    for remaining in &mut minor {
        remaining.remove(row);
    }
    if (column + row).is_multiple_of(2) { expand(&minor) } else { -expand(&minor) }
}
