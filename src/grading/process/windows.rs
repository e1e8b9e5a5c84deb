//! Starts and ends a tree of processes on Windows.
//!
//! The tree is a job object, which its processes cannot leave. Windows ends the job when Petri's handle to it closes,
//! so the tree ends with Petri however Petri ends.
#![expect(unsafe_code, reason = "platform calls")]

use std::fs::File;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
pub use std::process::Child;
use std::process::{Command, ExitStatus, Stdio};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{
    HANDLE, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_DLL_NOT_FOUND, STATUS_HEAP_CORRUPTION,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

/// A job may commit this many times its limit on resident memory. Java commits a 64th of the machine's memory before
/// it uses any.
const COMMITTED_PER_RESIDENT: u64 = 4;
const MOST_LISTED_PROCESSES: usize = 1024;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Resumes a process. The documented call needs the handle of its thread, which `Child` does not give.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// This is `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one process.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED_PROCESSES],
}

pub struct Tree {
    job: OwnedHandle,
}

impl Tree {
    /// Starts `command`, and returns its output too.
    pub fn start(mut command: Command, memory_bytes: u64) -> io::Result<(Self, Child, File)> {
        // The program inherits this mode, so a crash or a missing DLL opens no dialog and starts no debugger.
        // SAFETY: the call takes only flags.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let tree = Self::empty(memory_bytes)?;
        let (output, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        // The program is suspended until it is in the job, so that it cannot start a process outside the job.
        let mut child = command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = tree.adopt(&child) {
            child.kill().ok();
            return Err(error);
        }
        Ok((tree, child, OwnedHandle::from(output).into()))
    }

    fn empty(memory_bytes: u64) -> io::Result<Self> {
        // SAFETY: both arguments may be null. The call returns null, or a handle that nothing else owns.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: usize::try_from(memory_bytes * COMMITTED_PER_RESIDENT).unwrap_or(usize::MAX),
            ..Default::default()
        };
        // The last flag keeps a crash from opening a dialog, which would wait for a click.
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_in_bytes(&limits));
        // SAFETY: the handle is open, and `limits` has the type and size that this class of information needs.
        check(unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) })?;
        Ok(Self { job })
    }

    /// Puts a suspended process in the job, and lets it run.
    fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.job.as_raw_handle(), child.as_raw_handle()) })?;
        // SAFETY: the handle is open.
        let status = unsafe { NtResumeProcess(child.as_raw_handle()) };
        if status < 0 { Err(io::Error::other(format!("Windows gave the error {status:#X}"))) } else { Ok(()) }
    }

    /// Returns the numbers of the tree's processes.
    pub fn members(&self) -> Vec<u32> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_LISTED_PROCESSES] };
        let (job, size) = (self.job.as_raw_handle(), size_in_bytes(&list));
        // SAFETY: the handle is open, and `list` has the layout of this class of information and is `size` bytes long.
        unsafe {
            QueryInformationJobObject(job, JobObjectBasicProcessIdList, (&raw mut list).cast(), size, ptr::null_mut());
        }
        list.ids.iter().take(list.listed as usize).filter_map(|&id| u32::try_from(id).ok()).collect()
    }

    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

fn size_in_bytes<T>(value: &T) -> u32 {
    u32::try_from(size_of_val(value)).unwrap_or(0)
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Describes the exception that ended a program, if it is a common one.
pub fn crash_in_words(status: ExitStatus) -> Option<String> {
    let words = match status.code()? {
        STATUS_ACCESS_VIOLATION => "access violation",
        STATUS_STACK_OVERFLOW => "stack overflow",
        STATUS_HEAP_CORRUPTION => "heap corruption",
        STATUS_STACK_BUFFER_OVERRUN => "it aborted",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        STATUS_DLL_NOT_FOUND => "a DLL that it needs is missing",
        _ => return None,
    };
    Some(words.into())
}
