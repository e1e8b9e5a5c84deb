use std::path::Path;
use std::{fs, io};

use super::*;
use crate::formats::disk::{open, remove_abandoned, replace};

fn put(path: &Path, is_compressed: bool, text: &str) -> io::Result<()> {
    replace(path, is_compressed.then(flate2::Compression::fast), &Progress::default(), |out| {
        out.write_all(text.as_bytes())
    })
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("colony.rle");
    put(&path, false, "3o!").unwrap();
    let full = replace(&path, None, &Progress::default(), |out| {
        out.write_all(b"half")?;
        Err(WriteError::Io(io::ErrorKind::StorageFull.into()))
    });
    assert_eq!(full.unwrap_err().to_string(), "the disk is full");
    assert_eq!(fs::read_to_string(&path).unwrap(), "3o!");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(windows)]
#[test]
fn a_save_over_a_file_that_another_program_holds_says_so() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READING: u32 = 1;
    const SHARE_WRITING: u32 = 2;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("colony.rle");
    put(&path, false, "3o!").unwrap();
    for sharing in [SHARE_READING, SHARE_READING | SHARE_WRITING] {
        let _held = fs::File::options().read(true).share_mode(sharing).open(&path).unwrap();
        let message = WriteError::from(put(&path, false, "o!").unwrap_err()).to_string();
        assert!(message.contains("another program has the file open"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "3o!");
    }
}

#[test]
fn a_cancel_after_the_last_byte_still_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("colony.rle");
    put(&path, false, "3o!").unwrap();
    let progress = Progress::default();
    let outcome = replace(&path, None, &progress, |out| {
        out.write_all(b"o!")?;
        assert!(progress.cancel());
        io::Result::Ok(())
    });
    assert!(outcome.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "3o!");
}

#[test]
fn only_temporary_files_that_nobody_is_writing_are_swept_away() {
    let folder = tempfile::tempdir().unwrap();
    let old = |name: &str| {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        file
    };
    let in_use = old(".petri-locked");
    in_use.lock().unwrap();
    drop([old(".petri-a1B2c3"), old(".petri-notes.txt")]);
    fs::write(folder.path().join(".petri-recent"), "").unwrap();
    remove_abandoned(folder.path());
    let mut left: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, [".petri-locked", ".petri-notes.txt", ".petri-recent"]);
}

#[test]
fn a_compressed_file_opens_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("colony.rle.gz");
    put(&path, true, "3o!").unwrap();
    let contents = open(&path, MemoryBudget::default(), &Progress::default()).unwrap();
    assert_eq!((contents.state.population(), contents.kind.is_compressed), (3, true));
}

#[test]
#[cfg(unix)]
fn a_save_follows_a_link_and_respects_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    let target = folder.path().join("target");
    symlink("target", &link).unwrap();
    put(&link, false, "o!").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    put(&link, false, "2o!").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
    assert_eq!(put(&link, false, "3o!").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
    assert_eq!(fs::read_to_string(&target).unwrap(), "2o!");
}

#[test]
fn the_extension_names_the_format() {
    for (name, expected) in [
        ("a.RLE", (Extension::Known(Format::Rle), false)),
        ("v1.2.mc.gz", (Extension::Known(Format::Macrocell), true)),
        ("my colony", (Extension::Missing, false)),
        ("a.gz", (Extension::Missing, true)),
        ("a.png", (Extension::Unknown("png".into()), false)),
    ] {
        assert_eq!(Extension::of(Path::new(name)), expected);
    }
}
