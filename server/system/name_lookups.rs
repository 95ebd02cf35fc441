//! Keeps a static glibc from loading the host's libraries.
//!
//! To look up a host or a user, glibc loads whichever modules `/etc/nsswitch.conf` names. They were
//! built for the host's glibc, and can crash a program that carries another. Since 2.34 the two that
//! a server needs are built in, so only those are used.

use std::ffi::{CStr, c_char, c_int};

/// Users are looked up only for a PostgreSQL URL that names none.
const SOURCES: [(&CStr, &CStr); 2] = [(c"hosts", c"files dns"), (c"passwd", c"files")];

/// It must be called before any other thread starts.
#[expect(unsafe_code, reason = "no crate wraps this call")]
pub(crate) fn use_only_built_in() -> anyhow::Result<()> {
    unsafe extern "C" {
        /// From `<nss.h>`.
        fn __nss_configure_lookup(database: *const c_char, sources: *const c_char) -> c_int;
    }
    for (database, sources) in SOURCES {
        // SAFETY: both strings end in a zero and last for ever, and no lookup is under way.
        let status = unsafe { __nss_configure_lookup(database.as_ptr(), sources.as_ptr()) };
        anyhow::ensure!(status == 0, "cannot choose how names are looked up");
    }
    Ok(())
}
