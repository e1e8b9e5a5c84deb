//! Replacements for those of Rhai's own functions that can hang, overflow the stack or take any amount of memory.
//!
//! A script can be stopped only between operations. So each operation must be short, and must not take many times the
//! memory that the script already has. Rhai's own size limits would ensure this, but they measure a whole array at
//! every change to it, which makes filling an array take quadratic time.

use std::any::TypeId;
use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{AST, Array, Blob, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, NativeCallContext};

const LONGEST_STRING: usize = 1 << 20;
/// The most items that one call may add to an array or a blob.
const MOST_ITEMS: usize = 1 << 22;
/// An entry of a map, or a closure, counts as this many items besides the values that it holds.
const OVERHEAD_ITEMS: usize = 8;
const DEEPEST_JSON: usize = 1000;
const TOO_LONG: &str = "the string would be too long";

type GuardedOutcome<T> = Result<T, Box<EvalAltResult>>;

/// Gives access to Rhai's own functions, so that a replacement can call the original after checking the arguments.
#[derive(Clone, Default)]
pub struct RhaiOriginals(Rc<OnceCell<Engine>>);

impl RhaiOriginals {
    pub fn call(&self, name: &str, arguments: Vec<Dynamic>) -> GuardedOutcome<Dynamic> {
        FnPtr::new(name)?.call(self.0.get_or_init(Engine::new), &AST::empty(), arguments)
    }
}

pub fn register(engine: &mut Engine, originals: &RhaiOriginals) {
    let no_sleep = || -> GuardedOutcome<()> { Err("a script cannot sleep".into()) };
    engine.register_fn("sleep", move |_: i64| no_sleep());
    engine.register_fn("sleep", move |_: f64| no_sleep());
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    engine.register_fn("pad", pad);
    engine.register_fn("pad", |text: &mut ImmutableString, length: i64, padding: char| {
        pad(text, length, &padding.to_string())
    });
    engine.register_fn("pad", |array: &mut Array, length: i64, item: Dynamic| {
        let items = items_in(&item);
        pad_items(array, length, item, items)
    });
    engine.register_fn("pad", |blob: &mut Blob, length: i64, byte: i64| pad_items(blob, length, low_byte(byte), 1));
    engine.register_fn("blob", |length: i64| blob(length, 0));
    engine.register_fn("blob", blob);
    engine.register_fn("to_json", |map: Map| to_json(&map));
    engine.register_fn("parse_json", parse_json);
    register_splitters(engine, originals);
}

/// Registers replacements for the functions that split a string or a blob. These can make a value of every byte, so a
/// call is passed on to Rhai only if its input is not too long.
fn register_splitters(engine: &mut Engine, originals: &RhaiOriginals) {
    let [text, char, number] = [TypeId::of::<ImmutableString>(), TypeId::of::<char>(), TypeId::of::<i64>()];
    let delimited = [vec![text, text], vec![text, char], vec![text, text, number], vec![text, char, number]];
    let splitters = delimited.into_iter().flat_map(|types| [("split", types.clone()), ("split_rev", types)]);
    let others = [("split", text), ("to_chars", text), ("to_array", TypeId::of::<Blob>())];
    for (name, types) in splitters.chain(others.map(|(name, only)| (name, vec![only]))) {
        let originals = originals.clone();
        engine.register_raw_fn(name, types, move |_, arguments| -> GuardedOutcome<Dynamic> {
            if bytes_in(arguments[0]) > LONGEST_STRING {
                return Err(format!("this is too long for {name}").into());
            }
            let arguments: Vec<Dynamic> = arguments.iter().map(|argument| (**argument).clone()).collect();
            originals.call(name, arguments)
        });
    }
}

/// Parses JSON on the script's own engine. Rhai runs the text as an expression, so the script's limits must apply to
/// it.
#[expect(clippy::needless_pass_by_value, reason = "Rhai passes it so")]
fn parse_json(context: NativeCallContext<'_>, text: &str) -> GuardedOutcome<Map> {
    if text.len() > LONGEST_STRING {
        return Err("this is too long for parse_json".into());
    }
    context.engine().parse_json(text, true)
}

