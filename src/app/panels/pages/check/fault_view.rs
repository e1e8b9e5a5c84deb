//! The fault view, which shows where a program or a log went wrong. It draws the wrong grid beside the right one, with
//! the grid that they came from.
//!
//! A *log* is what a student's own Life program printed. In this file, *theirs* is the wrong grid as the log printed
//! it, and *right* is the correct grid.

use egui::{
    Align2, FontId, Label, Painter, Pos2, Rect, RichText, Role, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};

use crate::analysis::Why;
use crate::analysis::log::Fault;
use crate::app::widgets::{Palette, color, palette, to_count, to_f32};
use crate::life::numbers::to_f64;
use crate::life::{self, Point, WorldState};
use crate::picture::floor_i128;

/// The room above and to the left of a grid, for its title and its rulers.
const HEADING: Vec2 = vec2(34.0, 44.0);
/// The height under the grids. It holds the legend and two lines of explanation, which a narrow window needs.
const CAPTION_HEIGHT: f32 = 80.0;
/// The smallest side of a cell that is easy to read, in points. A grid whose cells would be smaller is shown in part.
const SMALLEST_CELL: f32 = 18.0;
const ZOOMED_CELL: f32 = 26.0;
const LARGEST_CELL: f32 = 36.0;
/// The width that a grid needs for its title in full. With less, the titles are shortened.
const ROOM_FOR_A_TITLE: f32 = 230.0;
/// The most cells in a grid for which "Show all" is offered.
const MOST_CELLS: u64 = 200 * 200;

#[derive(Default)]
pub struct FaultView {
    /// The cell in the middle of a grid that is shown in part.
    focus: Option<Point>,
    /// The last cell that was pointed at.
    pointed: Option<Point>,
    shows_all: bool,
}

/// The part of one grid that is drawn, and its place and scale on the screen.
#[derive(Clone, Copy)]
struct GridPane {
    cells: life::Rect,
    corner: Pos2,
    cell_size: f32,
}

impl FaultView {
    pub fn starting_at(cell: Option<Point>) -> Self {
        Self { focus: cell, ..Self::default() }
    }

    pub fn focus(&self) -> Option<Point> {
        self.focus
    }

    pub fn focus_on(&mut self, cell: Point) {
        *self = Self::starting_at(Some(cell));
    }

    /// Moves the focus to the cell that is `step` away from the cell that is being explained.
    pub fn move_focus(&mut self, step: Point) {
        self.focus = Some(self.pointed.take().or(self.focus).unwrap_or_default().offset(step.x, step.y));
    }

    /// Shows `fault`. The first grid is the `smallest_start` if there is one, and otherwise the generation before.
    pub fn show(&mut self, ui: &mut Ui, fault: &Fault, smallest_start: Option<&WorldState>) {
        let palette = palette(ui.ctx());
        let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Your grid against the right one"));
        let painter = ui.painter_at(whole);
        painter.rect_filled(whole, 0, color(palette.cells.outside));

        let grid = fault.right.topology.rect().union(fault.theirs.topology.rect());
        self.focus = self.focus.map(|cell| grid.nearest(cell));
        let room = whole.shrink(8.0).with_max_y(whole.bottom() - CAPTION_HEIGHT);
        let first_grid = smallest_start.or(fault.before.as_ref());
        let (panes, is_too_large) = self.panes(room, grid, first_grid.is_some());
        let [before, theirs, right] = panes;
        let is_cramped = right.corner.x - theirs.corner.x < ROOM_FOR_A_TITLE;
        let [first_title, their_title, right_title] = titles(fault.generation, smallest_start.is_some(), is_cramped);
        let pointed = response.hover_pos().and_then(|place| panes.iter().find_map(|pane| pane.cell_at(place)));
        // Only a moving pointer chooses the cell to explain. A pointer at rest leaves the choice to the arrow keys.
        if pointed.is_some() && ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.pointed = pointed;
        }
        if response.clicked()
            && let Some(cell) = pointed
        {
            self.focus_on(cell);
        }
        let explained = self.pointed.or(self.focus);

        if let Some(state) = first_grid {
            before.paint(&painter, palette, &first_title, state);
        }
        if let Some(state) = &fault.before {
            for cell in explained.map(|cell| Why::of(state, cell).neighbours).unwrap_or_default() {
                before.outline(&painter, cell, Stroke::new(1.5, palette.weak));
            }
        }
        theirs.paint(&painter, palette, &their_title, &fault.theirs);
        theirs.mark_differences(&painter, palette, fault);
        right.paint(&painter, palette, &right_title, &fault.right);
        if let Some(cell) = explained {
            for pane in &panes[usize::from(fault.before.is_none())..] {
                pane.outline(&painter, cell, Stroke::new(1.5, palette.text));
            }
        }

