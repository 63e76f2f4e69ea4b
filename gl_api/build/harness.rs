//! A table through which a test can call any entry point with arguments that it makes at run time.

use afterglow_registry::{Command, Param};

use crate::rust_type::rust_type;

/// One element of the table in `tests/misuse.rs`.
pub fn row(Command { name, returns, params, .. }: &Command) -> String {
    let list =
        |each: &dyn Fn((usize, &Param)) -> String| params.iter().enumerate().map(each).collect::<Vec<_>>().join(", ");
    let kinds = list(&|(_, Param { ty, .. })| format!("({:?}, {})", ty.base, ty.pointers));
    let types = list(&|(_, param)| rust_type(&param.ty));
    let arguments = list(&|(at, _)| format!("cast(&words[{at}])"));
    let function = format!(
        "transmute::<NonNull<c_void>, unsafe extern \"system\" fn({types}) -> {}>(address)",
        rust_type(returns)
    );
    format!(
        "Command {{ name: {name:?}, params: &[{kinds}], call: |address, words| unsafe {{ {function}({arguments}); }} }},\n"
    )
}
