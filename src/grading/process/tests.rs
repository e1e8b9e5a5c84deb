//! Tests runs of real processes. The program that they run is this test program, which then plays a *role*.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Stdio;
use std::{env, hint, process, thread};

use tempfile::{TempDir, tempdir};

use super::*;

/// No test waits this long unless it fails.
const AGES: Duration = Duration::from_mins(1);
/// A role prints this first, to mark the end of what the test harness has printed.
const CURTAIN: &str = "<curtain>";
/// A lingering process locks this file for as long as it lives, and writes to it if it is left to live for ages.
const LOCK_FILE: &str = "lingering";

fn words_for(role: &str) -> Vec<OsString> {
    let (_crate, module) = module_path!().split_once("::").unwrap();
    let arguments = ["--ignored", "--nocapture", "--exact", &format!("{module}::play_a_role"), &format!("role={role}")];
    [env::current_exe().unwrap().into()].into_iter().chain(arguments.map(OsString::from)).collect()
}

fn invocation(role: &str, folder: &Path) -> Invocation {
    Invocation { words: words_for(role), folder: folder.into(), input: String::new() }
}

fn limits() -> Limits {
    Limits::for_a_run(AGES)
}

fn run_to_the_end(invocation: &Invocation, limits: Limits) -> Result<Transcript, RunError> {
    run(invocation, limits, &Progress::default(), |_| false)
}

fn run_role(role: &str, limits: Limits, is_enough: impl FnMut(&str) -> bool) -> (Transcript, TempDir) {
    let folder = tempdir().unwrap();
    (run(&invocation(role, folder.path()), limits, &Progress::default(), is_enough).unwrap(), folder)
}

fn said(transcript: &Transcript) -> &str {
    transcript.output.split_once(CURTAIN).unwrap().1
}

fn assert_nothing_lingers(folder: &TempDir) {
    let file = File::open(folder.path().join(LOCK_FILE)).unwrap();
    file.lock().unwrap();
    assert_eq!(file.metadata().unwrap().len(), 0, "a process outlived its run");
}

/// Starts a process that shares this one's output, and waits until that process says that it is ready.
#[expect(clippy::zombie_processes, reason = "the run must end the process")]
fn start_a_child(role: &str) {
    let words = words_for(role);
    let mut child = Command::new(&words[0]).args(&words[1..]).stderr(Stdio::piped()).spawn().unwrap();
    child.stderr.take().unwrap().read_exact(&mut [0]).unwrap();
    println!("ready");
}

fn linger() {
    let mut file = File::create(LOCK_FILE).unwrap();
    file.lock().unwrap();
    eprint!("!");
    thread::sleep(AGES);
    file.write_all(b"alive").unwrap();
}

#[test]
#[ignore = "the other tests run this one as their program"]
#[cfg_attr(unix, expect(unsafe_code, reason = "platform calls"))]
fn play_a_role() {
    let Some(role) = env::args().find_map(|word| Some(word.strip_prefix("role=")?.to_owned())) else { return };
    print!("{CURTAIN}");
    io::stdout().flush().unwrap();
    match role.split_once(' ').unwrap_or((&role, "")) {
        ("echo", _) => drop(io::copy(&mut io::stdin(), &mut io::stdout())),
        ("say", text) => println!("{text}"),
        ("fail", _) => {
            eprint!("{}the cause", "noise\n".repeat(100_000));
            process::exit(3);
        }
        ("abort", _) => process::abort(),
        ("flood", _) => loop {
            println!("more and more");
        },
        ("hoard", _) => {
            let _hoard = hint::black_box(vec![1_u8; 300 * MIB]);
            linger();
        }
        ("reserve", _) => {
            let _untouched = hint::black_box(Vec::<u8>::with_capacity(1536 * MIB));
            thread::sleep(Duration::from_millis(200));
        }
        ("linger", _) => linger(),
        ("leave", child) => start_a_child(child),
        ("keep", child) => {
            start_a_child(child);
            thread::sleep(AGES);
        }
        #[cfg(unix)]
        ("detach", _) => {
            // SAFETY: the call takes no pointers.
            assert_ne!(unsafe { libc::setsid() }, -1);
            linger();
        }
        #[cfg(unix)]
        ("describe", _) => {
            let core_limit = rlimit::Resource::CORE.get_soft().unwrap();
            println!("{} {core_limit} {}", io::IsTerminal::is_terminal(&io::stdout()), env::var("TERM").unwrap());
        }
        #[cfg(unix)]
        ("signal", signal) => {
            let signal = signal.parse().unwrap();
            // Only Petri itself can end a detached process, whereas the hang-up after SIGKILL ends the rest.
            let is_caught = cfg!(target_os = "linux") && signal != libc::SIGKILL;
            let role = if is_caught { "keep detach" } else { "keep linger" };
            let quit = |output: &str| output.contains("ready") && signal_hook::low_level::raise(signal).is_err();
            run(&invocation(role, Path::new("")), limits(), &Progress::default(), quit).unwrap();
        }
        _ => panic!("there is no role {role}"),
    }
    io::stdout().flush().unwrap();
    process::exit(0);
}

#[test]
fn a_long_input_comes_back_unchanged_in_several_runs_at_once() {
    thread::scope(|scope| {
        for number in 0..4 {
            scope.spawn(move || {
                let input = format!("{number}\t█\r\n\u{3}\u{4}\n").repeat(30_000);
                let echo = Invocation { input, ..invocation("echo", Path::new("")) };
                let transcript = run_to_the_end(&echo, limits()).unwrap();
                assert_eq!(transcript.ending, Ending::Finished);
                assert!(said(&transcript) == echo.input);
            });
        }
    });
}

