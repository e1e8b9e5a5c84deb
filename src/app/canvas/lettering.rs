//! What a drag with the Text tool does: it draws an arrow, or moves a label, an arrow or one end of an arrow.
//!
//! An *annotation* is a label or an arrow. A *point* is egui's unit of length on the screen.

use egui::Pos2;

use super::labels::{Grip, Labels};
use super::places::place_at;
use crate::app::render::Frame;
use crate::document::Request;
use crate::formats::{Annotation, AnnotationKind, Annotations, Place};
use crate::life::WidePoint;

/// The distance, in points, that the pointer must move before a press is a drag.
const LEAST_DRAG: f32 = 5.0;
/// The tool puts things at multiples of this part of a cell, which makes them easy to line up.
const SNAP: f64 = 0.25;
/// The length of a new arrow's barbs, in points.
const BARB: f32 = 12.0;

/// A change to one annotation. It names the annotation by value, so it stays valid while others come and go.
#[derive(Clone)]
pub struct Amendment {
    /// The annotation as the world has it, or `None` if it is new.
    pub original: Option<Annotation>,
    /// What the annotation is to become, or `None` if it is to be deleted.
    pub amended: Option<Annotation>,
}

impl Amendment {
    pub fn applied_to(&self, annotations: &Annotations) -> Annotations {
        let mut all = annotations.to_vec();
        match all.iter().position(|annotation| Some(annotation) == self.original.as_ref()) {
            Some(index) => _ = all.splice(index..=index, self.amended.clone()),
            None => all.extend(self.amended.clone()),
        }
        all.into()
    }

    /// Returns the request that makes this change to `annotations`, unless it changes nothing.
    pub fn request(&self, annotations: &Annotations) -> Option<Request> {
        (self.original != self.amended).then(|| Request::SetAnnotations(self.applied_to(annotations)))
    }
}

/// Returns what `annotations` will be once the worker has applied `requests`.
pub fn annotations_after<'a>(annotations: &'a Annotations, requests: impl Iterator<Item = &'a Request>) -> Annotations {
    let mut latest = annotations;
    for request in requests {
        if let Request::SetAnnotations(annotations) = request {
            latest = annotations;
        }
    }
    latest.clone()
}

pub struct Lettering {
    pressed_at: Pos2,
    start: Place,
    /// The zoom at which a new annotation has its usual size.
    zoom: f64,
    held: Option<(Annotation, Grip)>,
    /// The annotation as the drag has left it, once the pointer has moved.
    dragged: Option<Annotation>,
}

impl Lettering {
    pub fn begin(frame: &Frame, position: Pos2, labels: &Labels) -> Self {
        let held = labels.at(position).map(|(annotation, grip)| (annotation.clone(), grip));
        Self { pressed_at: position, start: snapped(frame, position), zoom: tidy(frame.zoom()), held, dragged: None }
    }

    pub fn extend(&mut self, frame: &Frame, position: Pos2) {
        let distance = position.distance(self.pressed_at);
        if self.dragged.is_none() && distance < LEAST_DRAG {
            return;
        }
        let end = snapped(frame, position);
        let carry = |place| carried(place, self.start, end);
        let mut dragged = match &self.held {
            Some((annotation, _)) => annotation.clone(),
            None => Annotation::arrow(self.start, end, self.zoom),
        };
        match (self.held.as_ref().map(|&(_, grip)| grip), &mut dragged.kind) {
            (None, _) => dragged.style.head = (f64::from(BARB / distance).clamp(0.01, 0.4) * 100.0).round() / 100.0,
            (Some(Grip::Tip), AnnotationKind::Arrow(tip)) => *tip = carry(*tip),
            (Some(Grip::Tail), _) => dragged.place = carry(dragged.place),
            (Some(_), _) => dragged = dragged.carried(carry),
        }
        self.dragged = Some(dragged);
    }

    /// Returns the change that the drag has made, or `None` if the press is still a click. An arrow whose ends have
    /// been brought together is deleted, since it could not be seen.
    pub fn amendment(&self) -> Option<Amendment> {
        let amended = Some(self.dragged.clone()?).filter(|dragged| dragged.tip() != Some(dragged.place));
        Some(Amendment { original: self.held.clone().map(|(annotation, _)| annotation), amended })
    }

    /// Returns the annotation that was clicked, or else a new label with no text, and whether it is new.
    pub fn into_clicked(self) -> (Annotation, bool) {
        match self.held {
            Some((annotation, _)) => (annotation, false),
            None => (Annotation::label(self.start, "", self.zoom), true),
        }
    }
}

fn snapped(frame: &Frame, position: Pos2) -> Place {
    let place = place_at(frame, position);
    Place::new(place.cell(), place.offset().map(|cells| (cells / SNAP).round() * SNAP))
}

/// Returns `place` after the move that takes `from` to `to`.
fn carried(place: Place, from: Place, to: Place) -> Place {
    let offset = [0, 1].map(|axis| place.offset()[axis] + to.offset()[axis] - from.offset()[axis]);
    Place::new(place.cell(), offset).moved(WidePoint::from(to.cell()) - from.cell().into())
}

/// Rounds `zoom` to a number that is short to write in a file.
fn tidy(zoom: f64) -> f64 {
    if zoom >= 1.0 { (zoom * 10.0).round() / 10.0 } else { 1.0 / (1.0 / zoom).round() }
}