        let caption = UiBuilder::new().max_rect(whole.with_min_y(room.bottom() + 4.0).shrink2(vec2(12.0, 0.0)));
        let ui = &mut ui.new_child(caption);
        ui.label(explained.map(|cell| fault.explain(cell)).unwrap_or_default());
        ui.horizontal(|ui| {
            legend(ui, palette);
            if is_too_large {
                let size = format!("{} × {}", grid.height(), grid.width());
                if grid.width() * grid.height() > MOST_CELLS {
                    ui.add(Label::new(RichText::new(format!("Part of {size}")).weak()).truncate());
                } else {
                    let label = if self.shows_all { "Zoom in".into() } else { format!("Show all {size}") };
                    self.shows_all ^= ui.link(label).clicked();
                }
            }
        });
    }

    /// Lays the grids out in `room`. Returns the panes of the previous grid, the printed grid and the right grid, and
    /// whether `grid` is too large to be readable when it is shown whole.
    fn panes(&self, room: Rect, grid: life::Rect, has_before: bool) -> ([GridPane; 3], bool) {
        // A *slot* is the room for one grid's cells, when `room` is divided among so many grids across and down.
        let slot_for = |division: Vec2| (room.size() / division - HEADING - Vec2::splat(6.0)).max(Vec2::splat(1.0));
        let fitting_for = |division| (slot_for(division) / extent(grid)).min_elem().min(LARGEST_CELL);
        let (in_a_row, in_two_rows) = (vec2(if has_before { 3.0 } else { 2.0 }, 1.0), vec2(2.0, 2.0));
        let is_in_a_row = fitting_for(in_a_row) >= fitting_for(in_two_rows);
        let division = if is_in_a_row { in_a_row } else { in_two_rows };
        let (slot, fitting) = (slot_for(division), fitting_for(division));
        let is_too_large = fitting < SMALLEST_CELL;
        let (cells, cell_size) = if is_too_large && !self.shows_all {
            let count = |points: f32, most: u64| (to_count(points / ZOOMED_CELL) as u64).max(3).min(most);
            let cells = part_around(
                self.focus.unwrap_or_default(),
                count(slot.x, grid.width()),
                count(slot.y, grid.height()),
                grid,
            );
            (cells, (slot / extent(cells)).min_elem().min(LARGEST_CELL))
        } else {
            (grid, fitting)
        };
        let mut step = extent(cells) * cell_size + HEADING + Vec2::splat(6.0);
        step.x = step.x.max((room.width() / division.x).min(ROOM_FOR_A_TITLE + 1.0));
        let pane =
            |(across, down)| GridPane { cells, cell_size, corner: room.center() + step * vec2(across, down) + HEADING };
        let places = match (has_before, is_in_a_row) {
            (false, _) => [(-1.0, -0.5), (-1.0, -0.5), (0.0, -0.5)],
            (true, true) => [(-1.5, -0.5), (-0.5, -0.5), (0.5, -0.5)],
            (true, false) => [(-0.5, -1.0), (-1.0, 0.0), (0.0, 0.0)],
        };
        (places.map(pane), is_too_large)
    }
}

/// Returns the titles of the first grid, the printed grid and the right grid.
fn titles(generation: usize, is_from_a_start: bool, is_cramped: bool) -> [String; 3] {
    let first = match (is_from_a_start, is_cramped) {
        (true, true) => "Smallest start".into(),
        (true, false) => "Smallest start that goes wrong".into(),
        (false, _) => format!("Generation {}", generation.saturating_sub(1)),
    };
    let theirs = match (is_cramped, generation) {
        (true, 2..) if is_from_a_start => format!("Printed at step {generation}"),
        (true, _) => "It printed".into(),
        (false, _) => format!("Generation {generation}, as printed"),
    };
    [first, theirs, "It should print".into()]
}

fn points(count: u64) -> f32 {
    to_f32(to_f64(count.into()))
}

fn extent(cells: life::Rect) -> Vec2 {
    vec2(points(cells.width()), points(cells.height()))
}

/// Returns the `width` by `height` part of `grid` that has `centre` as near to its middle as possible.
fn part_around(centre: Point, width: u64, height: u64, grid: life::Rect) -> life::Rect {
    let start = |centre: i64, length: u64, whole: u64| {
        centre.saturating_sub_unsigned(length / 2).clamp(0, (whole - length).cast_signed())
    };
    life::Rect::sized(
        Point::new(start(centre.x, width, grid.width()), start(centre.y, height, grid.height())),
        width,
        height,
    )
}

