fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_back_large_blocks();
    ludarium::run()
}

/// Once it has freed a large block, glibc by itself keeps blocks of that size in every thread's heap.
/// Over a large archive, that made a third of the server's memory.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn give_back_large_blocks() {
    // SAFETY: no other thread runs yet, and these only set two limits of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 20);
    }
}