#[test]
fn a_relative_program_is_found_in_the_folder_gets_its_words_unchanged_and_need_not_read() {
    let program = env::current_exe().unwrap();
    let text = "$HOME; \"a\" * %PATH% | b";
    let mut say = invocation(&format!("say {text}"), program.parent().unwrap());
    say.words[0] = Path::new(".").join(program.file_name().unwrap()).into();
    say.input = "unread\n".repeat(100_000);
    let transcript = run_to_the_end(&say, Limits::for_a_run(Duration::MAX)).unwrap();
    assert_eq!((said(&transcript), &transcript.ending), (format!("{text}\n").as_str(), &Ending::Finished));
}

#[test]
fn a_failure_keeps_its_status_and_the_end_of_its_errors() {
    let (transcript, _) = run_role("fail", limits(), |_| false);
    assert_eq!(transcript.ending, Ending::Failed("it ended with status 3".into()));
    assert!(transcript.errors.ends_with("noise\nthe cause"));
    assert_eq!(transcript.errors.len(), limits().error_bytes);
    assert_eq!(run_role("abort", limits(), |_| false).0.ending, Ending::Failed("it aborted".into()));
}

#[test]
fn a_flood_is_cut_at_the_limit_and_gets_a_last_look() {
    let limits = Limits { output_bytes: 50_000, ..limits() };
    let (transcript, _) = run_role("flood", limits, |_| false);
    assert_eq!((transcript.output.len(), transcript.ending), (50_000, Ending::TooMuchOutput));
    assert_eq!(run_role("flood", limits, |output| output.len() == 50_000).0.ending, Ending::Stopped);
}

#[test]
fn a_silent_program_times_out_and_gets_a_last_look() {
    let limits = Limits::for_a_run(Duration::ZERO);
    assert_eq!(run_role("linger", limits, |_| false).0.ending, Ending::TimedOut);
    assert_eq!(run_role("linger", limits, |_| true).0.ending, Ending::Stopped);
}

#[test]
fn enough_output_ends_the_whole_tree() {
    let (transcript, folder) = run_role("keep linger", limits(), |output| output.contains("ready"));
    assert_eq!(transcript.ending, Ending::Stopped);
    assert_nothing_lingers(&folder);
}

#[test]
fn a_child_that_is_left_behind_is_ended() {
    let roles = ["leave linger"].into_iter().chain(cfg!(target_os = "linux").then_some("leave detach"));
    for role in roles {
        let (transcript, folder) = run_role(role, limits(), |_| false);
        assert_eq!(transcript.ending, Ending::Finished);
        assert_nothing_lingers(&folder);
    }
}

#[test]
fn cancelling_ends_the_whole_tree() {
    let (folder, progress) = (tempdir().unwrap(), Progress::default());
    let cancel = |output: &str| output.contains("ready") && !progress.cancel();
    let result = run(&invocation("keep linger", folder.path()), limits(), &progress, cancel);
    assert!(matches!(result, Err(RunError::Life(life::Error::Cancelled))), "{result:?}");
    assert_nothing_lingers(&folder);
}

#[test]
fn memory_counts_when_a_child_uses_it_but_not_when_it_is_only_reserved() {
    let small = Limits { memory_bytes: 200 << 20, ..limits() };
    assert_eq!(run_role("keep hoard", small, |_| false).0.ending, Ending::TooMuchMemory);
    assert_eq!(run_role("reserve", limits(), |_| false).0.ending, Ending::Finished);
}

#[test]
fn a_failure_to_start_names_its_cause() {
    let folder = tempdir().unwrap();
    let error = |words: &[&str], folder: &Path| {
        let words = words.iter().map(OsString::from).collect();
        run_to_the_end(&Invocation { words, folder: folder.into(), input: String::new() }, limits()).unwrap_err()
    };
    assert!(matches!(error(&[], folder.path()), RunError::EmptyCommand));
    for program in ["petri-no-such-program", "./life"] {
        assert!(matches!(error(&[program], folder.path()), RunError::NotFound(name) if name == program));
    }
    assert!(error(&["./life"], &folder.path().join("gone")).to_string().contains("there is no folder"));

    let script = folder.path().join("life");
    fs::write(&script, "#!/no/such/interpreter\n").unwrap();
    assert!(matches!(error(&["./life"], folder.path()), RunError::CannotStart { .. }));
    #[cfg(unix)]
    {
        assert!(error(&["./life"], folder.path()).to_string().contains("not marked as executable"));
        fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        assert!(error(&["./life"], folder.path()).to_string().contains("interpreter"));
    }
}

#[cfg(unix)]
#[test]
fn the_program_prints_to_a_terminal_and_cannot_dump_core() {
    let most = rlimit::Resource::CORE.get_hard().unwrap();
    rlimit::Resource::CORE.set(most, most).unwrap();
    assert_eq!(said(&run_role("describe", limits(), |_| false).0), "true 0 xterm\n");
}

#[cfg(unix)]
#[test]
fn a_signal_that_ends_petri_ends_the_whole_tree() {
    for signal in [libc::SIGTERM].into_iter().chain(cfg!(target_os = "linux").then_some(libc::SIGKILL)) {
        let folder = tempdir().unwrap();
        let words = words_for(&format!("signal {signal}"));
        let petri = Command::new(&words[0]).args(&words[1..]).current_dir(folder.path()).output().unwrap();
        assert_eq!(std::os::unix::process::ExitStatusExt::signal(&petri.status), Some(signal));
        assert_nothing_lingers(&folder);
    }
}
