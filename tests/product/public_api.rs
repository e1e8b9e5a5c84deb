//! The shape of the released API. A program written against a release must compile against every later one, so
//! lines are added here and never changed.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use petri::{
    Edges, Error, Format, Notes, Opened, Pattern, Point, ReadError, Rect, Rule, RuleError, Size, World, WriteError,
};

/// Fails to compile unless each type has all the bounds.
macro_rules! assert_bounds {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn has_bounds<T: $($bounds)+>() {}
            $(has_bounds::<$type>();)+
        };
    };
}

assert_bounds!(
    Edges, Error, Format, Notes, Opened, Pattern, Point, ReadError, Rect, Rule, RuleError, Size, World, WriteError
    => Debug + Send + Sync + Unpin + 'static
);
assert_bounds!(
    Edges, Error, Format, Notes, Opened, Pattern, Point, ReadError, Rect, Rule, RuleError, Size, World
    => UnwindSafe + RefUnwindSafe
);
assert_bounds!(Edges, Format, Point, Rect, Rule, Size => Copy + Eq + Hash);
assert_bounds!(Error, Notes, Pattern, ReadError, RuleError => Clone + Eq);
assert_bounds!(Notes, Pattern, Point, Rule, World => Clone + Default);
assert_bounds!(Edges, Rule, Size => Display);
assert_bounds!(Point => Ord);
assert_bounds!(Rule => FromStr<Err = RuleError>);
assert_bounds!(Error, ReadError, RuleError, WriteError => std::error::Error);
assert_bounds!(ReadError => From<Error> + From<io::Error>);
assert_bounds!(WriteError => From<io::Error>);

const _: fn() -> World = World::new;
const _: fn(Edges, Size) -> World = World::with_edges;
const _: fn(&World, i64, i64) -> bool = World::get_cell;
const _: fn(&mut World, i64, i64, bool) -> Result<(), Error> = World::set_cell;
const _: fn(&mut World, u128) -> Result<(), Error> = World::advance;
const _: fn(&World) -> &Pattern = World::pattern;
const _: fn(&World) -> u128 = World::population;
const _: fn(&World) -> u128 = World::generation;
const _: fn(&World) -> Rule = World::rule;
const _: fn(&mut World, Rule) = World::set_rule;
const _: fn(&World) -> Edges = World::edges;
const _: fn(&World) -> Option<Size> = World::size;
const _: fn(&mut World, u64) = World::set_memory_budget;
const _: fn(&Pattern) -> u128 = Pattern::population;
const _: fn(&Pattern) -> Option<Rect> = Pattern::bounds;
const _: fn(&Pattern, Point) -> bool = Pattern::contains;
const _: fn(u64, u64) -> Result<Size, Error> = Size::new;
const _: Point = Point::new(0, 0);
const _: fn(Size) -> [u32; 2] = sides;

const fn sides(size: Size) -> [u32; 2] {
    [size.rows(), size.columns()]
}

#[test]
fn life_is_a_pattern_in_a_match() {
    let is_life = |text: &str| matches!(text.parse(), Ok(Rule::LIFE));
    assert!(is_life("23/3") && !is_life("B36/S23"));
}

#[test]
fn edges_and_formats_keep_their_numbers() {
    use Format::{Apgcode, Grid, Life105, Life106, MCell, Macrocell, Plaintext, Rle};
    let edges = [Edges::Dead, Edges::Wrap, Edges::Mirror, Edges::Unlimited];
    let formats = [Grid, Rle, Plaintext, Life105, Life106, Macrocell, MCell, Apgcode];
    assert_eq!(edges.map(|edges| edges as u8), [0, 1, 2, 3]);
    assert_eq!(formats.map(|format| format as u8), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn fields_keep_their_names_and_types() {
    let Opened { mut world, notes, format, warnings, .. } = petri::read("#N Dot\n#O Me\n#C Hi\no!".as_bytes()).unwrap();
    let Notes { name, author, comments, .. } = notes.clone();
    assert_eq!([name, author, comments], ["Dot", "Me", "Hi"].map(String::from));
    assert_eq!(warnings, Vec::<String>::new());

    world.ask_cells(|world, Point { x, y }| world.set_cell(x + 2, y + 1, true)).unwrap();
    assert_eq!(world.pattern().bounds(), Some(Rect { left: 0_i64, top: 0, right: 2, bottom: 1 }));
    assert_eq!(world.pattern().cells().max(), Some(Point { x: 2_i64, y: 1 }));
    petri::write(&world, &notes, format, io::sink()).unwrap();
}

#[test]
fn errors_keep_their_variants() {
    let mut grid = World::with_edges(Edges::Dead, Size::new(1, 1).unwrap());
    assert!(matches!(grid.set_cell(5, 6, true), Err(Error::OutsideGrid { x: 5_i64, y: 6_i64, .. })));
    assert!(matches!(Size::new(0, 3), Err(Error::GridSize { rows: 0_u64, columns: 3_u64, .. })));
    assert_eq!(World::new().set_cell(i64::MAX, 0, true), Err(Error::CoordinateLimit));
    grid.advance(u128::MAX).unwrap();
    assert_eq!(grid.advance(1), Err(Error::GenerationLimit));

    let mut huge = World::with_edges(Edges::Wrap, Size::new(4096, 4096).unwrap());
    for index in 0..4096 {
        huge.set_cell(index, index, true).unwrap();
    }
    huge.set_memory_budget(1);
    assert!(matches!(huge.advance(1), Err(Error::OutOfMemory { budget_mib: 1_u64, .. })));

    let write = |world: &World, format| petri::write(world, &Notes::default(), format, &mut [0_u8; 0][..]);
    assert!(matches!(write(&grid, Format::MCell), Err(WriteError::ReadOnlyFormat(Format::MCell))));
    assert!(matches!(write(&grid, Format::Rle), Err(WriteError::Io(_))));
    let wide = petri::read("o99999bo!".as_bytes()).unwrap().world;
    assert!(matches!(write(&wide, Format::Grid), Err(WriteError::TooLarge { .. })));
}

#[test]
fn cells_have_states_and_worlds_have_other_edges() {
    let _: fn(&World, i64, i64) -> u8 = World::cell_state;
    let _: fn(&mut World, i64, i64, u8) -> Result<(), Error> = World::set_cell_state;
    let size = Size::new(4, 6).unwrap();
    for edges in
        [Edges::Strip, Edges::Tube, Edges::ShiftedTorus, Edges::KleinBottle, Edges::CrossSurface, Edges::Sphere]
    {
        assert_eq!(World::with_edges(edges, size).edges(), edges);
    }

    let mut world = World::with_edges(Edges::Wrap, size);
    world.set_rule("LifeHistory".parse().unwrap());
    world.set_cell_state(1, 1, 4).unwrap();
    assert!(!world.get_cell(1, 1) && world.population() == 0);
    assert!(matches!(world.set_cell_state(0, 0, 7), Err(Error::NoSuchState { state: 7, last: 6, .. })));
    world.set_rule("Bosco".parse().unwrap());
    assert!(matches!(world.advance(1), Err(Error::UnfitWorld { least_side: 10, .. })));
    assert!(matches!(Rule::LIFE, Rule::LIFE) && !matches!(world.rule(), Rule::LIFE));
}
