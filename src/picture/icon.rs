use super::colour::{CellColours, Colour};
use super::viewport::whole;

/// The program's icon, `side` pixels square: a glider in a round dish.
pub fn icon(side: u16) -> Vec<Colour> {
    const GLIDER: [(f64, f64); 5] = [(0.0, -1.0), (1.0, 0.0), (-1.0, 1.0), (0.0, 1.0), (1.0, 1.0)];
    let (colours, scale) = (CellColours::DARK, f64::from(side));
    // From a distance outside a shape, in icon sides, to how much of the pixel the shape covers.
    let covered = |distance: f64| u8::try_from(whole((0.5 - distance * scale).clamp(0.0, 1.0) * 255.0)).unwrap_or(255);
    let pixel = |x: f64, y: f64| {
        let to_cell = |(column, row): (f64, f64)| {
            let [across, down] = [x - column * 0.19, y - row * 0.19].map(|offset| (offset.abs() - 0.052).max(0.0));
            across.hypot(down) - 0.032
        };
        let to_mark = GLIDER.map(to_cell).into_iter().fold(0.455 - x.hypot(y), f64::min);
        let Colour([red, green, blue, _]) = colours.outside.towards(colours.alive, covered(to_mark));
        Colour([red, green, blue, covered(x.hypot(y) - 0.49)])
    };
    let place = |index: u16| (f64::from(index) + 0.5) / scale - 0.5;
    (0..side).flat_map(|y| (0..side).map(move |x| pixel(place(x), place(y)))).collect()
}
