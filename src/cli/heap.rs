//! Keeps glibc's allocator within the memory caps that shared machines set with `ulimit`.
#![expect(unsafe_code, reason = "a platform call")]

use rlimit::{INFINITY, Resource};

/// Makes all threads share one heap if the process has a cap on its memory.
///
/// By default glibc gives each thread its own heap, which reserves 64 MiB of addresses and keeps what the thread has
/// freed. A cap counts both, so a few threads would use up the room that the memory budget needs.
pub fn share_if_capped() {
    let is_capped = |resource: Resource| resource.get_soft().is_ok_and(|cap| cap != INFINITY);
    if is_capped(Resource::AS) || is_capped(Resource::DATA) {
        // SAFETY: the call takes no pointers, and is made before any other thread starts.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