fn bytes_in(value: &Dynamic) -> usize {
    let text_bytes = value.read_lock::<ImmutableString>().map_or(0, |text| text.len());
    text_bytes + value.read_lock::<Blob>().map_or(0, |blob| blob.len())
}

/// Estimates how many values a copy of `value` would hold. A string or a captured variable counts as one, since it is
/// shared and not copied.
fn items_in(value: &Dynamic) -> usize {
    if value.is_shared() {
        return 1;
    }
    let in_array = value.read_lock::<Array>().map_or(0, |array| array.iter().map(items_in).sum());
    let in_map =
        value.read_lock::<Map>().map_or(0, |map| map.values().map(|value| OVERHEAD_ITEMS + items_in(value)).sum());
    let in_closure = value
        .read_lock::<FnPtr>()
        .map_or(0, |closure| OVERHEAD_ITEMS + closure.iter_curry().map(items_in).sum::<usize>());
    1 + in_array + in_map + in_closure + value.read_lock::<Blob>().map_or(0, |blob| blob.len())
}

/// Extends `all` to `length` with copies of `item`, each of which counts as `items_in_each` towards `MOST_ITEMS`.
fn pad_items<T: Clone>(all: &mut Vec<T>, length: i64, item: T, items_in_each: usize) -> GuardedOutcome<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(all.len());
    if missing.saturating_mul(items_in_each) > MOST_ITEMS {
        return Err("the array would be too large".into());
    }
    all.resize(all.len() + missing, item);
    Ok(())
}

fn blob(length: i64, byte: i64) -> GuardedOutcome<Blob> {
    let mut blob = Blob::new();
    pad_items(&mut blob, length, low_byte(byte), 1).map(|()| blob)
}

fn low_byte(number: i64) -> u8 {
    number.to_le_bytes()[0]
}

/// Replaces `old` with `new` in `text`, unless the result would be too long. Rhai's own `replace` can square the length
/// of a string.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> GuardedOutcome<()> {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_STRING {
        return Err(TOO_LONG.into());
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// Pads `text` to `length` characters, within the limit on strings. Rhai's own `pad` never ends if `padding` is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> GuardedOutcome<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    if missing > LONGEST_STRING {
        return Err(TOO_LONG.into());
    }
    if missing > 0 && padding.is_empty() {
        return Err("a string cannot be padded with an empty one".into());
    }
    *text = text.chars().chain(padding.chars().cycle().take(missing)).collect::<String>().into();
    Ok(())
}

/// Converts `map` to JSON after checking its size and depth. Rhai's own `to_json` follows the variables that closures
/// have captured, which may form a cycle or double at every level.
fn to_json(map: &Map) -> GuardedOutcome<String> {
    let mut room = LONGEST_STRING;
    map.values().try_for_each(|value| measure(value, 0, &mut room))?;
    Ok(rhai::format_map_as_json(map))
}

/// Subtracts from `room` a lower bound on the bytes that `value` takes as JSON. Fails if `room` runs out, or if `value`
/// contains itself or is nested too deeply.
fn measure(value: &Dynamic, depth: usize, room: &mut usize) -> GuardedOutcome<()> {
    // A variable is locked while a method is called on it, so a locked value here is one that contains itself.
    if depth > DEEPEST_JSON || value.is_locked() {
        return Err("to_json cannot write a value that contains itself, or is nested that deeply".into());
    }
    *room = room.checked_sub(1 + bytes_in(value)).ok_or(TOO_LONG)?;
    if let Some(map) = value.read_lock::<Map>() {
        *room = room.checked_sub(map.keys().fold(0, |bytes, key| bytes + key.len())).ok_or(TOO_LONG)?;
        return map.values().try_for_each(|inner| measure(inner, depth + 1, room));
    }
    if let Some(array) = value.read_lock::<Array>() {
        return array.iter().try_for_each(|inner| measure(inner, depth + 1, room));
    }
    if let Some(closure) = value.read_lock::<FnPtr>() {
        return closure.iter_curry().try_for_each(|inner| measure(inner, depth + 1, room));
    }
    Ok(())
}
