//! Draws a small picture of a worksheet's page. It is black on white in both themes, as the paper will be.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::app::widgets::bold;
use crate::worksheet::{Ink, Paper, PaperPage, Shape, Weight};

/// The room that the preview takes, whichever the paper.
pub const PREVIEW: Vec2 = vec2(240.0, 340.0);
/// How far a line of text reaches below its baseline, as a share of the text's size.
const DESCENT: f32 = 0.24;

/// Shows `page`, or blank paper if there is none.
pub fn show_page(ui: &mut Ui, paper: Paper, page: Option<&PaperPage>) {
    let (room, response) = ui.allocate_exact_size(PREVIEW, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Preview of the first page"));
    let size = Vec2::from(paper.size());
    let scale = (PREVIEW / size).min_elem();
    let sheet = Rect::from_min_size(room.min, size * scale);
    let painter = ui.painter_at(sheet);
    painter.rect(sheet, 0, Color32::WHITE, Stroke::new(1.0, Color32::GRAY), StrokeKind::Inside);
    let at = |place: [f32; 2]| sheet.min + Vec2::from(place) * scale;
    let colour = |ink| if ink == Ink::White { Color32::WHITE } else { Color32::BLACK };
    for shape in page.iter().flat_map(|page| &page.shapes) {
        match *shape {
            Shape::Square { corner, side } => {
                painter.rect_filled(Rect::from_min_size(at(corner), Vec2::splat(side * scale)), 0, Color32::BLACK);
            }
            Shape::Line { ends, width, ink } => {
                painter.line_segment(ends.map(at), Stroke::new(width * scale, colour(ink)));
            }
            Shape::Text { start: [x, y], ref text, style } => {
                let size = style.size * scale;
                let font = if style.weight == Weight::Bold { bold(size) } else { FontId::proportional(size) };
                painter.text(at([x, y + style.size * DESCENT]), Align2::LEFT_BOTTOM, text, font, colour(style.ink));
            }
        }
    }
}
