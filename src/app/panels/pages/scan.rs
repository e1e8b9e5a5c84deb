//! Reads a folder or a zip archive of the user's patterns, so that the Library can list them.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::shelf_item::{Shelf, ShelfItem};
use crate::app::commands::PatternSource;
use crate::app::widgets::sentence;
use crate::formats::disk::name_of;
use crate::formats::{self, Contents, ReadError, RulePlaces, Unpacked, disk};
use crate::life::numbers::{compact, counted, to_f64};
use crate::life::{MemoryBudget, Progress, Topology, WorldState};
use crate::picture::reduced;

pub const MOST_FILES: usize = 20_000;
const DEEPEST_SUBFOLDER: usize = 8;
/// A pattern of more tiles than this is kept only as a reduced picture.
const MOST_TILES_KEPT: u64 = 36;
/// The most characters of a file's comments that its tooltip shows.
const LONGEST_ABOUT: usize = 400;
/// A bounded grid of this many cells or more is kept only as a reduced picture.
const LARGE_GRID_CELLS: u64 = 1 << 18;

/// The patterns that are directly in a folder, and the subfolders that hold any patterns.
pub struct Folder {
    pub name: String,
    /// The folder's own patterns. The shelf's title is the folder's path from where the scan began.
    pub shelf: Shelf,
    pub folders: Vec<Self>,
    /// The number of patterns in the folder and in its subfolders, at any depth.
    pub count: usize,
}

impl Folder {
    fn new(path: &Path) -> Self {
        Self {
            name: name_of(path),
            shelf: Shelf { definition: "", title: path.display().to_string(), items: Vec::new() },
            folders: Vec::new(),
            count: 0,
        }
    }

    /// Adds `item` to the folder that the names in `subfolders` lead to, and creates any folder that is missing.
    fn add(&mut self, subfolders: &[String], item: ShelfItem) {
        self.count += 1;
        let Some((name, further)) = subfolders.split_first() else { return self.shelf.items.push(item) };
        let place = self.folders.iter().rposition(|folder| folder.name == *name).unwrap_or_else(|| {
            self.folders.push(Self { name: name.clone(), ..Self::new(&Path::new(&self.shelf.title).join(name)) });
            self.folders.len() - 1
        });
        self.folders[place].add(further, item);
    }
}

pub fn scan(root: &Path, rules: &RulePlaces, budget: MemoryBudget, progress: &Progress) -> Result<Folder, String> {
    let sources = if root.is_file() { members(root, rules, budget, progress) } else { files(root, progress) }
        .map_err(sentence)?;
    let count = sources.len();
    let mut tree = Folder::new(Path::new(root.file_name().unwrap_or(root.as_os_str())));
    for (index, (path, source)) in sources.into_iter().enumerate() {
        progress.check().map_err(sentence)?;
        let within = path.parent().and_then(|folder| folder.strip_prefix(root).ok()).unwrap_or(Path::new(""));
        let subfolders: Vec<String> =
            within.iter().take(DEEPEST_SUBFOLDER).map(|name| name.display().to_string()).collect();
        tree.add(&subfolders, item(&path, source, rules, budget));
        progress.report(to_f64(index as u128) / to_f64(count as u128));
    }
    Ok(tree)
}

/// The patterns that a scan found, each with the path that decides its place in the tree of folders.
type FolderListing = Vec<(PathBuf, PatternSource)>;

fn files(folder: &Path, progress: &Progress) -> Result<FolderListing, ReadError> {
    // `list` skips errors, so this call is what reports a folder that cannot be read.
    fs::read_dir(folder)?;
    Ok(list(folder, progress).into_iter().map(|path| (path.clone(), PatternSource::File(path))).collect())
}

/// Lists the patterns in the file `archive`. A file that holds only one pattern is listed itself.
fn members(
    archive: &Path,
    rules: &RulePlaces,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<FolderListing, ReadError> {
    let Unpacked::Collection(collection) =
        formats::unpack(disk::open_file(archive)?, &rules.beside(archive), budget, progress)?
    else {
        return Ok(vec![(archive.into(), PatternSource::File(archive.into()))]);
    };
    let collection = Arc::new(collection);
    let names = collection.names().iter().enumerate().take(MOST_FILES);
    Ok(names.map(|(index, name)| (archive.join(name), PatternSource::Member(Arc::clone(&collection), index))).collect())
}

/// Returns the pattern to show for `source`, and a caption. A file with several patterns is shown by its first pattern.
fn preview(
    path: &Path,
    source: &PatternSource,
    rules: &RulePlaces,
    budget: MemoryBudget,
) -> Result<(Contents, String), ReadError> {
    let progress = Progress::default();
    let contents = match source {
        PatternSource::Member(collection, index) => collection.read(*index, budget, &progress)?,
        _ => match formats::unpack(disk::open_file(path)?, &rules.beside(path), budget, &progress)? {
            Unpacked::Pattern(contents) => *contents,
            Unpacked::Collection(collection) => {
                return Ok((collection.read(0, budget, &progress)?, counted(collection.names().len(), "pattern")));
            }
        },
    };
    let caption = match contents.state.population() {
        1 => "1 cell".into(),
        cells => format!("{} cells", compact(cells)),
    };
    Ok((contents, caption))
}

/// Returns the files in `folder` and its subfolders, with each folder's own files first. Hidden files are skipped.
/// Links to folders are not followed, since they can form loops.
fn list(folder: &Path, progress: &Progress) -> Vec<PathBuf> {
    let is_hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    WalkDir::new(folder)
        .max_depth(DEEPEST_SUBFOLDER + 1)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
        .take_while(|_| progress.check().is_ok())
        .filter_map(|entry| Some(entry.ok()?.into_path()))
        .filter(|path| path.is_file())
        .take(MOST_FILES)
        .collect()
}

fn item(path: &Path, source: PatternSource, rules: &RulePlaces, budget: MemoryBudget) -> ShelfItem {
    let name = name_of(path);
    let (caption, about, picture, can_animate) = match preview(path, &source, rules, budget) {
        Ok((contents, caption)) => {
            let state = contents.state;
            let is_small = state.cells.tile_count() <= MOST_TILES_KEPT
                && state.topology.size().is_none_or(|size| size.cells() < LARGE_GRID_CELLS);

            let picture = if is_small {
                state
            } else {
                WorldState { cells: reduced(&state.cells, 120), topology: Topology::Unlimited, ..state }
            };
            (caption, contents.notes.comments.chars().take(LONGEST_ABOUT).collect(), Some(picture), is_small)
        }
        Err(error) => ("not supported".into(), sentence(error), None, false),
    };
    ShelfItem {
        name,
        caption,
        about,
        picture,
        can_animate,
        period: None,
        terms: String::new(),
        source,
        searched: OnceCell::new(),
    }
}
