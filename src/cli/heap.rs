//! Living within `ulimit`, as shared machines set it.
#![expect(unsafe_code, reason = "a platform call")]

use rlimit::{INFINITY, Resource};

/// glibc gives each thread a heap of its own, which reserves 64 MiB of addresses and keeps what the thread has freed.
/// A cap counts both, so a few threads would take the room of the memory budget. Under one, they all share a heap.
pub fn share_if_capped() {
    let is_capped = |resource: Resource| resource.get_soft().is_ok_and(|cap| cap != INFINITY);
    if is_capped(Resource::AS) || is_capped(Resource::DATA) {
        // SAFETY: the call takes no pointers, and is made before any other thread starts.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
