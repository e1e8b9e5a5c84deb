//! Lists the files in a folder or a zip, and copies them out safely.
//!
//! *Clutter* is what nobody means to hand in, such as hidden files and caches. It is never listed, and neither are
//! links. A *tame* name has no character that means anything to a shell, to Windows or to Petri's commands.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::formats::{ReadError, is_hidden_name, unreadable_zip};
use crate::life::Progress;
use crate::life::numbers::{grouped, printable};

pub const MOST_FILES_IN_A_DOWNLOAD: usize = 200_000;
pub const MOST_FILES_IN_A_SUBMISSION: usize = 5_000;
/// The most that one submission may unpack to. A zip counts both as itself and as its contents.
const LARGEST_SUBMISSION_MIB: u64 = 128;
const DEEPEST_ZIP: usize = 3;
const CLUTTER: [&str; 7] =
    ["__pycache__", "venv", "site-packages", "target", "cmake-build-debug", "Thumbs.db", "desktop.ini"];
/// No program needs a file of these kinds, and they can be large.
const DOCUMENTS: [&str; 10] = ["pdf", "doc", "docx", "odt", "pages", "ppt", "pptx", "html", "mp4", "mov"];
const DEVICES_ON_WINDOWS: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const EXECUTABLE_BITS: u32 = 0o111;

trait ZipBytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> ZipBytes for T {}

#[derive(Clone)]
enum Origin {
    Disk(PathBuf),
    ZipEntry(Arc<Mutex<ZipArchive<Box<dyn ZipBytes>>>>, usize),
    Text(Arc<str>),
}

/// A file that was handed in. Its bytes stay where they are until they are needed.
#[derive(Clone)]
pub struct HandedFile {
    /// A relative path, with `/` between its parts.
    pub path: String,
    pub size: u64,
    is_executable: bool,
    origin: Origin,
}

impl HandedFile {
    pub fn on_disk(path: String, place: PathBuf, metadata: &fs::Metadata) -> Self {
        #[cfg(unix)]
        let mode = std::os::unix::fs::MetadataExt::mode(metadata);
        #[cfg(not(unix))]
        let mode = 0;
        Self { path, size: metadata.len(), is_executable: mode & EXECUTABLE_BITS != 0, origin: Origin::Disk(place) }
    }

    pub fn of_text(path: String, text: &str) -> Self {
        Self { path, size: text.len() as u64, is_executable: false, origin: Origin::Text(text.into()) }
    }

    pub fn name(&self) -> &str {
        name_in(&self.path)
    }

    /// Returns the extension in lower case, without its dot.
    pub fn extension(&self) -> String {
        stem_and_extension(self.name()).1.to_lowercase()
    }

    pub fn is_zip(&self) -> bool {
        self.extension() == "zip"
    }

    pub fn place_on_disk(&self) -> Option<&Path> {
        if let Origin::Disk(place) = &self.origin { Some(place) } else { None }
    }

    /// Reads no more bytes than were listed, so a zip gains nothing by understating a size.
    pub fn read(&self) -> Result<Vec<u8>, ReadError> {
        check_size(self.size)?;
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(self.size + 1).read_to_end(&mut bytes);
        let length = match &self.origin {
            Origin::Text(text) => return Ok(text.as_bytes().to_vec()),
            Origin::Disk(place) => File::open(place).and_then(|mut file| read(&mut file)).map_err(ReadError::from),
            Origin::ZipEntry(zip, index) => match zip.lock().by_index(*index) {
                Ok(mut entry) => read(&mut entry).map_err(unreadable_zip),
                Err(error) => Err(unreadable_zip(error)),
            },
        };
        if length.map_err(|error| self.blamed_for(error))? as u64 > self.size {
            return Err(self.blamed_for(ReadError::new("there is more than its listed size")));
        }
        Ok(bytes)
    }

    /// Lists the files in this one, which is a zip.
    pub fn unzipped(&self, most_files: usize, progress: &Progress) -> Result<Vec<Self>, ReadError> {
        list_zip(Box::new(Cursor::new(self.read()?)), most_files, progress).map_err(|error| self.blamed_for(error))
    }

