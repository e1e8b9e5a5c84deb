//! Keeps keys and clicks in the order that the user made them, even when several arrive in one frame.

use egui::{Context, Event, Key, Plugin, RawInput};

/// An egui plugin that holds input back for the next frame when it would otherwise be handled out of order.
///
/// A frame acts on its keys before it draws, and on its clicks as it draws. So a key that came after a click is held
/// back, with all the events that follow it. A key that came after Tab is held back too, because that key is meant for
/// the next field.
#[derive(Default)]
pub struct InputOrder {
    held_back: Vec<Event>,
}

impl Plugin for InputOrder {
    fn debug_name(&self) -> &'static str {
        "input order"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        let Some(last) = input.events.iter().position(ends_a_frame) else { return };
        if let Some(key) = input.events[last + 1..].iter().position(is_typed) {
            self.held_back = input.events.split_off(last + 1 + key);
            ctx.request_repaint();
        }
    }
}

/// Returns whether `event` is a click or a Tab, after which typed keys must wait for the next frame.
fn ends_a_frame(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. } | Event::Key { key: Key::Tab, pressed: true, .. })
}

fn is_typed(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
}
