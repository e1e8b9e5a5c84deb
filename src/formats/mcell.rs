//! Reads the files of Mirek's Cellebration (MCell). Each line starts with a `#` keyword, and the `#L` lines hold
//! run-length encoded cells.

use std::array;

use super::error::ReadError;
use super::golly::Setting;
use super::reading::Reading;
use super::runs::{Dialect, RunDecoder};
use super::text::{Line, Lines};
use crate::life::numbers::quoted;
use crate::life::{Cells, Edges, Point, Size, State, Topology, WidePoint, WorldState};

/// The games whose `#RULE` is in a notation that Petri reads.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// MCell's own rule table for Life. A table is three settings, and then each state's result for 0 to 9 neighbours.
const LIFE_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
/// MCell's own rule table for Life with history.
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// The states that MCell's history rule with marks numbers differently from Petri. Each pair is MCell's state and then
/// Petri's.
const MARKED_HISTORY: Renumbering = &[(3, 5), (5, 3), (8, 4)];

type Renumbering = &'static [(State, State)];

/// The lines that say what the rule is.
#[derive(Default)]
struct RuleLines<'a> {
    /// The `#GAME` line, which names a family of rules.
    game: Option<Line<'a>>,
    /// The first `#GOLLY` line, which gives the rule as Golly names it and overrides the other lines.
    golly: Option<Line<'a>>,
    /// The `#RULE` lines. There may be several, since a long table continues from line to line.
    own: Vec<Line<'a>>,
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut decoder = RunDecoder::new(Dialect::MCell, State::MAX, Point::default(), reading.budget);
    let mut rule_lines = RuleLines::default();
    let mut board = None;
    let mut edges = Edges::Dead;
    while let Some(line) = reading.next_filled(&mut lines)? {
        let (keyword, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let value = Line { text: value.trim_start(), ..line };
        match keyword.to_uppercase().as_str() {
            "#L" => decoder.read(value, reading)?,
            "#GAME" => rule_lines.game = Some(value),
            "#GOLLY" => rule_lines.golly = rule_lines.golly.or(Some(value)),
            "#RULE" => rule_lines.own.push(value),
            "#BOARD" => board = Some(parse_board(value.text, line)?),
            "#WRAP" => edges = if value.text == "0" { Edges::Dead } else { Edges::Wrap },
            "#DIV" => reading.warn_at(line, "MCell's diversities, such as noise, are not applied"),
            "#MCELL" | "#SPEED" | "#CCOLORS" | "#COLORING" | "#PALETTE" => {}
            _ if line.is_comment() => reading.note(line),
            _ => return Err(line.error("every line of an MCell file starts with #, and cells go on #L lines")),
        }
    }
    if edges == Edges::Wrap && board.is_none() {
        reading.warn("#WRAP needs a #BOARD to give the size, so it was ignored");
    }
    let (mut setting, numbering) = rule_lines.setting(reading)?;
    if let Some(size) = board {
        setting.topology = Topology::new(edges, size);
    }
    let setting = setting.fitted(reading);
    let cells = within_the_rule(&decoder.finish(reading)?, setting, numbering, reading);
    Ok(setting.state(&centred(&cells, setting.topology), 0, reading))
}

impl RuleLines<'_> {
    /// Returns the rule that the lines give, and how the file's states must be renumbered for it.
    fn setting(&self, reading: &mut Reading<'_>) -> Result<(Setting, Renumbering), ReadError> {
        let other_game = self.game.filter(|game| !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game.text)));
        let table: String = self.own.iter().map(|line| line.text).collect();
        let (text, line, numbering): (_, _, Renumbering) = match (self.golly, other_game, self.own.first()) {
            (Some(line), ..) | (None, None, Some(&line)) => (line.text, line, &[]),
            (None, None, None) => return Ok((Setting::default(), &[])),
            (None, Some(game), _) => match table.strip_prefix(HISTORY_TABLE) {
                Some("") => ("LifeHistory", game, &[]),
                Some(_) => ("LifeHistory", game, MARKED_HISTORY),
                None if table.trim_end_matches([',', '0']) == LIFE_TABLE => ("Life", game, &[]),
                None => {
                    return Err(game.error(format_args!(
                        "MCell's {} rules are not supported; a #GOLLY line can name a rule file instead",
                        quoted(game.text)
                    )));
                }
            },
        };
        Ok((Setting::parse(text, line, reading)?, numbering))
    }
}

/// Renumbers the states by `numbering`, and turns any state that the rule lacks into state 1. MCell colours live cells
/// by their age, so such a state is a live cell.
fn within_the_rule(cells: &Cells, setting: Setting, numbering: Renumbering, reading: &mut Reading<'_>) -> Cells {
    let renumbered = |state: State| numbering.iter().find(|&&(old, _)| old == state).map_or(state, |&(_, new)| new);
    let fitting = |state: State| Some(renumbered(state)).filter(|&state| state <= setting.rule.last_state());
    if cells.count_by_state().into_keys().any(|state| fitting(state).is_none()) {
        reading.warn("cells in states that the rule does not have were read as state 1");
    }
    cells.mapped(&array::from_fn(|state| fitting(state.to_le_bytes()[0]).unwrap_or(1)))
}

/// Moves `cells` to the middle of the board, in the coordinates of Golly's files.
fn centred(cells: &Cells, topology: Topology) -> Cells {
    let (Some(size), Some(bounds)) = (topology.size(), cells.bounds()) else { return cells.clone() };
    let shift =
        |board: u32, used: u64| (i128::from(board) + 1 - i128::from(used)).div_euclid(2) - i128::from(board / 2);
    cells.moved(WidePoint::new(shift(size.columns(), bounds.width()), shift(size.rows(), bounds.height())))
}

fn parse_board(text: &str, line: Line<'_>) -> Result<Size, ReadError> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let (columns, rows) =
        sides.ok_or_else(|| line.error("#BOARD takes a width and a height, such as #BOARD 200x100"))?;
    Size::new(rows, columns).map_err(|error| line.error(error))
}
