//! Replacements for Rhai's functions that turn arrays and maps into text. The text is cut short at a limit, because a
//! small array can share one long string a million times over.
//!
//! Returning an error would not work, since Rhai responds to the error by printing the value itself.

use std::fmt::{self, Write};

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

const LONGEST_TEXT_BYTES: usize = 16 << 20;
const DEEPEST_NESTING: usize = 1000;

pub fn register(engine: &mut Engine) {
    for name in ["print", "to_string", "debug", "to_debug"] {
        engine.register_fn(name, |context: NativeCallContext<'_>, array: &mut Array| {
            cut_short(|out| write_array(&context, array, 0, out))
        });
        engine.register_fn(name, |context: NativeCallContext<'_>, map: &mut Map| {
            cut_short(|out| write_map(&context, map, 0, out))
        });
    }
}

/// Returns the text that `write` writes. If `write` fails, as it does on passing the limit, the text ends in an
/// ellipsis.
pub fn cut_short(write: impl FnOnce(&mut LimitedString) -> fmt::Result) -> String {
    let mut out = LimitedString(String::new());
    if write(&mut out).is_err() {
        out.0.push('…');
    }
    out.0
}

/// A string that refuses any write that would take it past `LONGEST_TEXT_BYTES`.
pub struct LimitedString(String);

impl Write for LimitedString {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > LONGEST_TEXT_BYTES { Err(fmt::Error) } else { self.0.write_str(text) }
    }
}

fn write_array(
    context: &NativeCallContext<'_>,
    array: &mut Array,
    depth: usize,
    out: &mut LimitedString,
) -> fmt::Result {
    out.write_str("[")?;
    for (index, value) in array.iter_mut().enumerate() {
        out.write_str(if index > 0 { ", " } else { "" })?;
        write_value(context, value, depth + 1, out)?;
    }
    out.write_str("]")
}

fn write_map(context: &NativeCallContext<'_>, map: &mut Map, depth: usize, out: &mut LimitedString) -> fmt::Result {
    out.write_str("#{")?;
    for (index, (key, value)) in map.iter_mut().enumerate() {
        write!(out, "{}{key:?}: ", if index > 0 { ", " } else { "" })?;
        write_value(context, value, depth + 1, out)?;
    }
    out.write_str("}")
}

fn write_value(
    context: &NativeCallContext<'_>,
    value: &mut Dynamic,
    depth: usize,
    out: &mut LimitedString,
) -> fmt::Result {
    if depth > DEEPEST_NESTING {
        return Err(fmt::Error);
    }
    if let Some(mut array) = value.write_lock::<Array>() {
        return write_array(context, &mut array, depth, out);
    }
    if let Some(mut map) = value.write_lock::<Map>() {
        return write_map(context, &mut map, depth, out);
    }
    write!(out, "{}", context.call_native_fn_raw("to_debug", true, &mut [value]).map_err(|_| fmt::Error)?)
}
