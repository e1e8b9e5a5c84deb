use std::io::{self, Write};

use crate::formats::golly::{centred, rule_with_suffix, write_mirror_line};
use crate::formats::notes::{Notes, Tags};
use crate::life::{Point, Rect, WorldState};

const LINE_LENGTH: usize = 70;

pub fn write(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    let pattern = centred(state).occupied().clone();
    let bounds = pattern.bounds();
    let corner = bounds.map_or(Point::default(), Rect::top_left);
    // Golly looks for this line only at the very top.
    if corner != Point::default() || state.generation > 0 || state.topology.size().is_some() {
        let generation = if state.generation > 0 { format!(" Gen={}", state.generation) } else { String::new() };
        writeln!(out, "#CXRLE Pos={},{}{generation}", corner.x, corner.y)?;
    }
    write_mirror_line(state, out)?;
    notes.write(Tags::hash("#C"), out)?;
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    writeln!(out, "x = {width}, y = {height}, rule = {}", rule_with_suffix(state))?;

    let mut tokens = Tokens { out, column: 0 };
    let mut at = corner;
    pattern.try_for_each_run(|start, length| {
        if start.y > at.y {
            tokens.write(start.y.abs_diff(at.y), b'$')?;
            at = Point::new(corner.x, start.y);
        }
        tokens.write(start.x.abs_diff(at.x), b'b')?;
        at.x = start.x.saturating_add_unsigned(length);
        tokens.write(length, b'o')
    })?;
    tokens.write(1, b'!')?;
    writeln!(out)
}

struct Tokens<'a, W> {
    out: &'a mut W,
    column: usize,
}

impl<W: Write> Tokens<'_, W> {
    fn write(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.column + digits + 1 > LINE_LENGTH {
            self.out.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += digits + 1;
        match count {
            1 => {}
            // Formatting would take most of the time for a soup, which is nearly all short runs.
            2..10 => self.out.write_all(&[b'0' + count.to_le_bytes()[0]])?,
            _ => write!(self.out, "{count}")?,
        }
        self.out.write_all(&[symbol])
    }
}