    /// Writes the file under `folder`. Its path must have come from [`unpacked`].
    pub fn copy_into(&self, folder: &Path) -> Result<(), ReadError> {
        let place = folder.join(&self.path);
        let bytes = self.read()?;
        let written = fs::create_dir_all(place.parent().unwrap_or(folder)).and_then(|()| fs::write(&place, bytes));
        written.map_err(|error| self.blamed_for(error.into()))?;
        if self.is_executable {
            #[cfg(unix)]
            fs::set_permissions(&place, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }

    fn blamed_for(&self, error: ReadError) -> ReadError {
        error.within(&printable(self.name()))
    }
}

pub fn name_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Returns `path` up to and including its last `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - name_in(path).len()]
}

pub fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

pub fn is_clutter(name: &str) -> bool {
    is_hidden_name(name) || CLUTTER.contains(&name)
}

/// Lists the folder or zip at `place`, in order of path.
pub fn list(place: &Path, most_files: usize, progress: &Progress) -> Result<Vec<HandedFile>, ReadError> {
    let metadata = fs::metadata(place)?;
    if metadata.is_dir() {
        return list_folder(place, most_files, progress);
    }
    if !metadata.is_file() || !place.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Err(ReadError::new("this is neither a folder nor a zip"));
    }
    list_zip(Box::new(BufReader::new(File::open(place)?)), most_files, progress)
}

fn list_folder(folder: &Path, most_files: usize, progress: &Progress) -> Result<Vec<HandedFile>, ReadError> {
    fs::read_dir(folder)?;
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        progress.check()?;
        let (place, metadata) = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((metadata, entry)) if metadata.is_file() => (entry.into_path(), metadata),
            Ok(_) => continue,
            // A folder that may not be read is listed as a file in itself, so that only its owner's row has the error.
            Err(error) => (error.path().unwrap_or(folder).join("its files"), fs::metadata(folder)?),
        };
        let path = place.strip_prefix(folder).ok().and_then(|path| listed_path(&path.to_string_lossy()));
        files.extend(path.map(|path| HandedFile::on_disk(path, place, &metadata)));
        check_count(files.len(), most_files)?;
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(files)
}

fn list_zip(bytes: Box<dyn ZipBytes>, most_files: usize, progress: &Progress) -> Result<Vec<HandedFile>, ReadError> {
    let shared = Arc::new(Mutex::new(ZipArchive::new(bytes).map_err(unreadable_zip)?));
    let zip = shared.lock();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        progress.check()?;
        let entry = zip.by_index_data(index).map_err(unreadable_zip)?;
        let Some(path) = listed_path(&entry.name().map_err(unreadable_zip)?).filter(|_| entry.is_file()) else {
            continue;
        };
        let is_executable = entry.unix_mode().is_some_and(|mode| mode & EXECUTABLE_BITS != 0);
        let origin = Origin::ZipEntry(Arc::clone(&shared), index);
        files.push(HandedFile { path, size: entry.size(), is_executable, origin });
        check_count(files.len(), most_files)?;
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(files)
}

/// Makes `path` relative, and composes its accents, which macOS stores apart. Returns `None` for clutter, and so for
/// any path with `..` in it, since that name counts as hidden.
fn listed_path(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let is_wanted = !parts.is_empty() && !parts.iter().any(|part| is_clutter(part));
    is_wanted.then(|| parts.join("/").nfc().collect())
}

/// Makes one submission's files ready to copy. Each zip is replaced by its files, documents are left out, names are
/// made tame, and any folders that enclose all the files are taken off their paths.
pub fn unpacked(files: &[HandedFile], progress: &Progress) -> Result<Vec<HandedFile>, ReadError> {
    let mut waiting: Vec<(HandedFile, usize)> = files.iter().rev().map(|file| (file.clone(), 0)).collect();
    let mut ready = Vec::new();
    let mut bytes: u64 = 0;
    let mut count = 0;
    while let Some((mut file, depth)) = waiting.pop() {
        count += 1;
        check_count(count, MOST_FILES_IN_A_SUBMISSION)?;
        if DOCUMENTS.contains(&file.extension().as_str()) {
            continue;
        }
        bytes = bytes.saturating_add(file.size);
        check_size(bytes)?;
        if !file.is_zip() {
            file.path = tame_path(&file.path);
            ready.push(file);
            continue;
        }
        if depth == DEEPEST_ZIP {
            return Err(ReadError::new(format_args!("zips lie inside zips past the limit of {DEEPEST_ZIP} deep")));
        }
        for mut inner in file.unzipped(MOST_FILES_IN_A_SUBMISSION, progress)?.into_iter().rev() {
            inner.path = format!("{}/{}", stem_and_extension(&file.path).0, inner.path);
            waiting.push((inner, depth + 1));
        }
    }
    while let Some(folder) = enclosing_folder(&ready) {
        ready = inside(&folder, ready);
    }
    Ok(ready)
}

/// Returns the top folder, with its `/`, if all of `files` have the same one.
pub fn enclosing_folder(files: &[HandedFile]) -> Option<String> {
    let folder = format!("{}/", files.first()?.path.split_once('/')?.0);
    files.iter().all(|file| file.path.starts_with(&folder)).then_some(folder)
}

/// Keeps the files whose paths start with `folder`, and takes it off them.
pub fn inside(folder: &str, files: Vec<HandedFile>) -> Vec<HandedFile> {
    let moved = |file: HandedFile| Some(HandedFile { path: file.path.strip_prefix(folder)?.into(), ..file });
    files.into_iter().filter_map(moved).collect()
}

pub fn tame_path(path: &str) -> String {
    path.split('/').map(tame_name).collect::<Vec<_>>().join("/")
}

pub fn tame_name(name: &str) -> String {
    let is_tame = |symbol: char| symbol.is_alphanumeric() || " ._-+,".contains(symbol);
    let name = name.replace(|symbol| !is_tame(symbol), "_");
    let name = name.trim_matches([' ', '.']);
    let prefix = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = cfg!(windows) && DEVICES_ON_WINDOWS.contains(&prefix.trim_end_matches(char::is_numeric));
    if name.is_empty() || is_device { format!("_{name}") } else { name.into() }
}

fn check_size(bytes: u64) -> Result<(), ReadError> {
    if bytes > LARGEST_SUBMISSION_MIB << 20 {
        return Err(ReadError::new(format_args!("the files unpack past the limit of {LARGEST_SUBMISSION_MIB} MiB")));
    }
    Ok(())
}

pub fn check_count(files: usize, most_files: usize) -> Result<(), ReadError> {
    if files > most_files {
        return Err(ReadError::new(format_args!("there are more than the limit of {} files", grouped(most_files))));
    }
    Ok(())
}