impl GridPane {
    fn place_of(&self, cell: Point) -> Rect {
        let offset = vec2(points(cell.x.abs_diff(self.cells.left)), points(cell.y.abs_diff(self.cells.top)));
        Rect::from_min_size(self.corner + offset * self.cell_size, Vec2::splat(self.cell_size))
    }

    fn cell_at(&self, place: Pos2) -> Option<Point> {
        let offset = (place - self.corner) / self.cell_size;
        let [x, y] = [offset.x, offset.y].map(|count| i64::try_from(floor_i128(count.into())).ok());
        Some(self.cells.top_left().offset(x?, y?)).filter(|&cell| self.cells.contains(cell))
    }

    fn paint(&self, painter: &Painter, palette: &Palette, title: &str, state: &WorldState) {
        painter.text(
            self.corner - vec2(0.0, 22.0),
            Align2::LEFT_BOTTOM,
            title,
            FontId::proportional(14.0),
            palette.text,
        );
        let Some(shown) = self.cells.intersection(state.topology.rect()) else { return };
        let frame = self.place_of(shown.top_left()).union(self.place_of(shown.bottom_right()));
        painter.rect_filled(frame, 0, color(palette.cells.dead));
        let line = Stroke::new(1.0, palette.border.gamma_multiply(if self.cell_size < 6.0 { 0.0 } else { 0.6 }));
        let ruler_step = [1_u8, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&count| f32::from(count) * self.cell_size >= 22.0)
            .map_or(100, i64::from);
        let ruler = |place, anchor, number: i64| {
            if number % ruler_step == 0 {
                painter.text(place, anchor, number, FontId::proportional(11.0), palette.weak);
            }
        };
        for x in shown.left..=shown.right {
            let place = self.place_of(Point::new(x, shown.top));
            painter.vline(place.left(), frame.y_range(), line);
            ruler(place.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, x);
        }
        for y in shown.top..=shown.bottom {
            let place = self.place_of(Point::new(shown.left, y));
            painter.hline(frame.x_range(), place.top(), line);
            ruler(place.left_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, y);
        }
        for cell in state.alive().inside(shown).cells() {
            painter.rect_filled(
                self.place_of(cell).shrink(self.cell_size / 16.0),
                self.cell_size / 7.0,
                color(palette.cells.alive),
            );
        }
        painter.rect_stroke(frame, 0, Stroke::new(1.0, palette.border), StrokeKind::Outside);
    }

    fn mark_differences(&self, painter: &Painter, palette: &Palette, fault: &Fault) {
        let [theirs, right] = [&fault.theirs, &fault.right].map(|state| state.alive().inside(self.cells));
        for cell in theirs.without(&right).cells() {
            mark_extra(painter, palette, self.place_of(cell));
        }
        for cell in right.without(&theirs).cells() {
            mark_missing(painter, palette, self.place_of(cell));
        }
    }

    fn outline(&self, painter: &Painter, cell: Point, stroke: Stroke) {
        if self.cells.contains(cell) {
            painter.rect_stroke(self.place_of(cell), 2, stroke, StrokeKind::Middle);
        }
    }
}

/// Marks a cell that the log has alive, but that should be dead.
fn mark_extra(painter: &Painter, palette: &Palette, place: Rect) {
    painter.rect_filled(place.shrink(place.width() / 16.0), place.width() / 7.0, palette.error);
    let cross = place.shrink(place.width() * 0.3);
    let stroke = Stroke::new((place.width() / 12.0).min(2.0), color(palette.cells.dead));
    painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
    painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
}

/// Marks a cell that the log has dead, but that should be alive.
fn mark_missing(painter: &Painter, palette: &Palette, place: Rect) {
    let square = place.shrink(place.width() / 8.0);
    let corners =
        [square.left_top(), square.right_top(), square.right_bottom(), square.left_bottom(), square.left_top()];
    painter.extend(Shape::dashed_line(&corners, Stroke::new(1.8, palette.warning), 3.5, 2.0));
}

fn legend(ui: &mut Ui, palette: &Palette) {
    for (mark, meaning) in
        [(mark_extra as fn(&Painter, &Palette, Rect), "Should be dead"), (mark_missing, "Should be alive")]
    {
        let (place, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
        mark(ui.painter(), palette, place);
        ui.weak(meaning);
    }
}
