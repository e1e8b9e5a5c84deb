//! Mirek's Cellebration: `#` keywords, with run-length encoded cells on `#L` lines.

use super::error::ReadError;
use super::golly::Setting;
use super::reading::Reading;
use super::runs::{Alphabet, RunDecoder};
use super::text::{Line, Lines, quoted};
use crate::life::{Edges, Point, Rect, Size, Topology, WorldState};

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut decoder = RunDecoder::new(Alphabet::PLAIN, Point::default(), reading.builder());
    let mut setting = Setting::default();
    let mut board = None;
    let mut edges = None;
    while let Some(line) = reading.next_filled(&mut lines)? {
        let (keyword, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let value = value.trim_start();
        match keyword.to_uppercase().as_str() {
            "#L" => decoder.read(Line { text: value, ..line }, reading)?,
            "#GAME" if value.eq_ignore_ascii_case("Life") => {}
            "#GAME" => return Err(line.error(format_args!("MCell's {} rules are not supported yet", quoted(value)))),
            "#RULE" | "#GOLLY" => setting = Setting::parse(value, line, reading)?,
            "#BOARD" => board = Some(parse_board(value, line)?),
            "#WRAP" => edges = Some(if value == "0" { Edges::Dead } else { Edges::Wrap }),
            "#DIV" => reading.warn_at(line, "MCell's diversities, such as noise, are not applied"),
            "#MCELL" | "#SPEED" | "#CCOLORS" | "#COLORING" | "#PALETTE" => {}
            _ if line.is_comment() => reading.note(line),
            _ => return Err(line.error("every line of an MCell file starts with #, and cells go on #L lines")),
        }
    }
    let pattern = decoder.finish()?;
    if edges.is_some() != board.is_some() {
        reading.warn("a board needs both #BOARD and #WRAP, and the file has only one, so that was ignored");
    }
    setting.topology = edges.zip(board).map_or(setting.topology, |(edges, size)| Topology::new(edges, size));
    let last = setting.topology.size().and(pattern.bounds()).map_or(Point::default(), Rect::bottom_right);
    let corner = Point::new(-((last.x + 1) / 2), -((last.y + 1) / 2));
    Ok(setting.state(&pattern.moved(corner.into()).into(), 0, reading))
}

fn parse_board(text: &str, line: Line<'_>) -> Result<Size, ReadError> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let (columns, rows) =
        sides.ok_or_else(|| line.error("#BOARD takes a width and a height, such as #BOARD 200x100"))?;
    Size::new(rows, columns).map_err(|error| line.error(error))
}
